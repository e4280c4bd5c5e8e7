import { type Command, Option } from "commander";
import { addTableOptions, printNotices } from "../input-options.ts";

export function register(program: Command) {
  const command = program
    .command("import")
    .summary("translate a DiaSim or SCA² cascade into a rule file")
    .description("Print a DiaSim or SCA² cascade as a rule file, with its comments and stages.")
    .argument("<cascade>", "the cascade, or - for standard input")
    .addOption(
      new Option("--format <name>", "the tool that it is written for, if its notation does not show").choices(
        ["diasim", "sca"],
      ),
    )
    .option("--forms <file>", "its lexicon, so that classes take in rare sounds just as DiaSim's do")
    .option("--symbols <file>", "DiaSim's symbolDefs.csv, for changes of place, manner or vowel quality")
    .option("--implications <file>", "DiaSim's FeatImplications, if they are not the usual ones")
    .option("--from <name>", "the lexicon's column of protoforms")
    .option("--json", "print the result as JSON");
  addTableOptions(command)
    .addHelpText(
      "after",
      `
Examples:
  verner import cascade.txt --forms lexicon.txt > rules.txt
  verner check rules.txt lexicon.txt`,
    )
    .action(async (cascade, { json, ...options }) => {
      const { importRules } = await import("../../api/import.ts");
      const { printRule } = await import("../../src/rules/print.ts");
      const { rules, text, notices } = await importRules(cascade, options);
      printNotices(notices);
      if (json) console.log(JSON.stringify({ rules: rules.map(printRule), text, notices }));
      else process.stdout.write(text);
    });
}
