import { letteredForm, spelledForm } from "../../formats/reading.ts";
import { InputError } from "../../input-error.ts";
import { spaced } from "../../phonology/word.ts";
import type { Grammar } from "../../prior/grammar.ts";
import { finished } from "../../search/move.ts";
import type { Ancestry } from "./ancestry.ts";
import { compareTable } from "./comparison/compare.ts";
import { alignRow, withProtoform } from "./comparison/multiple-alignment.ts";
import { ABSENT, GAP } from "./comparison/sounds.ts";
import { bitsByColumn, gapsBySound, shareOfWins } from "./conclusions/resampling.ts";
import { AlignedSets } from "./model/aligned-sets.ts";
import { changesIn } from "./model/changes.ts";
import { FEWEST } from "./model/environments.ts";
import { FamilyModel } from "./model/family-model.ts";
import { firstHistory, type History } from "./model/history.ts";
import { SoundPrices } from "./model/prices.ts";
import { byRank } from "./order.ts";
import { settled } from "./revision/settle.ts";
import { ShiftPrices } from "./revision/shifts.ts";
import { type FamilyTable, isUnknownIn } from "./table.ts";
import { treeWith } from "./tree.ts";

type Both<T> = readonly [T, T];
const both = <T, U>([a, b]: Both<T>, convert: (one: T, side: number) => U): Both<U> => [
  convert(a, 0),
  convert(b, 1),
];

/** A table, and what was found from it. */
export interface Account {
  readonly table: FamilyTable;
  readonly found: Pick<Ancestry, "nodes" | "tree">;
}

/** Two reconstructions of the same words, priced alike. Each `gap` is what the second costs more than the first. */
export interface Rivalry {
  readonly trees: Both<string>;
  readonly bits: Both<number>;
  readonly gap: number;
  /** The share of resamplings of the proto-sounds in which the cheaper one is not the cheaper. */
  readonly chance: number;
  /** The cognate sets that both have, and how many each has alone. */
  readonly shared: number;
  readonly unshared: Both<number>;
  /** What the gap is made of, the largest first. A `sound` of null is the words that were lost. */
  readonly sounds: readonly { readonly sound: string | null; readonly gap: number }[];
  readonly sets: readonly {
    readonly line?: number;
    readonly gloss?: string;
    readonly protoforms: Both<string>;
    readonly gap: number;
  }[];
  /** The recurrent changes that one has on a branch and the other has not. */
  readonly changes: Both<
    readonly {
      readonly branch: string;
      readonly from: string;
      readonly to: string;
      readonly places: number;
    }[]
  >;
}

const tenths = (bits: number) => Math.round(10 * bits) / 10 + 0;
const largestFirst = <Item extends { gap: number }>(items: Item[]) =>
  items.sort((a, b) => Math.abs(b.gap) - Math.abs(a.gap));

/** The sets that have a protoform, known by their words, with the forms in the order of `names`. */
function setsOf({ table, found }: Account, names: readonly string[]) {
  const order = names.map((wanted) => table.daughters.findIndex(({ name }) => name === wanted));
  const sets = new Map<string, FamilyTable["sets"][number]>();
  for (const at of byRank(table.sets)) {
    const { forms, witnesses, protoform = found.nodes[0]!.forms[at]?.split(" "), ...set } = table.sets[at]!;
    const own = order.map((language) => forms[language] ?? null);
    let key = JSON.stringify(own);
    while (sets.has(key)) key += "+";
    if (protoform && own.some(Boolean))
      sets.set(key, {
        ...set,
        protoform,
        forms: own,
        witnesses: witnesses && order.map((language) => witnesses[language]!),
      });
  }
  return sets;
}

/** Adds each protoform to the same alignment of its words, and fits the subgroups' words to each ancestor and tree. */
export function rivalryOf(accounts: Both<Account>, grammar: Grammar): Rivalry {
  const [{ table }] = accounts;
  const daughters = byRank(table.daughters).map((at) => table.daughters[at]!);
  const names = daughters.map(({ name }) => name);
  const [mine, theirs] = both(accounts, (account) => setsOf(account, names));
  const shared = [...mine].flatMap(([key, set]) =>
    theirs.has(key) ? { ...set, rival: theirs.get(key)!.protoform! } : [],
  );
  if (shared.length === 0 || accounts[1].table.daughters.length !== names.length)
    throw new InputError(
      "Two reconstructions can be compared only if they are of the same daughters and words.",
    );
  const { sounds, alignments, rows, scores } = compareTable(
    {
      ...table,
      ancestor: "",
      daughters: [...daughters, daughters[0]!],
      sets: shared.map((set) => ({ ...set, forms: [...set.forms, set.protoform!], protoform: set.rival })),
    },
    { withStrangers: true },
  );
  const unknown = shared.map((set) => [...names.keys()].filter((language) => isUnknownIn(set, language)));
  const prices = new SoundPrices(new AlignedSets(sounds, alignments, names.length), grammar);
  const apart = both([names.length, names.length + 1], (ancestor) =>
    rows.map((row) => {
      const words = row.map((form, language) => (language < names.length ? form : undefined));
      return withProtoform(alignRow(words, scores), ancestor, row[ancestor]!, scores);
    }),
  );
  const histories = both(accounts, ({ table, found }, side) => {
    const groups = found.nodes
      .slice(1)
      .map(({ languages }) => languages.map((at) => table.daughters[at]!.name));
    // Columns of gaps make the two alignments of a set equally long.
    const padded = apart[side]!.map((columns, set) => [
      ...columns,
      ...apart[1 - side]![set]!.slice(columns.length).map(() =>
        columns[0]!.map((sound) => Math.min(GAP, sound)),
      ),
    ]);
    const sets = new AlignedSets(sounds, padded, names.length, unknown);
    const model = new FamilyModel(sets, sets.layers[names.length + side]!, prices);
    const tree = treeWith(
      groups.filter(({ length }) => length > 1),
      names,
    );
    return finished(settled(firstHistory(model, tree), new ShiftPrices()));
  });

  const [first, second] = histories;
  const gap = second.bits - first.bits;
  const units = first.root.map((sound, column) => Math.max(sound, second.root[column]!));
  const [better, worse] = gap < 0 ? [second, first] : histories;
  const byColumn = both(histories, bitsByColumn);
  const named = (sound: number) => spaced(letteredForm(sounds.decode([sound]), table.reading));
  const changesOf = ({ nodes }: History) =>
    nodes.slice(1).flatMap(({ parent, layer, languages }) => {
      const branch = languages
        .map((at) => names[at]!)
        .sort()
        .join(" + ");
      return changesIn(nodes[parent]!.layer, layer).map(({ from, to, columns }) => ({
        branch,
        from: named(from),
        to: named(to),
        places: columns.length,
      }));
    });
  const changes = both(histories, changesOf);
  return {
    trees: both(accounts, ({ found }) => found.tree),
    bits: both(histories, ({ bits }) => tenths(bits)),
    gap: tenths(gap),
    chance: Math.round(1000 - 1000 * shareOfWins([gapsBySound(better, worse, units)], 1e-6)) / 1000,
    shared: shared.length,
    unshared: [mine.size - shared.length, theirs.size - shared.length],
    sounds: largestFirst(
      [...gapsBySound(first, second, units)].flatMap(([sound, bits]) =>
        Math.abs(bits) < 1 ? [] : { sound: sound === ABSENT ? null : named(sound), gap: tenths(bits) },
      ),
    ),
    sets: largestFirst(
      shared.flatMap(({ line, gloss, protoform, rival }, set) => {
        const bits = first.model.sets
          .columnsOf(set)
          .reduce((sum, column) => sum + byColumn[1][column]! - byColumn[0][column]!, 0);
        const protoforms = both([protoform!, rival], (form) => spaced(spelledForm(form, table.reading)));
        return protoforms[0] === protoforms[1] && Math.abs(bits) < 1
          ? []
          : { line, gloss, protoforms, gap: tenths(bits) };
      }),
    ),
    changes: both(changes, (own, side) =>
      own
        .filter(
          ({ branch, from, to, places }) =>
            places >= FEWEST &&
            !changes[1 - side]!.some(
              (other) => other.branch === branch && other.from === from && other.to === to,
            ),
        )
        .sort((a, b) => b.places - a.places),
    ),
  };
}
