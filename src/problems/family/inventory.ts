import { spelledForm } from "../../formats/reading.ts";
import { groupBy, tally } from "../../grouping.ts";
import { inChartOrder } from "../../phonology/chart-order.ts";
import type { Segment } from "../../phonology/word.ts";
import type { Ancestor } from "./ancestor.ts";
import type { AlignedSets } from "./comparison/aligned-sets.ts";
import { bestTest } from "./comparison/branch-changes.ts";
import type { Column } from "./comparison/sounds.ts";
import { ABSENT, GAP } from "./comparison/sounds.ts";
import type { FamilyTable } from "./table.ts";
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
  /** Some of the cognate sets that show it, by index. */
  readonly examples: readonly number[];
}

/** A sound of the ancestor. Its correspondence sets are in complementary distribution, or are irregular. */
export interface Phoneme {
  readonly sound: string;
  readonly places: number;
  /** Those that recur, the commonest first, or failing that its only one. */
  readonly correspondences: readonly CorrespondenceSet[];
}

const EXAMPLES = 3;

interface Gathered {
  readonly reflexes: Column;
  readonly attested: number;
  /** Those that attest all of it come first. */
  readonly columns: number[];
}

/** A set for each pattern of reflexes that some column has, unless it is a part of a fuller one. Two are never fused. */
function gathered(columns: readonly number[], sets: AlignedSets): Gathered[] {
  const patternOf = (column: number) => sets.columns[column]!.slice(0, sets.daughters);
  const witnesses = (pattern: Column) => pattern.filter((sound) => sound !== ABSENT).length;
  const patterns = [...groupBy(columns, (column) => patternOf(column).join()).values()]
    .map((own) => ({ reflexes: patternOf(own[0]!), attested: own.length, columns: own }))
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
  return found
    .sort((a, b) => b.columns.length - a.columns.length)
    .filter(({ columns }, nth) => nth === 0 || columns.length > 1);
}

const differ = (a: Gathered, b: Gathered) =>
  a.reflexes.some((sound, at) => sound !== ABSENT && b.reflexes[at] !== ABSENT && sound !== b.reflexes[at]);

export function inventoryOf(table: FamilyTable, { sets, layer, around }: Ancestor): Phoneme[] {
  const { segments } = sets.sounds;
  const setOf = sets.starts.slice(1).flatMap((end, set) => Array<number>(end - sets.starts[set]!).fill(set));
  const ancestral = (segment: Segment) => segment && spelledForm([segment], table.reading)[0]!;
  const bySound = groupBy(
    [...layer.keys()].filter((column) => layer[column] !== GAP),
    (column) => segments[layer[column]!]!,
  );
  return [...bySound]
    .sort(([a], [b]) => inChartOrder(a, b))
    .map(([sound, columns]) => {
      const found = gathered(columns, sets);
      const environmentOf = (set: Gathered) => {
        const [own, others] = [set.columns, found.find((other) => differ(set, other))?.columns];
        if (!others) return undefined;
        const sightings = [
          ...own.map((column) => ({ to: 1, around: around[column]! })),
          ...others.map((column) => ({ to: 0, around: around[column]! })),
        ];
        const test = bestTest(sightings, tally(sightings.map(({ to }) => to)));
        if (test === undefined) return undefined;
        const share = (columns: readonly number[]) =>
          columns.filter((column) => around[column]!.tests.includes(test)).length / columns.length;
        if (Math.abs(share(own) - share(others)) < 0.75) return undefined;
        return `${share(own) > share(others) ? "" : "not "}${sets.environments.describe(test, ancestral)}`;
      };
      return {
        sound: ancestral(sound),
        places: columns.length,
        correspondences: found.map(({ reflexes, attested, columns }, nth) => ({
          reflexes: table.daughters.map(({ reading }, at) =>
            reflexes[at] === ABSENT
              ? null
              : reflexes[at] === GAP
                ? ""
                : spelledForm([segments[reflexes[at]!]!], reading)[0]!,
          ),
          places: attested,
          partial: columns.length - attested,
          environment: environmentOf(found[nth]!),
          examples: [...new Set(columns.map((column) => setOf[column]!))].slice(0, EXAMPLES),
        })),
      };
    });
}
