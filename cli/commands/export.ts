import { type Command, Option } from "commander";
import type { ExportFormat } from "../../src/rules/exports/export.ts";
import { addTableOptions, printNotices } from "../input-options.ts";

const FORMATS: ExportFormat[] = ["foma", "lexurgy", "brassica", "basic-action"];

export function register(program: Command) {
  const command = program
    .command("export")
    .summary("print a rule file for foma, Lexurgy or Brassica, or as JavaScript")
    .description("Print the laws for another tool, which then gives the forms that apply gives.")
    .argument("<rules>", "a rule file, or a run folder")
    .addOption(new Option("--format <name>", "the tool").choices(FORMATS).makeOptionMandatory())
    .option("--forms <file>", "the words that it is for, whose segments fill classes such as V")
    .option("--from <name>", "the column or language of those words")
    .option("--separate", "for foma, a net for each law, which flookup chains (default for a long cascade)")
    .option("--no-separate", "for foma, one net for the whole cascade, however large")
    .option("--enter <name>", "the laws that this stratum went through, or those from this stage on")
    .option("--json", "print the result as JSON");
  addTableOptions(command)
    .addHelpText(
      "after",
      `
Examples:
  verner export runs/hawaiian --format foma > hawaiian.foma
  foma -q -l hawaiian.foma -e "apply down taŋata" -s
  verner export laws.txt --format lexurgy --forms words.tsv > laws.lsc`,
    )
    .action(async (rules, { format, json, ...options }) => {
      const { exportRules } = await import("../../api/export.ts");
      const exported = await exportRules(rules, format, options);
      printNotices(exported.notices);
      process.stdout.write(json ? `${JSON.stringify(exported)}\n` : exported.text);
    });
}
