import type { Command } from "commander";
import { addCellOptions, cellOptionsOf } from "../cell-options.ts";
import { addLearningOptions, learn } from "../learning.ts";

export function register(program: Command) {
  const command = program
    .command("paradigm")
    .summary("find stems, affixes and rules for a table of inflections")
    .description(
      "Find a stem for each row of a table, a prefix and a suffix for each column, and the ordered rules " +
        "that derive the forms from them. List the rows that they cannot explain, and predict the empty cells.",
    )
    .argument(
      "<file>",
      "a table with a header of inflections and a row for each word, or - for standard input",
    )
    .option("--no-header", "the first row is forms already");
  addLearningOptions(addCellOptions(command), { omit: ["language"] })
    .addHelpText(
      "after",
      `
Examples:
  verner paradigm examples/turkish-nouns.tsv
  verner paradigm nouns.xlsx --sheet Nouns --out runs/nouns --json
  echo "k i t a b + ɯ" | verner apply runs/nouns -`,
    )
    .action(async (file, flags) => {
      await learn(file, flags, async (options) => {
        const { paradigm } = await import("../../api/paradigm.ts");
        return paradigm(file, { ...cellOptionsOf(flags), header: flags.header, ...options });
      });
    });
}
