import type { Command } from "commander";
import type { PriorOptions } from "../../api/prior/learn-prior.ts";
import { picked } from "../../src/option-check.ts";
import { forceOption } from "../force-option.ts";
import { printNotices } from "../input-options.ts";
import { numberThat } from "../option-values.ts";

const EXAMPLES = `
Examples:
  verner prior runs/* --out prior.json
  verner prior runs/my-batch textbook-laws.txt --min-accuracy 1 --out prior.json
  verner paradigm nouns.tsv --prior prior.json`;

export function register(program: Command) {
  program
    .command("prior")
    .summary("learn the rule fragments that recur in solved runs")
    .description(
      "Learn the fragments of laws that recur in runs on different problems. Given to a learning command " +
        "with --prior, they make the laws that use them cheaper.",
    )
    .argument("<runs...>", "run folders, batch folders or rule files")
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
      const result = await learnPrior(runs, picked(flags, ["out", "force", "minAccuracy"]));
      printNotices(result.notices);
      console.log(flags.json ? JSON.stringify(result) : priorReport(result).trimEnd());
      if (!flags.json) console.error(`\nSaved in ${flags.out}. Use it with: --prior ${flags.out}`);
    });
}
