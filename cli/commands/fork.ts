import type { Command } from "commander";
import { addLearningOptions, type LearningFlags, learn, wholeNumber } from "../learning.ts";

const EXAMPLES = `
The fork keeps the run's words, and those of its settings that you do not give anew.
Models and tools take part only if you name them again. "verner trace RUN" shows the nodes.

Examples:
  verner fork runs/hawaiian --node 3 --rule-price 0.5
  verner fork runs/hawaiian --tool ./catalogue.mjs     go on from the result, with a tool`;

export function register(program: Command) {
  const command = program
    .command("fork")
    .summary("start a new run from any node of an earlier one, with other settings")
    .argument("<run>", "the run folder")
    .option("--node <n>", "the node to start from (default: the best)", wholeNumber(0))
    .addHelpText("after", EXAMPLES);
  addLearningOptions(command, { omit: ["language"] }).action(
    async (run: string, flags: LearningFlags & { node?: number }) => {
      await learn("fork", flags, async (options) =>
        (await import("../../api/fork.ts")).fork(run, { ...options, node: flags.node }),
      );
    },
  );
}
