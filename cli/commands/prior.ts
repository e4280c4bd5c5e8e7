import type { Command } from "commander";
import type { PriorOptions } from "../../api/prior/learn-prior.ts";
import { forceOption } from "../force-option.ts";
import { printNotices } from "../input-options.ts";
import { numberThat, repeated } from "../option-values.ts";

const EXAMPLES = `
Examples:
  verner prior runs/* --out prior.json
  verner prior runs/my-batch textbook-laws.txt --min-accuracy 1 --out prior.json
  verner prior runs/romance --changes handbook.tsv --test runs/slavic
  verner paradigm nouns.tsv --prior prior.json`;

export function register(program: Command) {
  program
    .command("prior")
    .summary("learn from solved runs which laws are likely")
    .description(
      "Fit a prior to the well-supported laws of runs on different problems. Given to a learning command " +
        "with --prior, it is added to Verner's own, and makes laws like those cheaper.",
    )
    .argument("[runs...]", "run folders, rule files, or folders of runs on related languages")
    .option("--changes <file>", "a table of reported changes: from, to, where, branches, families")
    .option("--alone", "fit a prior that stands in place of Verner's own")
    .option("--credit <text>", "whose data it is, to be saved with it; may be repeated", repeated)
    .option("--test <runs>", "price the laws of runs that it is not fitted to; may be repeated", repeated)
    .option("--out <file>", "where to save it", "prior.json")
    .addOption(forceOption())
    .option(
      "--min-accuracy <share>",
      "leave out runs that derive less of their words (default: 0.5)",
      numberThat("between 0 and 1", (value) => value >= 0 && value <= 1),
    )
    .option("--json", "print the result as JSON")
    .addHelpText("after", EXAMPLES)
    .action(async (runs: string[], flags: PriorOptions & { json?: boolean }) => {
      const { learnPrior } = await import("../../api/prior/learn-prior.ts");
      const { priorReport } = await import("../results/prior.ts");
      const { json, ...options } = flags;
      const result = await learnPrior(runs, options);
      printNotices(result.notices);
      console.log(json ? JSON.stringify(result) : priorReport(result).trimEnd());
      if (!json) console.error(`\nSaved in ${flags.out}. Use it with: --prior ${flags.out}`);
    });
}
