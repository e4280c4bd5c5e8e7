import type { Pair } from "../formats/pair.ts";
import { DEFAULT_READING, type Reading, shownForm } from "../formats/reading.ts";
import { spaced, type Word } from "../phonology/word.ts";
import { compileCascade } from "../rules/cascade.ts";
import type { Rule } from "../rules/rule.ts";

/** The paper's number of words in a task. */
export const WORDS_PER_PROBLEM = 50;

/** Words, and what some known laws make of them. */
export interface Problem {
  readonly laws: readonly Rule[];
  readonly pairs: readonly Pair[];
  readonly reading: Reading;
}

export function problemOf(
  laws: readonly Rule[],
  protoforms: readonly Word[],
  reading = DEFAULT_READING,
): Problem {
  const { apply } = compileCascade(laws);
  const pairs = protoforms.map((protoform) => ({ protoform, reflex: shownForm(apply(protoform), reading) }));
  return { laws, pairs, reading };
}

export const isChanged = ({ protoform, reflex }: Pair, reading: Reading): boolean =>
  spaced(shownForm(protoform, reading)) !== spaced(reflex);

/** Whether the laws change at least so many words, and leave something of each. */
export const isTelling = ({ pairs, reading }: Problem, changes: number): boolean =>
  pairs.every(({ reflex }) => reflex.length > 0) &&
  pairs.filter((pair) => isChanged(pair, reading)).length >= changes;

export const distinctWords = (words: readonly Word[]): Word[] => [
  ...new Map(words.filter((word) => word.length > 0).map((word) => [spaced(word), word])).values(),
];
