import type { Pair } from "../formats/pair.ts";
import type { Reading } from "../formats/reading.ts";
import type { Rule } from "../rules/rule.ts";
import { type Comparison, comparisonOf } from "./comparison.ts";
import { type Correspondence, correspondencesIn } from "./correspondences.ts";
import { Derivations } from "./derivations.ts";
import { type Evidence, evidenceIn } from "./evidence.ts";
import { type Order, ordersIn } from "./ordering.ts";

/** The evidence, with the parts of it that take too long to work out after every search. */
export interface FullEvidence extends Evidence {
  readonly orders: readonly Order[];
  readonly correspondences: readonly Correspondence[];
  /** Present where an earlier cascade was given. */
  readonly comparison?: Comparison;
}

export function fullEvidenceFor(
  rules: readonly Rule[],
  pairs: readonly Pair[],
  reading: Reading,
  earlier?: readonly Rule[],
): FullEvidence {
  const derivations = new Derivations(rules, pairs, reading);
  const evidence = evidenceIn(derivations);
  return {
    ...evidence,
    orders: ordersIn(derivations, evidence),
    correspondences: correspondencesIn(derivations, evidence),
    comparison: earlier && comparisonOf(new Derivations(earlier, pairs, reading), derivations),
  };
}
