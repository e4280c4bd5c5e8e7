import type { Command } from "commander";
import { queueOption } from "../queue-option.ts";

const HELP = `
Example:
  verner fetch runs/family haw --queue postgres://verner@db.example.org/verner
  verner trace runs/family/tasks/haw`;

export function register(program: Command) {
  program
    .command("fetch")
    .summary("copy the runs of a batch, with their traces, from its queue")
    .argument("<batch>", "the folder of `batch --queue`")
    .argument("[ids...]", "the tasks to fetch (default: all)")
    .addOption(queueOption("the Postgres database of the batch").makeOptionMandatory())
    .option("--json", "print a line of JSON for each task")
    .addHelpText("after", HELP)
    .action(async (batch: string, ids: string[], { queue, json }: { queue: string; json?: boolean }) => {
      const { fetchRuns } = await import("../../host/batch/queue/fetch.ts");
      const { outcomeText } = await import("../outcome-text.ts");
      for await (const fetched of fetchRuns(batch, { queue, ids })) {
        if (json) console.log(JSON.stringify(fetched));
        else if ("run" in fetched) console.log(fetched.run);
        else console.error(outcomeText(fetched));
        if ("error" in fetched) process.exitCode = 1;
      }
    });
}
