import type { Command } from "commander";
import { addInductionOptions, type InductionFlags } from "../induction-options.ts";
import { printNotices } from "../input-options.ts";
import { addLearningOptions, ownFlags, runOptionsOf, wholeNumber } from "../learning.ts";

const EXAMPLES = `
Examples:
  verner evaluate examples/hawaiian.tsv
  verner evaluate words.tsv --folds 10 --rule-price 2`;

async function run(file: string, flags: InductionFlags & { folds?: number }) {
  const { evaluate } = await import("../../api/induction/evaluate.ts");
  const { evaluationReport } = await import("../results/evaluation.ts");
  const { withProgressBar } = await import("../counted-progress.ts");
  const result = await withProgressBar("folds", (signal, onFold) =>
    evaluate(file, { ...ownFlags(flags), ...runOptionsOf(flags), signal, onFold }),
  );
  if (!result) return console.error("Interrupted before every fold was done.");
  printNotices(result.notices);
  console.log(flags.json ? JSON.stringify(result) : evaluationReport(result));
}

export function register(program: Command) {
  const command = program
    .command("evaluate")
    .summary("cross-validate: test how well laws predict the words that were held out")
    .argument("<file>", "a word list")
    .option("--folds <n>", "the number of parts, each held out in turn (default: 5)", wholeNumber(2))
    .addHelpText("after", EXAMPLES);
  addLearningOptions(addInductionOptions(command), { omit: ["language", "out"] }).action(run);
}
