import { type Command, InvalidArgumentError } from "commander";
import type { InduceOptions } from "../api/induction/induce.ts";
import { addInputOptions } from "./input-options.ts";
import type { LearningFlags } from "./learning.ts";
import { repeated } from "./option-values.ts";

/** `1,3-5` or `all`. */
function lawNumbers(text: string, earlier: InduceOptions["keep"] = []): InduceOptions["keep"] {
  if (text === "all" || earlier === "all") return "all";
  const numbers = text.split(",").flatMap((part) => {
    const [, first, last = first] = /^\s*(\d{1,4})(?:[-–](\d{1,4}))?\s*$/.exec(part) ?? [];
    if (!first || Number(last) < Number(first))
      throw new InvalidArgumentError("It must be all, or like 1,3-5.");
    return Array.from({ length: Number(last) - Number(first) + 1 }, (_, i) => Number(first) + i);
  });
  return [...earlier, ...numbers];
}

export type InductionFlags = LearningFlags & Omit<InduceOptions, keyof LearningFlags>;

/** The options that say which words and which laws an induction starts from. */
export const addInductionOptions = (command: Command): Command =>
  addInputOptions(command)
    .option("--start <rules>", "start from this rule file or run")
    .option(
      "--keep <laws>",
      "laws of --start that stay as they are: all, or numbers such as 1,3-5",
      lawNumbers,
    )
    .option("--leave-out <word>", "ignore the rows with this form or gloss; may be repeated", repeated);
