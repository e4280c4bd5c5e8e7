import type { Pair } from "../formats/pair.ts";
import type { Reading } from "../formats/reading.ts";
import type { Rule } from "../rules/rule.ts";
import type { Stratum } from "../rules/stratum.ts";
import { type Correspondence, correspondencesIn } from "./correspondences.ts";
import { evidenceIn } from "./evidence.ts";
import { placesIn } from "./morphology.ts";
import { changesIn, type MadeChange } from "./shared-changes.ts";
import { derivationsByLayer } from "./strata.ts";

/** What is compared of one daughter with its sisters. */
export interface Daughter {
  readonly name: string;
  readonly rules: readonly string[];
  readonly reward: number;
  readonly accuracy: number;
  /** How many words it has from the ancestor. */
  readonly pairs: number;
  readonly changes: readonly MadeChange[];
  readonly correspondences: readonly Correspondence[];
}

export function daughterFor(
  name: string,
  laws: readonly Rule[],
  pairs: readonly Pair[],
  reading: Reading,
  strata?: readonly Stratum[],
): Daughter {
  const derivations = derivationsByLayer(laws, pairs, reading, strata);
  const places = placesIn(derivations);
  const evidence = evidenceIn(derivations, places);
  const { rules, reward, accuracy } = evidence;
  return {
    name,
    rules,
    reward,
    accuracy,
    pairs: pairs.length,
    changes: changesIn(derivations, evidence),
    correspondences: correspondencesIn(derivations, places, evidence),
  };
}
