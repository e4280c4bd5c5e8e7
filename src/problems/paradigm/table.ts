import type { Reading } from "../../formats/reading.ts";
import type { Word } from "../../phonology/word.ts";
import type { Law } from "../../search/hypothesis.ts";
import type { Entries } from "../hidden/hidden-forms.ts";

export interface Lexeme {
  /** One for each column, or null where the cell is empty. */
  readonly forms: readonly (Word | null)[];
  readonly gloss?: string;
  /** Where the row stands in the user's file. */
  readonly line?: number;
}

/** A table of inflections: the data of the task. */
export interface Paradigm {
  readonly columns: readonly string[];
  readonly rows: readonly Lexeme[];
  readonly reading: Reading;
  /** The rules and the affixes to start from. Affixes that are not given are guessed. */
  readonly laws?: readonly Law[];
  readonly affixes?: Entries;
}

/** Columns that no row links, such as those of nouns and those of verbs, are paradigms of their own. */
export function blocksOf(rows: readonly Lexeme[]): number[][] {
  let blocks: number[][] = [];
  for (const { forms } of rows) {
    const columns = forms.flatMap((form, column) => (form ? column : []));
    const linked = blocks.filter((block) => block.some((column) => columns.includes(column)));
    const merged = [...new Set([...linked.flat(), ...columns])].sort((a, b) => a - b);
    blocks = [...blocks.filter((block) => !linked.includes(block)), merged];
  }
  return blocks.sort((a, b) => a[0]! - b[0]!);
}
