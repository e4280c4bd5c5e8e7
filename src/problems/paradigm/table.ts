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
  /** The columns in the order in which the search takes them. A run of Verner 0.2 takes rows and columns as typed. */
  readonly order?: readonly number[];
  /** The rules and the affixes to start from. Affixes that are not given are guessed. */
  readonly laws?: readonly Law[];
  readonly affixes?: Entries;
}

const byText = (a: string, b: string) => (a < b ? -1 : Number(a > b));

/** An order of the columns that follows from their forms, so that no tie is broken by how the table was typed. */
export function orderOfColumns({ columns, rows }: Pick<Paradigm, "columns" | "rows">): number[] {
  const keys = columns.map((name, at) =>
    [...rows.flatMap(({ forms }) => forms[at]?.join(" ") ?? []).sort(), name].join("\n"),
  );
  return [...columns.keys()].sort((a, b) => byText(keys[a]!, keys[b]!));
}

const meanLength = ({ forms }: Lexeme) =>
  forms.flatMap((form) => form ?? []).length / (forms.filter(Boolean).length || 1);

/** The table with its columns in that order, and its rows from the shortest, since the search begins with the first few. */
export function inSearchOrder({
  columns,
  rows,
  order,
}: Pick<Paradigm, "columns" | "rows" | "order">): Pick<Paradigm, "columns" | "rows"> {
  if (!order) return { columns, rows };
  const turned = rows.map((row) => ({ ...row, forms: order.map((at) => row.forms[at]!) }));
  return {
    columns: order.map((at) => columns[at]!),
    rows: turned.sort(
      (a, b) => meanLength(a) - meanLength(b) || byText(JSON.stringify(a.forms), JSON.stringify(b.forms)),
    ),
  };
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
