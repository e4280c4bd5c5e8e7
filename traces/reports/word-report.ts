import { spaced } from "../../src/phonology/word.ts";
import type { Candidate } from "../inspection/cascade.ts";
import { wordsNamed } from "../inspection/filter.ts";
import { isDerived, type Words } from "../inspection/words.ts";

/** A word as plain data. */
export function wordOf(words: Words, candidate: Candidate, word: number) {
  const example = words.under(candidate)[word]!;
  const { input, output, target, gloss } = example;
  const forms = { input: spaced(input), output: spaced(output), target: spaced(target) };
  return { word, ...forms, gloss, derived: isDerived(example) };
}

export type WordReport = ReturnType<typeof wordOf>;

export const derivationsOf = (words: Words, candidate: Candidate, query: string) =>
  wordsNamed(words, candidate, query).map((word) => ({
    ...wordOf(words, candidate, word),
    stages: words.derivation(candidate, word),
  }));

export type DerivationReport = ReturnType<typeof derivationsOf>[number];
