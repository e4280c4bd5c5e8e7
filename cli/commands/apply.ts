import type { Command } from "commander";
import { addTableOptions, printNotices } from "../input-options.ts";

export function register(program: Command) {
  const command = program
    .command("apply")
    .summary("run a rule file on some forms")
    .description(
      "Run a rule file on a list of forms, or on a table's protoforms, and print a form for each row.",
    )
    .argument("<rules>", "a rule file, or a run folder")
    .argument("<file>", "the forms, or - for standard input")
    .option("--from <name>", "the column or language to read, if it is not headed protoform")
    .option("--join", "print words without spaces between their segments")
    .option("--stages", "print a table, with a column for each stage that the rule file names")
    .option(
      "--enter <name>",
      "all the words enter with this stratum, or at this stage (default: by a column stratum)",
    )
    .option("--json", "print the result as JSON");
  addTableOptions(command)
    .addHelpText(
      "after",
      `
Examples:
  verner apply runs/hawaiian examples/hawaiian.tsv
  echo taŋata | verner apply runs/hawaiian - --join
  verner apply laws.txt family.csv --from Proto --json`,
    )
    .action(async (rules, file, { json, ...options }) => {
      const { applyRules } = await import("../../api/apply.ts");
      const applied = await applyRules(rules, file, options);
      printNotices(applied.notices);
      if (json) console.log(JSON.stringify(applied));
      else if (applied.stages) {
        const columns = [...applied.stages, { name: "reflex", forms: applied.forms }];
        const rows = applied.forms.map((_, row) => columns.map(({ forms }) => forms[row]!));
        console.log([columns.map(({ name }) => name), ...rows].map((cells) => cells.join("\t")).join("\n"));
      } else if (applied.forms.length > 0) console.log(applied.forms.join("\n"));
    });
}
