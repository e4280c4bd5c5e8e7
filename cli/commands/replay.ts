import type { Command } from "commander";
import { addSomeLearningOptions, type LearningFlags, learn } from "../learning.ts";

const EXAMPLES = `
The exit status is 1 if the replay grows another search tree than the run did.
Your own run loads its tools again. For a run that someone sent you, name them with --tool.

Examples:
  verner replay runs/hawaiian
  verner replay runs/hawaiian --tool ./classes.mjs     with a tool that has since moved`;

export function register(program: Command) {
  const command = program
    .command("replay")
    .summary("do a run again from its stored replies, with no model")
    .argument("<run>", "the run folder")
    .addHelpText("after", EXAMPLES);
  addSomeLearningOptions(command, ["out", "json", "jobs", "tool"]).action(
    async (run: string, flags: LearningFlags) => {
      const { identical, partsAtStep } = await learn("replay", flags, async (options) =>
        (await import("../../api/replay.ts")).replay(run, options),
      );
      if (process.exitCode) return;
      if (!identical)
        throw new Error(
          `The replay parts from ${run} at step ${partsAtStep}. Has a tool, or Verner, changed?`,
        );
      console.error(`The replay is identical to ${run}, node for node.`);
    },
  );
}
