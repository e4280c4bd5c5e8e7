import { type Command, Option } from "commander";
import { addTableOptions, printNotices } from "../input-options.ts";

export function register(program: Command) {
  const command = program
    .command("import")
    .summary("translate a DiaSim cascade into a rule file")
    .description("Print a DiaSim cascade as a rule file, with its comments and stages.")
    .argument("<cascade>", "the cascade, or - for standard input")
    .addOption(
      new Option("--format <name>", "the tool that it is written for").choices(["diasim"]).default("diasim"),
    )
    .option("--forms <file>", "its lexicon, so that classes take in rare sounds just as DiaSim's do")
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
    .action(async (cascade, flags) => {
      const { readDiaSim } = await import("../../api/import.ts");
      const { printRule } = await import("../../src/rules/print.ts");
      const { rules, text, notices } = await readDiaSim(cascade, flags);
      printNotices(notices);
      if (flags.json) console.log(JSON.stringify({ rules: rules.map(printRule), text, notices }));
      else process.stdout.write(text);
    });
}
