import type { Command } from "commander";
import { addInductionOptions, type InductionFlags } from "../induction-options.ts";
import { printNotices } from "../input-options.ts";
import { interruptible } from "../interruption.ts";
import { addLearningOptions, runOptionsOf, wholeNumber } from "../learning.ts";

const EXAMPLES = `
Examples:
  verner evaluate examples/hawaiian.tsv
  verner evaluate words.tsv --folds 10 --rule-price 2`;

async function run(file: string, flags: InductionFlags & { folds?: number }) {
  const { evaluate } = await import("../../graphs/induction/evaluate.ts");
  const { evaluationReport } = await import("../results/evaluation.ts");
  const { default: progress } = await import("cli-progress");
  const bar = new progress.SingleBar({ format: "{bar} {value} of {total} folds", clearOnComplete: true });
  const onFold = (done: number, folds: number) => (done === 0 ? bar.start(folds, 0) : bar.update(done));
  const result = await interruptible(async (signal) => {
    try {
      return await evaluate(file, { ...flags, ...runOptionsOf(flags), signal, onFold });
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }).finally(() => bar.stop());
  if (!result) return console.error("Interrupted before every fold was done.");
  printNotices(result.notices);
  console.log(flags.json ? JSON.stringify(result) : evaluationReport(result));
}

export function register(program: Command) {
  const command = program
    .command("evaluate")
    .summary("cross-validate: how well do laws learned from most of a list predict the rest?")
    .argument("<file>", "a word list")
    .option("--folds <n>", "the number of parts, each held out in turn (default: 5)", wholeNumber(2))
    .addHelpText("after", EXAMPLES);
  addLearningOptions(addInductionOptions(command), { omit: ["language", "out"] }).action(run);
}
