import type { Command } from "commander";
import { addTableOptions } from "./input-options.ts";
import { repeated, wholeNumber } from "./option-values.ts";

export const ALGORITHMS = [
  ["smp", "random additions, deletions and substitutions in random strings"],
  ["ling", "random laws of features on nonce words"],
] as const;

/** The options of the commands that make synthetic tasks. `count` is the default number of them. */
export const addSyntheticOptions = (command: Command, count: number): Command =>
  addTableOptions(
    command
      .option("--count <n>", `how many (default: ${count})`, wholeNumber(1))
      .option("--words <file>", "a list whose sounds and word shapes to use; may be repeated", repeated)
      .option("--from <name>", "its column or language"),
  );
