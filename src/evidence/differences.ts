import type { Column } from "../phonology/alignment.ts";
import { spaced } from "../phonology/word.ts";

/** A stretch in which two aligned forms differ. Either side may be empty; `#` is the edge of the word. */
export interface Difference {
  readonly from: string;
  readonly to: string;
  /** Where it begins in the first form, counted in segments from 0. */
  readonly at: number;
  readonly left: string;
  readonly right: string;
}

const hasGap = ([from, to]: Column) => from === null || to === null;
const sideOf = (columns: readonly Column[], side: 0 | 1) => columns.flatMap((column) => column[side] ?? []);

/** A gap joins the mismatches beside it, so that `a a` against `aː` is one difference and not two. */
export function differencesIn(columns: readonly Column[]): Difference[] {
  const stretches: { start: number; end: number }[] = [];
  for (const [index, column] of columns.entries()) {
    if (column[0] === column[1]) continue;
    const last = stretches.at(-1);
    if (last?.end === index && (hasGap(column) || hasGap(columns[index - 1]!))) last.end++;
    else stretches.push({ start: index, end: index + 1 });
  }
  return stretches.map(({ start, end }) => {
    const before = sideOf(columns.slice(0, start), 0);
    return {
      from: spaced(sideOf(columns.slice(start, end), 0)),
      to: spaced(sideOf(columns.slice(start, end), 1)),
      at: before.length,
      left: before.at(-1) ?? "#",
      right: sideOf(columns.slice(end), 0)[0] ?? "#",
    };
  });
}
