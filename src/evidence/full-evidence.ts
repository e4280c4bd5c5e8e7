import type { Pair } from "../formats/pair.ts";
import type { Reading } from "../formats/reading.ts";
import type { Rule } from "../rules/rule.ts";
import type { Stratum } from "../rules/stratum.ts";
import { agreementWith, type Searched, withAgreement } from "./agreement.ts";
import { type Comparison, comparisonOf } from "./comparison.ts";
import { type Correspondence, correspondencesIn } from "./correspondences.ts";
import { type Evidence, evidenceIn, type LawEvidence, scoreIn } from "./evidence.ts";
import { layerOrdersIn } from "./layer-orders.ts";
import { placesIn } from "./morphology.ts";
import { type Order, ordersIn } from "./ordering.ts";
import { withRivals } from "./rivals.ts";
import { derivationsByLayer } from "./strata.ts";

export function evidenceFor(
  rules: readonly Rule[],
  pairs: readonly Pair[],
  reading: Reading,
  searched?: Searched,
  strata?: readonly Stratum[],
): Evidence {
  const derivations = derivationsByLayer(rules, pairs, reading, strata);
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
  readonly earlierStrata?: readonly Stratum[];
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
  { earlier, earlierStrata, graded = [], onScore, onProgress }: Weighing = {},
  strata?: readonly Stratum[],
): FullEvidence {
  const derivations = derivationsByLayer(rules, pairs, reading, strata);
  onScore?.({ ...scoreIn(derivations), laws: rules.length });
  const places = placesIn(derivations);
  const weighed = withRivals(derivations, evidenceIn(derivations, places));
  const evidence = withAgreement(
    weighed,
    weighed.rules.map((rule) => graded.find((law) => law.rule === rule)?.chains),
  );
  const orders = ordersIn(derivations, evidence, onProgress);
  return {
    ...evidence,
    orders: [...orders, ...layerOrdersIn(derivations, evidence, orders)],
    correspondences: correspondencesIn(derivations, places, evidence),
    comparison:
      earlier && comparisonOf(derivationsByLayer(earlier, pairs, reading, earlierStrata), derivations),
  };
}
