import { tally } from "../../../grouping.ts";
import { ABSENT, type Column, GAP } from "./sounds.ts";

/** A correspondence is regular if it holds for at least this share of the rarer of its two sounds. */
const REGULAR_FROM = 0.2;

/** The share of the places, over all pairs of daughters, where two sounds correspond that seldom do. Never 0. */
export function irregularShare(columns: readonly Column[], daughters: number): number {
  let [irregular, all] = [1, 2];
  for (let b = 1; b < daughters; b++)
    for (let a = 0; a < b; a++) {
      const shared = columns.filter(
        (column) => column[a] !== ABSENT && column[b] !== ABSENT && (column[a] !== GAP || column[b] !== GAP),
      );
      const [left, right] = [a, b].map((language) => tally(shared.map((column) => column[language]!)));
      for (const [key, count] of tally(shared.map((column) => (column[a]! << 16) | column[b]!))) {
        const [x, y] = [key >> 16, key & 0xffff];
        if (x !== y && count < Math.max(2, REGULAR_FROM * Math.min(left!.get(x)!, right!.get(y)!)))
          irregular += count;
      }
      all += shared.length;
    }
  return irregular / all;
}
