import { distance } from "fastest-levenshtein";
import type { Pair } from "../../formats/pair.ts";
import { type Reading, shownForm } from "../../formats/reading.ts";
import { BARE, learnedGrading } from "../../objective/grading.ts";
import { Targets } from "../../objective/targets.ts";
import { type AlignmentCosts, learnAlignmentCosts } from "../../phonology/alignment.ts";
import { type Coded, Inventory } from "../../phonology/inventory.ts";
import { withoutStress } from "../../phonology/stress.ts";
import { type Segment, spaced } from "../../phonology/word.ts";

/** A word list as the search works on it. */
export interface Corpus {
  readonly inventory: Inventory;
  /** Of each row's spellings, the one that is nearest to its reflex. */
  readonly inputs: readonly Coded[];
  readonly targets: Targets;
  readonly costs: AlignmentCosts;
  /** The segments of the protoforms, and of the whole list. */
  readonly ancestral: readonly Segment[];
  readonly segments: readonly Segment[];
  /** How many segments the reflexes have, repeats aside. */
  readonly size: number;
}

/** The mean edit distance for each segment of a reflex. */
function driftOf(pairs: readonly Pair[]): number {
  const inventory = new Inventory();
  const coded = (word: readonly Segment[]) => inventory.encode(word.map(withoutStress));
  const drifts = pairs.map(
    ({ protoform, reflex }) => distance(coded(protoform), coded(reflex)) / (reflex.length || 1),
  );
  return drifts.reduce((sum, drift) => sum + drift, 0) / (pairs.length || 1);
}

/** Unless it is `graded`, every row and every edit counts alike, as in the paper. */
export function corpusOf(pairs: readonly Pair[], reading: Reading, graded: boolean): Corpus {
  const inventory = new Inventory();
  const rows = pairs.map(({ protoform, reflex }) => `${spaced(protoform)}>${spaced(reflex)}`);
  const last = new Map(rows.map((row, example) => [row, example]));
  // A row that is repeated is no further evidence.
  const weights = rows.map((row, example) => Number(!graded || last.get(row) === example));
  const costs = learnAlignmentCosts(pairs.map(({ protoform, reflex }) => [protoform, reflex]));
  const targets = new Targets(
    inventory,
    pairs.map(({ reflex, otherReflexes = [] }) => [reflex, ...otherReflexes]),
    {
      shown: (segment) => shownForm([segment], reading)[0],
      grading: graded ? learnedGrading(costs, driftOf(pairs)) : BARE,
      weights,
    },
  );
  const spellings = pairs.map(({ protoform, otherProtoforms = [] }) => [protoform, ...otherProtoforms]);
  const inputs = spellings.map((words, example) =>
    words
      .map((word) => inventory.encode(word))
      .reduce((a, b) => (targets.gap(example, b) < targets.gap(example, a) ? b : a)),
  );
  return {
    inventory,
    inputs,
    targets,
    costs,
    ancestral: [...new Set(spellings.flat(2))].sort(),
    segments: [...inventory.segments],
    size: pairs.reduce((sum, { reflex }, example) => sum + reflex.length * weights[example]!, 0),
  };
}
