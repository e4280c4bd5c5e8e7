import type { Command } from "commander";
import type { ResumeOptions } from "../../api/resume.ts";
import { forceOption } from "../force-option.ts";
import {
  addSomeLearningOptions,
  branchStatus,
  type LearningFlags,
  ownFlags,
  runOptionsOf,
} from "../learning.ts";
import { queueOption } from "../queue-option.ts";

const EXAMPLES = `
The result is the one that an unbroken run would have had. Your own run loads its tools and asks its
models again. For a run that someone sent you, name them with --tool and --model.

Examples:
  verner resume runs/hawaiian
  verner resume runs/french --steps 500     carry on past the limit that ended it`;

export function register(program: Command) {
  const command = program
    .command("resume")
    .summary("continue a stopped or killed run")
    .argument("<run>", "the run folder")
    .option(
      "--report <file>",
      "for a reconstruction, the report to write (default: the one that it was begun with)",
    )
    .addOption(forceOption())
    .addOption(queueOption("for a reconstruction, search the branches through this Postgres database"))
    .addHelpText("after", EXAMPLES);
  addSomeLearningOptions(command, [
    "json",
    "steps",
    "time",
    "proposals",
    "jobs",
    "tool",
    "model",
    "base-url",
    "model-key",
  ]).action(async (run: string, flags: LearningFlags & Pick<ResumeOptions, "queue" | "report" | "force">) => {
    const { showRun } = await import("../show-run.ts");
    await showRun(flags, async (controls, status) => {
      const { resume } = await import("../../api/resume.ts");
      return resume(run, {
        ...runOptionsOf(flags),
        ...controls,
        ...ownFlags(flags),
        onBranch: branchStatus(status),
      });
    });
  });
}
