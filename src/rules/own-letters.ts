import { lettersIn, spellingsOfLanguage, textOfCells } from "../formats/letters.ts";
import type { Reading } from "../formats/reading.ts";
import type { Segment } from "../phonology/word.ts";
import { mapSegments } from "./map-rule.ts";
import { notationFor } from "./notation.ts";
import type { Rule } from "./rule.ts";
import { testsOf, writtenBy } from "./rule.ts";
import type { RuleFile } from "./rule-file.ts";

/** The segments that a law names. */
export const segmentsNamedBy = (rule: Rule): Segment[] => [
  ...testsOf(rule).flatMap((test) => (test.kind === "segment" ? test.segment : [])),
  ...writtenBy(rule),
];

/** Laws with each segment as a list with these letters would read it: `ā` is `aː` where a macron is length. */
export function inSoundsOf(rules: readonly Rule[], reading: Reading): readonly Rule[] {
  if (!reading.letters?.length) return rules;
  return rules.map((rule) => mapSegments(rule, notationFor(reading).segment));
}

/**
 * A file written by hand says nothing of how its words are spelled, so that is taken from the words. A learned
 * file, and one of version 1, stay as they are.
 */
export function withLettersOf(file: RuleFile, cells: readonly string[]): RuleFile {
  const { reading, rules } = file;
  if (file.segments || reading.raw || !reading.fold || !reading.letters) return file;
  const texts = [cells, rules.flatMap(segmentsNamedBy)].map(textOfCells);
  const found = lettersIn(texts, reading.letters).filter((letter) => !reading.letters!.includes(letter));
  const own = { ...reading, letters: [...found, ...reading.letters] };
  const spellings = reading.graphemes.length > 0 ? [] : spellingsOfLanguage(texts, own);
  return {
    ...file,
    rules: inSoundsOf(rules, { ...reading, letters: found }),
    reading: { ...own, spellings: reading.spellings ?? spellings },
  };
}
