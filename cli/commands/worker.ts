import type { Command } from "commander";
import { addSomeLearningOptions, type LearningFlags, runOptionsOf, wholeNumber } from "../learning.ts";
import { queueOption } from "../queue-option.ts";

const HELP = `
It runs until Ctrl-C, and then hands its tasks back with their checkpoints.
It loads only the tools, and asks only the models, that you name here. A task that needs another fails.

Examples:
  PGPASSWORD=… verner worker --queue postgres://verner@db.example.org/verner --jobs 8
  verner worker --queue $QUEUE --tool ./classes.mjs --model m@https://models.example.org/v1 --model-key m=MY_KEY`;

export function register(program: Command) {
  const command = program
    .command("worker")
    .summary("serve `batch --queue` from this machine")
    .addOption(queueOption("the Postgres database to serve").makeOptionMandatory())
    .option("--jobs <n>", "how many tasks run at once (default: one for each core)", wholeNumber(1))
    .addHelpText("after", HELP);
  addSomeLearningOptions(command, ["tool", "model", "base-url", "model-key"]).action(
    async (flags: LearningFlags & { queue: string }) => {
      const { queue, jobs, tool: tools } = flags;
      const { models } = runOptionsOf(flags);
      const { serveQueue } = await import("../../host/batch/queue/serve.ts");
      const { interruptible } = await import("../interruption.ts");
      const { outcomeText } = await import("../outcome-text.ts");
      await interruptible((signal) =>
        serveQueue(queue, {
          jobs,
          tools,
          models,
          signal,
          onNotice: console.error,
          onOutcome: (outcome) =>
            console.error(outcomeText("error" in outcome ? outcome : { id: outcome.id, ...outcome.result })),
        }),
      );
    },
  );
}
