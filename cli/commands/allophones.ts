import type { Command } from "commander";
import { addCellOptions, cellOptionsOf } from "../cell-options.ts";
import { addLearningOptions, learn } from "../learning.ts";
import { repeated } from "../option-values.ts";

export function register(program: Command) {
  const command = program
    .command("allophones")
    .summary("find which allophones are underlying, and their rules")
    .description(
      "Find the underlying member of each pair of sounds, and the rules that give the other. " +
        "Without --pair, look for the sounds that are in complementary distribution.",
    )
    .argument("<file>", "a list of forms, or - for standard input")
    .option("--pair <a,b>", "two sounds of one phoneme; may be repeated", repeated)
    .option("--from <name>", "the column of forms, in a table that has several");
  addLearningOptions(addCellOptions(command), { omit: ["language"] })
    .addHelpText(
      "after",
      `
Examples:
  verner allophones examples/spanish-words.tsv --pair b,β --pair d,ð --pair ɡ,ɣ
  verner allophones examples/spanish-words.tsv`,
    )
    .action(async (file, flags) => {
      await learn(file, flags, async (options) => {
        const { allophones } = await import("../../api/allophones.ts");
        return allophones(file, { ...cellOptionsOf(flags), pairs: flags.pair, from: flags.from, ...options });
      });
    });
}
