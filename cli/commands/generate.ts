import { type Command, Option } from "commander";
import type { TrainingExample } from "../../api/experiments/training-example.ts";
import { printNotices } from "../input-options.ts";
import { addSomeLearningOptions, wholeNumber } from "../learning.ts";
import type { ModelFlags } from "../model-options.ts";
import { ALGORITHMS, addSyntheticOptions } from "../synthetic-options.ts";

const EXAMPLES = `
Each line of the output is {"messages": [prompt, reply]}.

Examples:
  verner generate smp --count 2000 > smp.jsonl
  verner generate ling --words dutch.txt --words polish.txt --seed 7 > ling.jsonl
  verner generate run runs/* --prompt short --prompt-words 12 > steps.jsonl`;

const optionsOf = (flags: ModelFlags) => ({
  ...flags,
  selectExamples: flags.ites,
  examples: flags.promptWords,
  onNotice: (notice: string) => printNotices([notice]),
});

async function print(examples: AsyncIterable<TrainingExample>) {
  const { pipeline } = await import("node:stream/promises");
  async function* lines() {
    for await (const example of examples) yield `${JSON.stringify(example)}\n`;
  }
  await pipeline(lines, process.stdout, { end: false }).catch((error) => {
    // A reader such as `head` may leave early.
    if (error.code !== "EPIPE") throw error;
  });
}

const addPromptOptions = (command: Command) =>
  addSomeLearningOptions(command, ["seed"])
    .addOption(
      new Option("--prompt <kind>", "short suits a small model (default: full)").choices(["full", "short"]),
    )
    .option("--prompt-words <n>", "the most words in a prompt (default: 50)", wholeNumber(1))
    .option("--no-ites", "also show unchanged words that bear on no change");

export function register(program: Command) {
  const command = program
    .command("generate")
    .summary("print examples for fine-tuning a model, as chat JSONL")
    .addHelpText("afterAll", EXAMPLES);
  for (const [algorithm, description] of ALGORITHMS)
    addPromptOptions(addSyntheticOptions(command.command(algorithm).description(description), 1000)).action(
      async (flags) => {
        const { generate } = await import("../../api/experiments/generate.ts");
        await print(generate(algorithm, optionsOf(flags)));
      },
    );
  addPromptOptions(command.command("run").description("the laws that a search found and verified"))
    .argument("<runs...>", "run folders")
    .option("--reflexes", "show the attested reflexes, in place of what each law alone gives")
    .action(async (runs: string[], flags) => {
      const { examplesOfRun } = await import("../../api/experiments/run-examples.ts");
      for (const run of runs) await print(examplesOfRun(run, optionsOf(flags)));
    });
}
