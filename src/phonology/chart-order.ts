import { LETTERS } from "./chart.ts";
import { spellingOf } from "./spelling.ts";
import type { Segment } from "./word.ts";

const rankOf = (segment: Segment) => LETTERS.indexOf(spellingOf(segment)?.letter!);

/** Sorts segments as the IPA chart has them, which is how a set is written: `{p, t, k}`. */
export const inChartOrder = (a: Segment, b: Segment): number =>
  rankOf(a) - rankOf(b) || (a < b ? -1 : Number(a > b));
