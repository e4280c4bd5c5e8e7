import { align, type Column } from "../../src/phonology/alignment.ts";
import type { Segment, Word } from "../../src/phonology/word.ts";

/** A form of a derivation, laid out in columns that all its forms share. */
export interface Stage {
  readonly kind: "input" | "law" | "output" | "target";
  /** For a law, its place in the cascade, from 0, and its text. */
  readonly at?: number;
  readonly law?: string;
  readonly cells: (Segment | null)[];
}

/** A boundary costs nothing to lose or gain, so `align` may do both to one that has stayed where it was. */
function alignKeepingBoundaries(a: Word, b: Word): Column[] {
  const columns: Column[] = [];
  for (const [from, to] of align(a, b)) {
    const last = columns.at(-1);
    if (last?.[0] === null && to === null && last[1] === from) last[0] = from;
    else columns.push([from, to]);
  }
  return columns;
}

/** Aligns each form with the one before it. A new segment takes an empty column if one is there. */
export function inColumns(forms: readonly Word[]): (Segment | null)[][] {
  const rows: (Segment | null)[][] = [[...forms[0]!]];
  for (let at = 1; at < forms.length; at++) {
    const above = rows.at(-1)!;
    const row: (Segment | null)[] = [];
    for (const [from, to] of alignKeepingBoundaries(forms[at - 1]!, forms[at]!)) {
      if (from !== null) while (above[row.length] === null) row.push(null);
      else if (above[row.length] !== null) for (const earlier of rows) earlier.splice(row.length, 0, null);
      row.push(to);
    }
    rows.push(above.map((_, column) => row[column] ?? null));
  }
  return rows;
}
