import type { Derivation } from "../derivation/derivation.ts";
import type { Catalogue } from "../learning/catalogue.ts";
import type { Law } from "../search/hypothesis.ts";
import type { Difference } from "./differences.ts";

/** A hypothesis about sounds, as goals are set for it and laws are drafted. */
export interface Ground {
  readonly laws: readonly Law[];
  readonly derivation: Derivation;
  /** What is left, by name. */
  readonly differences: ReadonlyMap<string, readonly Difference[]>;
  readonly catalogue: Catalogue;
  /** How much error one bit of a law must take away in order to pay. */
  readonly bit: number;
  /** How much more than its loss a site that goes wrong counts against a draft. */
  readonly caution: number;
  readonly maxRules?: number;
}
