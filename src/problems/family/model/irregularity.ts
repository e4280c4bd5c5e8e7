import { GAP } from "../comparison/sounds.ts";
import type { AlignedSets } from "./aligned-sets.ts";

/** A correspondence is regular if it holds for at least this share of the rarer of its two sounds. */
const REGULAR_FROM = 0.2;

/** The share of the places, over all pairs of daughters, where two sounds correspond that seldom do. Never 0. */
export function irregularShare({ layers, daughters, sounds }: AlignedSets): number {
  const size = sounds.segments.length;
  let [irregular, all] = [1, 2];
  for (let b = 1; b < daughters; b++)
    for (let a = 0; a < b; a++) {
      const [left, right, pairs] = [new Int32Array(size), new Int32Array(size), new Map<number, number>()];
      layers[a]!.forEach((x, column) => {
        const y = layers[b]![column]!;
        if (x < GAP || y < GAP || (x === GAP && y === GAP)) return;
        left[x]!++;
        right[y]!++;
        all++;
        if (x !== y) pairs.set(x * size + y, (pairs.get(x * size + y) ?? 0) + 1);
      });
      for (const [key, count] of pairs)
        if (count < Math.max(2, REGULAR_FROM * Math.min(left[Math.floor(key / size)]!, right[key % size]!)))
          irregular += count;
    }
  return irregular / all;
}
