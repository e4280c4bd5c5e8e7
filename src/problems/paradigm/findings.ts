import { MORPHEME_BOUNDARY, type Word } from "../../phonology/word.ts";
import type { Rule } from "../../rules/rule.ts";
import { type Derived, deriver, writer } from "../hidden/derivations.ts";
import type { Entries } from "../hidden/hidden-forms.ts";
import { keyOf, unspaced } from "./inflections.ts";
import { blocksOf, type Paradigm } from "./table.ts";

/** Rows and columns are counted from 0. */
export interface DerivedCell extends Derived {
  readonly row: number;
  readonly column: number;
}

export interface ParadigmFindings {
  readonly columns: readonly string[];
  /** For each row of the input, its line and gloss. */
  readonly rows: readonly { readonly line?: number; readonly gloss?: string }[];
  /** For each row, or null if the rules do not derive all its forms from any one stem. */
  readonly stems: readonly (string | null)[];
  readonly affixes: readonly { readonly prefix: string; readonly suffix: string }[];
  /** Every attested cell. In an unexplained row it is derived from the nearest stem. */
  readonly derivations: readonly (DerivedCell & { readonly attested: string })[];
  readonly unexplained: readonly { readonly row: number; readonly nearestStem: string }[];
  /** The empty cells of the rows that are explained. */
  readonly predictions: readonly DerivedCell[];
}

/** `stems` has one for each row, or nothing for a row without forms. */
export function findingsOf(
  { columns, rows, reading }: Paradigm,
  rules: readonly Rule[],
  entries: Entries,
  stems: readonly (Word | undefined)[],
): ParadigmFindings {
  const [derive, write] = [deriver(rules, reading), writer(reading)];
  const affixes = columns.map((_, column) => ({
    prefix: entries[keyOf("prefix", column)]!,
    suffix: entries[keyOf("suffix", column)]!,
  }));
  const cell = (row: number, column: number): DerivedCell => {
    const { prefix, suffix } = affixes[column]!;
    const parts = [unspaced(prefix), stems[row]!, unspaced(suffix)].filter((part) => part.length > 0);
    return {
      row,
      column,
      ...derive(parts.flatMap((part, i) => (i > 0 ? [MORPHEME_BOUNDARY, ...part] : part))),
    };
  };
  const derivations = rows.flatMap(({ forms }, row) =>
    forms.flatMap((form, column) => (form ? { ...cell(row, column), attested: write(form) } : [])),
  );
  const failed = new Set(
    derivations.filter(({ output, attested }) => output !== attested).map(({ row }) => row),
  );
  const blocks = blocksOf(rows);
  return {
    columns,
    rows: rows.map(({ line, gloss }) => ({ line, gloss })),
    stems: stems.map((stem, row) => (stem && !failed.has(row) ? write(stem) : null)),
    affixes: affixes.map(({ prefix, suffix }) => ({
      prefix: write(unspaced(prefix)),
      suffix: write(unspaced(suffix)),
    })),
    derivations,
    unexplained: [...failed].map((row) => ({ row, nearestStem: write(stems[row]!) })),
    predictions: rows.flatMap(({ forms }, row) => {
      const block = failed.has(row)
        ? undefined
        : blocks.find((block) => block.some((column) => forms[column]));
      return (block ?? []).flatMap((column) => (forms[column] ? [] : cell(row, column)));
    }),
  };
}
