import { Weights } from "./choice.ts";
import fitted from "./default-prior.json" with { type: "json" };
import type { Grammar } from "./grammar.ts";
import type { Prior, WeightTable } from "./prior.ts";

export const DEFAULT_PRIOR = fitted as unknown as Prior;

const DEFAULT = new Weights([DEFAULT_PRIOR.weights]);
const known = new WeakMap<WeightTable, Weights>();

/** Verner's own weights, with the user's added to them or in their place. */
export function weightsFor({ prior }: Pick<Grammar, "prior">): Weights {
  if (!prior) return DEFAULT;
  if (!known.has(prior.weights))
    known.set(
      prior.weights,
      new Weights(prior.alone ? [prior.weights] : [DEFAULT_PRIOR.weights, prior.weights]),
    );
  return known.get(prior.weights)!;
}
