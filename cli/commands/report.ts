import { type Command, Option } from "commander";
import type { ReportOptions } from "../../api/review/report.ts";
import { InputError } from "../../src/input-error.ts";
import type { ReportFormat } from "../../src/reports/formats/typesetters.ts";
import { forceOption } from "../force-option.ts";
import { addInputOptions, printNotices } from "../input-options.ts";
import { wholeNumber } from "../learning.ts";

const FORMATS: ReportFormat[] = ["html", "markdown", "latex", "xlsx", "csv", "tsv"];

const EXAMPLES = `
Examples:
  verner report examples/hawaiian-laws.txt examples/hawaiian.tsv --out hawaiian.html
  verner report runs/hawaiian --out appendix.tex --title "From Proto-Polynesian to Hawaiian"
  verner report runs/hawaiian --out results.xlsx
  verner report runs/family --out family.html`;

export function register(program: Command) {
  const command = program
    .command("report")
    .summary("set out the evidence as HTML, Markdown, LaTeX or a spreadsheet")
    .argument("<rules>", "a rule file, or a run folder")
    .argument("[file]", "a word list (default: that of the run)")
    .option("--out <file>", "where to write it (default: standard output)")
    .addOption(forceOption())
    .addOption(
      new Option("--format <name>", "by default, by the ending of --out, or markdown").choices(FORMATS),
    )
    .option("--title <text>", "the report's title")
    .option("--examples <n>", "words quoted for each law (default: 12)", wholeNumber(1))
    .option("--against <rules>", "an earlier rule file or run to compare with")
    .addHelpText("after", EXAMPLES);
  addInputOptions(command).action(async (rules: string, file: string | undefined, flags: ReportOptions) => {
    if (flags.format === "xlsx" && flags.out === undefined && process.stdout.isTTY)
      throw new InputError("A workbook cannot be shown on a terminal. Name a file with --out.");
    const { report } = await import("../../api/review/report.ts");
    const { content, notices } = await report(rules, file, flags);
    printNotices(notices);
    if (flags.out === undefined) process.stdout.write(content);
    else console.error(`Wrote ${flags.out}`);
  });
}
