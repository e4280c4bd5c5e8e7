import { LETTERS } from "./chart.ts";
import { spellingOf } from "./spelling.ts";
import type { Segment } from "./word.ts";

const RANKS = new Map(LETTERS.map(({ symbol }, rank) => [symbol, rank]));

function rankOf(segment: Segment): number {
  const letter = spellingOf(segment)?.letter;
  return (letter && RANKS.get(letter.symbol)) ?? LETTERS.length;
}

/** Sorts segments by manner, and within it the commoner first, which is how a set is written: `{p, t, k}`. */
export const inChartOrder = (a: Segment, b: Segment): number =>
  rankOf(a) - rankOf(b) || (a < b ? -1 : Number(a > b));
