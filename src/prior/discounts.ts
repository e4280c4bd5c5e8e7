import type { FeatureSpec } from "../phonology/features.ts";
import { printMatrix } from "../rules/feature-matrix.ts";
import type { Rule } from "../rules/rule.ts";
import type { PartPrices } from "./anatomy.ts";
import { anatomyOf, bitsCovered } from "./anatomy.ts";
import type { Prior } from "./prior.ts";

/** However familiar a law is, the words must still pay this share of its price. */
const LEAST_SHARE = 0.5;

/** Prices under a prior: a law, or a class, is written in the shorter of two ways, from scratch or by name. */
export class Discounts {
  private readonly classBits: ReadonlyMap<string, number>;

  constructor(private readonly prior: Prior) {
    this.classBits = new Map(prior.classes.map(({ matrix, bits }) => [matrix, bits]));
  }

  /** `bits` is what the class costs from scratch. */
  ofClass(features: FeatureSpec, bits: number): number {
    return Math.min(bits, this.classBits.get(printMatrix(features)) ?? bits);
  }

  /** `bits` is what the law costs from scratch. It may use one fragment. */
  ofRule(rule: Rule, bits: number, prices: PartPrices): number {
    const anatomy = anatomyOf(rule, prices);
    const savings = this.prior.fragments.map(
      (fragment) => (bitsCovered(fragment, anatomy) ?? 0) - fragment.bits,
    );
    return Math.max(bits - Math.max(0, ...savings), LEAST_SHARE * bits);
  }
}
