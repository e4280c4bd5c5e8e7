import type { WordList } from "../../formats/pairs.ts";
import { readForm } from "../../formats/reading.ts";
import { InputError } from "../../input-error.ts";
import { spaced, type Word } from "../../phonology/word.ts";
import type { Rule } from "../../rules/rule.ts";
import { AncestorFinder, daughterReading } from "./ancestor-finder.ts";
import { ancestorModel } from "./ancestor-model.ts";

/** Runs laws backwards on words of a list's daughter. Candidates are ranked by the list's protoforms. */
export function finderFor(rules: readonly Rule[], { pairs, reading }: Pick<WordList, "pairs" | "reading">) {
  if (reading.raw) throw new InputError("These are replace programs. Only sound laws are run backwards.");
  const protoforms = [...new Map(pairs.map(({ protoform }) => [spaced(protoform), protoform])).values()];
  const file = { rules, reading, segments: [...new Set(protoforms.flat())].sort() };
  const finder = new AncestorFinder(file, ancestorModel(file, protoforms, []).model);
  const ofDaughter = daughterReading(file);
  return {
    read: (typed: string): Word => readForm(typed, ofDaughter),
    find: (word: Word, count: number) => finder.find(word, count),
  };
}
