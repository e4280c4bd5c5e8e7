import type { Pair } from "../formats/pair.ts";
import type { Reading } from "../formats/reading.ts";
import type { Rule } from "../rules/rule.ts";
import { type Comparison, comparisonOf } from "./comparison.ts";
import { type Correspondence, correspondencesIn } from "./correspondences.ts";
import { Derivations } from "./derivations.ts";
import { type Evidence, evidenceIn, scoreIn } from "./evidence.ts";
import { type Order, ordersIn } from "./ordering.ts";
import { placesOf } from "./places.ts";
import { withRivals } from "./rivals.ts";

export function evidenceFor(rules: readonly Rule[], pairs: readonly Pair[], reading: Reading): Evidence {
  const derivations = new Derivations(rules, pairs, reading);
  return withRivals(derivations, evidenceIn(derivations));
}

/** The evidence, with the parts of it that take too long to work out after every search. */
export interface FullEvidence extends Evidence {
  readonly orders: readonly Order[];
  readonly correspondences: readonly Correspondence[];
  /** Present where an earlier cascade was given. */
  readonly comparison?: Comparison;
}

export interface Weighing {
  readonly earlier?: readonly Rule[];
  /** Told the score as soon as it is known, before the evidence is weighed. */
  readonly onScore?: (score: {
    readonly reward: number;
    readonly accuracy: number;
    readonly laws: number;
  }) => void;
  /** Told how many laws have had their order tested. */
  readonly onProgress?: (done: number, laws: number) => void;
}

export function fullEvidenceFor(
  rules: readonly Rule[],
  pairs: readonly Pair[],
  reading: Reading,
  { earlier, onScore, onProgress }: Weighing = {},
): FullEvidence {
  const derivations = new Derivations(rules, pairs, reading);
  onScore?.({ ...scoreIn(derivations), laws: rules.length });
  const places = pairs.map((_, word) => placesOf(derivations, word));
  const evidence = withRivals(derivations, evidenceIn(derivations, places));
  return {
    ...evidence,
    orders: ordersIn(derivations, evidence, onProgress),
    correspondences: correspondencesIn(derivations, places, evidence),
    comparison: earlier && comparisonOf(new Derivations(earlier, pairs, reading), derivations),
  };
}
