import type { Command } from "commander";
import { withProgressBar } from "../counted-progress.ts";
import { addTableOptions, printNotices } from "../input-options.ts";
import { wholeNumber } from "../learning.ts";

const EXAMPLES = `
Examples:
  echo kanaka | verner ancestors runs/hawaiian -
  verner ancestors examples/hawaiian-laws.txt words.txt --protoforms examples/hawaiian.tsv
  verner ancestors runs/family/daughters/maori family.csv --to Maori --json`;

export function register(program: Command) {
  const command = program
    .command("ancestors")
    .summary("run the laws backwards, to the protoforms that could give each word")
    .argument("<rules>", "a rule file, or a run folder")
    .argument("<file>", "a list of words or a table, or - for standard input")
    .option("--to <name>", "the column or language of the words, if it is not headed form or reflex")
    .option("--profile <file>", "an orthography profile for the words, if it is not the ancestor's")
    .option(
      "--protoforms <file>",
      "words of the ancestor, to rank by their sequences (default: those of the run)",
    )
    .option("--from <name>", "the column or language of those, if it is not headed protoform")
    .option("--top <n>", "the most candidates for a word (default: 20)", wholeNumber(1))
    .option(
      "--enter <name>",
      "all the words entered with this stratum, or at this stage (default: by a column stratum)",
    )
    .option("--json", "print the result as JSON")
    .addHelpText("after", EXAMPLES);
  addTableOptions(command).action(async (rules: string, file: string, { json, ...options }) => {
    const { ancestors } = await import("../../api/ancestors.ts");
    const { ancestorsText } = await import("../results/ancestors.ts");
    const result = await withProgressBar("words", (signal, onProgress) =>
      ancestors(rules, file, { ...options, signal, onProgress }),
    );
    if (!result) return;
    printNotices(result.notices);
    console.log(json ? JSON.stringify(result) : ancestorsText(result));
  });
}
