import { compiled, derive } from "../../derivation/derivation.ts";
import { align } from "../../phonology/alignment.ts";
import { type Coded, Inventory } from "../../phonology/inventory.ts";
import { MORPHEME_BOUNDARY, spaced, type Word } from "../../phonology/word.ts";
import { LEXICON_BITS } from "../../tuning.ts";
import type { Cell, Entries, HiddenForms, Morphology, Recut, Rival, Theory } from "../hidden/hidden-forms.ts";
import { type Affixes, stemsOf } from "./stems.ts";
import { blocksOf, type Paradigm } from "./table.ts";

export const SIDES = ["prefix", "suffix"] as const;
export type Side = (typeof SIDES)[number];

export const keyOf = (side: Side, column: number) => `${side} ${column + 1}`;
export const unspaced = (text: string): Word => (text === "" ? [] : text.split(" "));

const RIVALS_OF_AN_AFFIX = 3;
/** A segment is tried as part of the affixes if this share of the stems have it at their edge. */
const SHARED_EDGE = 0.3;
/** With fewer, it would not save enough to pay for a rule, so all the stems must have it. */
const ROWS_TO_PAY_FOR_A_RULE = 8;

export function commonest<T>(items: readonly T[]): [item: T, count: number][] {
  const counts = new Map<T, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

/** A table whose cells are each a prefix, the stem of the row and a suffix. */
export class Inflections implements HiddenForms {
  readonly inventory = new Inventory();
  readonly cells: readonly (Cell & { readonly column: number })[];
  /** The cells of each column. */
  readonly columns: readonly (readonly number[])[];
  private readonly rows: readonly (readonly number[])[];
  private readonly blocks: readonly (readonly number[])[];
  private readonly boundary = this.inventory.encode([MORPHEME_BOUNDARY]);
  private readonly morphologies = new Map<string, Morphology>();
  private readonly stems = new Map<string, readonly Coded[]>();
  private readonly allomorphs = new Map<string, Record<Side, string[]>>();

  /** Every row has a form. `typedAt` says where each column stands in the user's table, which names its affixes. */
  constructor(
    { columns, rows }: Pick<Paradigm, "columns" | "rows">,
    private readonly typedAt: readonly number[] = [...columns.keys()],
  ) {
    this.cells = rows.flatMap(({ forms, gloss }, row) =>
      forms.flatMap((surface, column) =>
        surface ? { row, column, surface, gloss: [gloss, columns[column]].filter(Boolean).join(", ") } : [],
      ),
    );
    const grouped = (count: number, by: "row" | "column") => {
      const groups = Array.from({ length: count }, (): number[] => []);
      for (const [index, cell] of this.cells.entries()) groups[cell[by]]!.push(index);
      return groups;
    };
    this.columns = grouped(columns.length, "column");
    this.rows = grouped(rows.length, "row");
    this.blocks = blocksOf(rows);
  }

  keyOf(side: Side, column: number): string {
    return keyOf(side, this.typedAt[column]!);
  }

  under(entries: Entries): Morphology {
    const key = JSON.stringify(entries);
    if (!this.morphologies.has(key)) this.morphologies.set(key, this.morphology(entries));
    return this.morphologies.get(key)!;
  }

  /**
   * What stands in the place of each affix on the surface, where the rules do not account for it. An affix may
   * also hold a sound that the rules always change, as a tone does that moves on to the stem.
   */
  rivals({ rules, entries, stems }: Theory): Rival[] {
    const laws = rules.map((rule) => compiled(rule, this.inventory));
    const affixes = this.affixesIn(entries);
    const changes = new Set<Coded>();
    const seen = this.cells.map(({ row, column }, cell) => {
      let form = [affixes[column]!.prefix, stems[row], affixes[column]!.suffix].join(this.boundary);
      for (const law of laws) {
        const next = derive([law], form);
        if (next !== form && next.length === form.length)
          for (let at = 0; at < form.length; at++)
            if (form[at] !== next[at]) changes.add(form[at]! + next[at]!);
        form = next;
      }
      return this.allomorphsIn(cell, form);
    });
    return this.columns.flatMap((cells, column) =>
      SIDES.flatMap((side) => {
        const key = this.keyOf(side, column);
        const found = cells.flatMap((cell) => seen[cell]![side]);
        const surfacing = commonest(found.filter((value) => value !== entries[key])).map(([value]) => value);
        const hidden =
          2 * found.length < cells.length ? [] : this.sourcesOf(affixes[column]![side], side, changes);
        return [...new Set([...surfacing.slice(0, RIVALS_OF_AN_AFFIX), ...hidden])].map((value) => ({
          key,
          value,
          cells: new Set(cells),
        }));
      }),
    );
  }

  /** Moves the cut between the stems and their affixes by one segment, in all the columns that share stems. */
  recuts({ entries, stems }: Theory): Recut[] {
    return this.blocks.flatMap((columns) =>
      SIDES.flatMap((side) => {
        // Words are read from the stem outwards, so that both sides are handled alike.
        const outwards = (word: Word) => (side === "suffix" ? word : word.toReversed());
        const affixes = columns.map((column) => outwards(unspaced(entries[this.keyOf(side, column)]!)));
        const recut = (label: string, change: (affix: Word) => Word): Recut => {
          const changed = columns.map((column, i) => [
            this.keyOf(side, column),
            spaced(outwards(change(affixes[i]!))),
          ]);
          return {
            label: `${label} the ${side}es of column ${columns
              .map((c) => this.typedAt[c]! + 1)
              .sort((a, b) => a - b)
              .join(", ")}`,
            entries: { ...entries, ...Object.fromEntries(changed) },
          };
        };
        const rows = [
          ...new Set(columns.flatMap((column) => this.columns[column]!.map((cell) => this.cells[cell]!.row))),
        ];
        const edges = rows.map((row) => outwards(this.inventory.decode(stems[row]!)).at(-1)!);
        const roomy = rows.length - columns.length >= ROWS_TO_PAY_FOR_A_RULE;
        const shared = commonest(edges).filter(
          ([, count]) => count > 1 && count >= (roomy ? SHARED_EDGE : 1) * rows.length,
        );
        const inner = commonest(affixes.flatMap((affix) => affix.slice(0, 1)));
        return [
          ...shared.map(([segment]) => recut(`add ${segment} to`, (affix) => [segment, ...affix])),
          ...inner
            .filter(([, count]) => 2 * count >= columns.length)
            .map(([segment]) =>
              recut(`take ${segment} from`, (affix) => affix.slice(Number(affix[0] === segment))),
            ),
        ];
      }),
    );
  }

  /** The affix with one change undone in the two segments nearest the stem. A change is its two codes. */
  private sourcesOf(affix: Coded, side: Side, changes: ReadonlySet<Coded>): string[] {
    const places = side === "prefix" ? [affix.length - 1, affix.length - 2] : [0, 1];
    const sources = places.flatMap((at) =>
      [...changes]
        .filter((change) => change[1] === affix[at])
        .map((change) => spaced(this.inventory.decode(affix.slice(0, at) + change[0] + affix.slice(at + 1)))),
    );
    return sources.slice(0, RIVALS_OF_AN_AFFIX);
  }

  private affixesIn(entries: Entries): Affixes[] {
    const affix = (side: Side, column: number) =>
      this.inventory.encode(unspaced(entries[this.keyOf(side, column)]!));
    return this.columns.map((_, column) => ({
      prefix: affix("prefix", column),
      suffix: affix("suffix", column),
    }));
  }

  private morphology(entries: Entries): Morphology {
    const affixes = this.affixesIn(entries);
    const before = this.cells.map(
      ({ column }) => affixes[column]!.prefix && affixes[column]!.prefix + this.boundary,
    );
    const after = this.cells.map(
      ({ column }) => affixes[column]!.suffix && this.boundary + affixes[column]!.suffix,
    );
    const stems: (readonly Coded[])[] = [];
    return {
      bits: affixes.reduce(
        (sum, { prefix, suffix }) => sum + LEXICON_BITS.segment * (prefix.length + suffix.length),
        0,
      ),
      stems: (row) => {
        stems[row] ??= this.stemsOf(row, affixes);
        return stems[row];
      },
      underlying: (cell, stem) => before[cell]! + stem + after[cell]!,
    };
  }

  private stemsOf(row: number, affixes: readonly Affixes[]): readonly Coded[] {
    const cells = this.rows[row]!.map((cell) => {
      const { column, surface } = this.cells[cell]!;
      return { ...affixes[column]!, form: this.inventory.encode(surface) };
    });
    const key = cells.flatMap(({ prefix, form, suffix }) => [prefix, form, suffix]).join(this.boundary);
    if (!this.stems.has(key)) this.stems.set(key, stemsOf(cells, this.inventory));
    return this.stems.get(key)!;
  }

  /** What a cell has before and after the part that matches the stem of `output`, which has both boundaries. */
  private allomorphsIn(cell: number, output: Coded): Record<Side, string[]> {
    const key = `${cell} ${output}`;
    let found = this.allomorphs.get(key);
    if (!found) {
      const { surface } = this.cells[cell]!;
      const [prefix, stem, suffix] = output.split(this.boundary).map((part) => this.inventory.decode(part));
      const columns = align([...prefix!, ...stem!, ...(suffix ?? [])], surface);
      const places = columns.flatMap(([from], at) => (from === null ? [] : at));
      const piece = (start: number, end?: number) =>
        spaced(columns.slice(start, end).flatMap(([, to]) => to ?? []));
      const [first, past] = [prefix!.length, prefix!.length + stem!.length];
      const right = columns.every(([from, to]) => from === to);
      // A segment that stands between two morphemes may belong to either.
      const heads = [(places[first - 1] ?? -1) + 1, places[first] ?? columns.length];
      const tails = [(places[past - 1] ?? -1) + 1, places[past] ?? columns.length];
      found = {
        prefix: right ? [] : [...new Set(heads.map((end) => piece(0, end)))],
        suffix: right ? [] : [...new Set(tails.map((start) => piece(start)))],
      };
      this.allomorphs.set(key, found);
    }
    return found;
  }
}
