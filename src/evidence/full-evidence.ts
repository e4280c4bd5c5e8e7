import type { Pair } from "../formats/pair.ts";
import type { Reading } from "../formats/reading.ts";
import type { Rule } from "../rules/rule.ts";
import { agreementWith, type Searched, withAgreement } from "./agreement.ts";
import { type Comparison, comparisonOf } from "./comparison.ts";
import { type Correspondence, correspondencesIn } from "./correspondences.ts";
import { Derivations } from "./derivations.ts";
import { type Evidence, evidenceIn, type LawEvidence, scoreIn } from "./evidence.ts";
import { type Order, ordersIn } from "./ordering.ts";
import { placesOf } from "./places.ts";
import { withRivals } from "./rivals.ts";

export function evidenceFor(
  rules: readonly Rule[],
  pairs: readonly Pair[],
  reading: Reading,
  searched?: Searched,
): Evidence {
  const derivations = new Derivations(rules, pairs, reading);
  const evidence = withRivals(derivations, evidenceIn(derivations));
  return searched?.chains.length ? withAgreement(evidence, agreementWith(searched, derivations)) : evidence;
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
  /** The laws as the search that found them graded them. What its chains said of each still holds. */
  readonly graded?: readonly Pick<LawEvidence, "rule" | "chains">[];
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
  { earlier, graded = [], onScore, onProgress }: Weighing = {},
): FullEvidence {
  const derivations = new Derivations(rules, pairs, reading);
  onScore?.({ ...scoreIn(derivations), laws: rules.length });
  const places = pairs.map((_, word) => placesOf(derivations, word));
  const weighed = withRivals(derivations, evidenceIn(derivations, places));
  const evidence = withAgreement(
    weighed,
    weighed.rules.map((rule) => graded.find((law) => law.rule === rule)?.chains),
  );
  return {
    ...evidence,
    orders: ordersIn(derivations, evidence, onProgress),
    correspondences: correspondencesIn(derivations, places, evidence),
    comparison: earlier && comparisonOf(new Derivations(earlier, pairs, reading), derivations),
  };
}
