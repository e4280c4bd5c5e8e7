import { tally } from "../grouping.ts";
import type { Column } from "../phonology/alignment.ts";
import { featureDistance, isVowel } from "../phonology/features.ts";

/** A correspondence counts as regular once it is seen this often, and in this share of the sound's places. */
const REGULAR = { count: 3, share: 0.25 };
/** Sounds agree in part, the more the nearer they are in features, and from this distance on not at all. */
const UNLIKE = 0.25;
/** Vowels are few, so they agree by chance more often than consonants do. */
const VOWEL_WEIGHT = 0.6;
/** Material added at an edge is most often an affix, a reduplication or part of a compound. */
const AFFIX_WEIGHT = 0.3;

function likeness([from, to]: Column): number {
  if (from === to) return 1;
  return from === null || to === null ? 0 : Math.max(0, 1 - featureDistance(from, to) / UNLIKE);
}

/** Whether two aligned forms agree in half or more. */
function looksAlike(columns: readonly Column[], agreement: (column: Column) => number): boolean {
  const first = columns.findIndex(([from]) => from !== null);
  const last = columns.findLastIndex(([from]) => from !== null);
  let balance = 0;
  for (const [index, column] of columns.entries()) {
    const inStem = index >= first && index <= last;
    const weight = (isVowel(column[0] ?? column[1]!) ? VOWEL_WEIGHT : 1) * (inStem ? 1 : AFFIX_WEIGHT);
    balance += weight * (agreement(column) - 0.5);
  }
  return balance > -1e-9;
}

/**
 * Which alignments of a form with a reflex look like cognates. Regular correspondences count as
 * agreement, so a law that the cascade lacks does not disown its words.
 */
export function cognatesAmong(alignments: readonly (readonly Column[])[]): boolean[] {
  const all = alignments.flat();
  const places = tally(all.map(([from]) => from));
  const outcomes = tally(all.map((column) => column.join("\t")));
  const agreement = (column: Column) => {
    const count = outcomes.get(column.join("\t"))!;
    return count >= REGULAR.count && count >= REGULAR.share * places.get(column[0])! ? 1 : likeness(column);
  };
  return alignments.map((columns) => looksAlike(columns, agreement));
}
