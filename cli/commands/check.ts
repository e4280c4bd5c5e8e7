import type { Command } from "commander";
import type { CheckOptions } from "../../api/review/check.ts";
import { isAbridged } from "../../src/reports/document.ts";
import { addInputOptions, printNotices } from "../input-options.ts";

const EXAMPLES = `
Examples:
  verner check examples/hawaiian-laws.txt examples/hawaiian.tsv
  verner check runs/hawaiian
  verner check edited.txt --against runs/hawaiian`;

export function register(program: Command) {
  const command = program
    .command("check")
    .summary("score a cascade, with the support for each law, the forced orders and the exceptions")
    .argument("<rules>", "a rule file, or a run folder")
    .argument("[file]", "a word list (default: that of the run)")
    .option("--against <rules>", "an earlier rule file or run: show the words mended and broken since")
    .option("--all", "do not cut long lists short")
    .option("--json", "print the result as JSON")
    .addHelpText("after", EXAMPLES);
  addInputOptions(command).action(
    async (
      rules: string,
      file: string | undefined,
      flags: CheckOptions & { all?: boolean; json?: boolean },
    ) => {
      const { check } = await import("../../api/review/check.ts");
      const { BRIEF, reviewOf } = await import("../../src/reports/summary.ts");
      const { asText } = await import("../../src/reports/formats/text.ts");
      const { all, json, ...options } = flags;
      const { onScore, onProgress, stop } = (await import("../check-progress.ts")).checkProgress();
      const result = await check(rules, file, { ...options, onScore, onProgress }).finally(stop);
      printNotices(result.notices);
      const limit = all ? Number.POSITIVE_INFINITY : BRIEF;
      const blocks = reviewOf(result, limit);
      console.log(json ? JSON.stringify(result) : asText(blocks));
      if (!json && isAbridged(blocks)) console.error("\nLong lists were cut short. --all prints them whole.");
    },
  );
}
