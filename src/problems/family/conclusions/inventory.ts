import { spelledForm } from "../../../formats/reading.ts";
import { groupBy, tally } from "../../../grouping.ts";
import { inChartOrder } from "../../../phonology/chart-order.ts";
import type { Segment } from "../../../phonology/word.ts";
import { ABSENT, GAP } from "../comparison/sounds.ts";
import type { AlignedSets } from "../model/aligned-sets.ts";
import { placeOf } from "../model/environments.ts";
import type { History } from "../model/history.ts";
import type { FamilyTable } from "../table.ts";
import { rounded } from "./confidence.ts";

/** The sounds that continue one proto-sound in the daughters, in some places of the words. */
export interface CorrespondenceSet {
  /** One for each daughter: "" for a loss, and null where no word shows it. */
  readonly reflexes: readonly (string | null)[];
  /** The places that attest every one of these reflexes. */
  readonly places: number;
  /** Further places that attest only some of them, and agree. Each is counted for the commonest set that it fits. */
  readonly partial: number;
  /** What parts its places from those of the phoneme's other sets, if anything does. */
  readonly environment?: string;
  /** No environment accounts for it, and it has too few places to show a sound of its own. */
  readonly irregular?: true;
  /** Some of the cognate sets that show it, by index. */
  readonly examples: readonly number[];
}

/** A sound of the ancestor. Its correspondence sets are in complementary distribution, or are irregular. */
export interface Phoneme {
  readonly sound: string;
  readonly places: number;
  /** How likely it is, on average over its places. Absent where all of them are the user's. */
  readonly confidence?: number;
  /** Those that recur, the commonest first, or all if none does. */
  readonly correspondences: readonly CorrespondenceSet[];
}

const EXAMPLES = 3;

interface Gathered {
  readonly reflexes: readonly number[];
  readonly attested: number;
  /** Those that attest all of it come first. */
  readonly columns: number[];
}

/** A set for each pattern of reflexes that some column has, unless it is a part of a fuller one. Two are never fused. */
function gathered(columns: readonly number[], sets: AlignedSets): Gathered[] {
  const witnesses = (pattern: readonly number[]) => pattern.filter((sound) => sound !== ABSENT).length;
  const patterns = [...groupBy(columns, (column) => sets.reflexesAt(column).join()).values()]
    .map((own) => ({ reflexes: sets.reflexesAt(own[0]!), attested: own.length, columns: own }))
    .sort((a, b) => witnesses(b.reflexes) - witnesses(a.reflexes) || b.attested - a.attested);
  const found: Gathered[] = [];
  for (const pattern of patterns) {
    const [home] = found
      .filter(({ reflexes }) =>
        pattern.reflexes.every((sound, at) => sound === ABSENT || sound === reflexes[at]),
      )
      .sort((a, b) => b.attested - a.attested || b.columns.length - a.columns.length);
    if (home) for (const column of pattern.columns) home.columns.push(column);
    else found.push(pattern);
  }
  const recurrent = found.filter(({ columns }) => columns.length > 1);
  return recurrent.length > 0 ? recurrent.sort((a, b) => b.columns.length - a.columns.length) : found;
}

/** The environments that turn a column from the usual course of its sound. Nothing if it departs from them too. */
function conditionsAt(
  history: History,
  column: number,
  write: (segment: Segment) => string,
): string | undefined {
  const { environments } = history.model;
  const conditions = new Set<string>();
  for (let at = 1; at < history.nodes.length; at++) {
    const changes = history.changesTo(at);
    const [from, to] = [changes.above[column]!, changes.below[column]!];
    if (to === ABSENT) continue;
    if (changes.at(from, column).usual !== to) return undefined;
    const outcomes = changes.outcomes[from]!;
    if (outcomes.usual === to) continue;
    const path = outcomes.pathTo(changes.around, placeOf(column));
    conditions.add(
      path
        .map(({ test, passes }) => `${passes ? "" : "not "}${environments.describe(test, write)}`)
        .join(" and "),
    );
  }
  return [...conditions].join("; ");
}

/** `confidences` has one for each column that is not the user's. */
export function inventoryOf(
  table: FamilyTable,
  history: History,
  confidences: ReadonlyMap<number, number>,
): Phoneme[] {
  const {
    model: { sets },
    root,
  } = history;
  const { segments } = sets.sounds;
  const ancestral = (segment: Segment) => segment && spelledForm([segment], table.reading)[0]!;
  const accountOf = (columns: readonly number[]): Pick<CorrespondenceSet, "environment" | "irregular"> => {
    const conditions = columns.map((column) => conditionsAt(history, column, ancestral));
    const [environment] = [...tally(conditions)].reduce((best, other) => (other[1] > best[1] ? other : best));
    return environment === undefined ? { irregular: true } : { environment: environment || undefined };
  };
  const bySound = groupBy(
    [...root.keys()].filter((column) => root[column]! > GAP),
    (column) => segments[root[column]!]!,
  );
  return [...bySound]
    .sort(([a], [b]) => inChartOrder(a, b))
    .map(([sound, all]) => {
      const chances = all.flatMap((column) => confidences.get(column) ?? []);
      return {
        sound: ancestral(sound),
        places: all.length,
        ...(chances.length > 0 && {
          confidence: rounded(chances.reduce((sum, one) => sum + one) / chances.length),
        }),
        correspondences: gathered(all, sets).map(({ reflexes, attested, columns }, _, { length }) => ({
          reflexes: table.daughters.map(({ reading }, at) =>
            reflexes[at] === ABSENT
              ? null
              : reflexes[at] === GAP
                ? ""
                : spelledForm([segments[reflexes[at]!]!], reading)[0]!,
          ),
          places: attested,
          partial: columns.length - attested,
          ...(length > 1 && accountOf(columns.slice(0, attested))),
          examples: [...new Set(columns.map((column) => sets.setOf[column]!))].slice(0, EXAMPLES),
        })),
      };
    });
}
