import type { Pair } from "../formats/pair.ts";
import type { Reading } from "../formats/reading.ts";
import type { TreeNode } from "../problems/family/ancestry.ts";
import type { Rule } from "../rules/rule.ts";
import type { Stratum } from "../rules/stratum.ts";
import { type Correspondence, correspondencesIn } from "./correspondences.ts";
import { evidenceIn } from "./evidence.ts";
import { placesOf } from "./places.ts";
import { changesIn, type MadeChange, type SharedChange } from "./shared-changes.ts";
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

export interface Family {
  readonly ancestor: string;
  readonly daughters: readonly Daughter[];
  readonly shared: readonly SharedChange[];
  /** The family tree in Newick, and its nodes. A family of two daughters has none to find. */
  readonly tree?: string;
  readonly nodes?: readonly TreeNode[];
  /** The daughters that could not be read or searched, or whose search lacked a model or a tool. */
  readonly failed: readonly { readonly name: string; readonly error: string }[];
}

export function daughterFor(
  name: string,
  laws: readonly Rule[],
  pairs: readonly Pair[],
  reading: Reading,
  strata?: readonly Stratum[],
): Daughter {
  const derivations = derivationsByLayer(laws, pairs, reading, strata);
  const places = pairs.map((_, word) => placesOf(derivations, word));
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
