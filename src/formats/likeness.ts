import { distance } from "fastest-levenshtein";
import type { Row } from "./delimited.ts";

const bare = (cell = "") =>
  cell
    .slice(0, 100)
    .toLowerCase()
    .replace(/[^\p{L}]/gu, "");

/** From 0 to 1, for each pair of cells that both hold a word. */
export const likenessesOf = (
  pairs: readonly (readonly [string | undefined, string | undefined])[],
): number[] =>
  pairs.flatMap((pair) => {
    const [a, b] = pair.map(bare) as [string, string];
    return a && b ? 1 - distance(a, b) / Math.max(a.length, b.length) : [];
  });

/** Whether two columns have like words in more than some share of their rows. */
export function areAlike(rows: readonly Row[], a: number, b: number, share: number): boolean {
  const likenesses = likenessesOf(rows.map(({ cells }) => [cells[a], cells[b]]));
  return likenesses.filter((likeness) => likeness >= 0.5).length > share * likenesses.length;
}
