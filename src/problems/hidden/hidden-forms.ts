import type { Coded, Inventory } from "../../phonology/inventory.ts";
import type { Word } from "../../phonology/word.ts";
import type { Rule } from "../../rules/rule.ts";

/** The hidden forms that rows share, as spaced text: the affixes of a table, or the sound behind a phoneme. */
export type Entries = Readonly<Record<string, string>>;

/** Rules and entries, with the cheapest stem of each row. */
export interface Theory {
  readonly rules: readonly Rule[];
  readonly entries: Entries;
  readonly stems: readonly Coded[];
  /** The description length of the rules, the entries, the stems and the corrections. */
  readonly cost: number;
}

export interface Cell {
  readonly row: number;
  readonly surface: Word;
  readonly gloss?: string;
}

/** How underlying forms are built, once the entries are chosen. */
export interface Morphology {
  /** The description length of the entries. */
  readonly bits: number;
  /** The stems that a row might have. Of two that do equally well, the earlier is taken. */
  stems(row: number): readonly Coded[];
  underlying(cell: number, stem: Coded): Coded;
}

/** Another value for one entry, and the cells that are built from it. */
export interface Rival {
  readonly key: string;
  readonly value: string;
  readonly cells: ReadonlySet<number>;
}

/** A change to several entries at once, which no one of them would make alone. */
export interface Recut {
  readonly label: string;
  readonly entries: Entries;
}

/** Attested forms whose underlying forms are unknown, with the ways in which they might be built. */
export interface HiddenForms {
  readonly inventory: Inventory;
  /** In the order of their rows. The cells of a row share a stem. */
  readonly cells: readonly Cell[];
  under(entries: Entries): Morphology;
  rivals(theory: Theory): readonly Rival[];
  recuts(theory: Theory): readonly Recut[];
}
