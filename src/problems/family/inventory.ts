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
  readonly places: number;
  /** What parts its places from those of the phoneme's other sets, if anything does. */
  readonly environment?: string;
  /** Some of the cognate sets that show it, by index. */
  readonly examples: readonly number[];
}

/** A sound of the ancestor. Its correspondence sets are in complementary distribution, or are irregular. */
export interface Phoneme {
  readonly sound: string;
  readonly places: number;
  /** Those that recur, the commonest first. */
  readonly correspondences: readonly CorrespondenceSet[];
}

const EXAMPLES = 3;

/** Gathers columns that never disagree. The fullest go first, and each joins the largest set that it fits. */
function gathered(columns: readonly number[], sets: AlignedSets) {
  const witnesses = (column: number) => sets.columns[column]!.filter((sound) => sound !== ABSENT).length;
  const found: { reflexes: Column; columns: number[] }[] = [];
  for (const column of columns.toSorted((a, b) => witnesses(b) - witnesses(a))) {
    const own = sets.columns[column]!.slice(0, sets.daughters);
    const fits = found.filter(({ reflexes }) =>
      own.every((sound, at) => sound === ABSENT || reflexes[at] === ABSENT || sound === reflexes[at]),
    );
    const home = fits.sort((a, b) => b.columns.length - a.columns.length)[0];
    if (!home) found.push({ reflexes: own, columns: [column] });
    else {
      home.columns.push(column);
      home.reflexes = home.reflexes.map((sound, at) => (sound === ABSENT ? own[at]! : sound));
    }
  }
  return found
    .filter(({ columns }) => columns.length > 1)
    .sort((a, b) => b.columns.length - a.columns.length);
}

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
      const environmentOf = (own: readonly number[]) => {
        const others = found[0]!.columns === own ? (found[1]?.columns ?? []) : found[0]!.columns;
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
        correspondences: found.map(({ reflexes, columns }) => ({
          reflexes: table.daughters.map(({ reading }, at) =>
            reflexes[at] === ABSENT
              ? null
              : reflexes[at] === GAP
                ? ""
                : spelledForm([segments[reflexes[at]!]!], reading)[0]!,
          ),
          places: columns.length,
          environment: environmentOf(columns),
          examples: [...new Set(columns.map((column) => setOf[column]!))].slice(0, EXAMPLES),
        })),
      };
    });
}
