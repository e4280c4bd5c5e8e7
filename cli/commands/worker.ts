import type { Command } from "commander";
import { wholeNumber } from "../learning.ts";
import { queueOption } from "../queue-option.ts";

const HELP = `
It runs until Ctrl-C, and then hands its tasks back with their checkpoints.
Tasks may name tool modules and model servers, so serve only a queue that you trust.

Example:
  PGPASSWORD=… verner worker --queue postgres://verner@db.example.org/verner --jobs 8`;

export function register(program: Command) {
  program
    .command("worker")
    .summary("serve `batch --queue` from this machine")
    .addOption(queueOption("the Postgres database to serve").makeOptionMandatory())
    .option("--jobs <n>", "how many tasks run at once (default: one for each core)", wholeNumber(1))
    .addHelpText("after", HELP)
    .action(async ({ queue, jobs }: { queue: string; jobs?: number }) => {
      const { serveQueue } = await import("../../host/batch/queue/serve.ts");
      const { interruptible } = await import("../interruption.ts");
      const { outcomeText } = await import("../outcome-text.ts");
      await interruptible((signal) =>
        serveQueue(queue, {
          jobs,
          signal,
          onNotice: console.error,
          onOutcome: (outcome) =>
            console.error(outcomeText("error" in outcome ? outcome : { id: outcome.id, ...outcome.result })),
        }),
      );
    });
}
