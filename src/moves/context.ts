import { type Derivation, hashOf } from "../derivation/derivation.ts";
import type { Json } from "../json.ts";
import type { Catalogue } from "../learning/catalogue.ts";
import type { Shown } from "../objective/aligner.ts";
import type { Residual } from "../objective/residual.ts";
import type { Goal } from "../search/goal.ts";
import type { Edit, Law } from "../search/hypothesis.ts";
import type { DraftRequest, Move } from "../search/move.ts";
import type { Difference } from "./differences.ts";

/** A cascade as the moves on laws see it. */
export interface MoveContext {
  readonly laws: readonly Law[];
  readonly residual: Residual;
  /** What still differs from the reflexes, by name. */
  readonly differences: ReadonlyMap<string, readonly Difference[]>;
  readonly catalogue: Catalogue;
  readonly shown: Shown;
  /** What one bit of a law costs, in the unit of the residual. */
  readonly bit: number;
  /** Whether every edit counts alike and any law that gains is wanted, as in the paper's reward. */
  readonly bare: boolean;
  readonly maxRules?: number;
}

/** A `Move` before it is bound to a problem. */
export interface LawMove<Detail extends Json = Json> extends Pick<Move, "name" | "description"> {
  goals(context: MoveContext): readonly Goal[];
  draft(detail: Detail, request: DraftRequest, context: MoveContext): readonly Drafted[];
}

export interface Drafted {
  readonly edits: Edit[];
  /** By how much it lowers the cost. */
  readonly worth: number;
}

/** A cascade with some of its laws taken out, and what that alone gains: less than 0 for laws that pay. */
export function without(removed: readonly number[], { laws, residual, catalogue, bit }: MoveContext) {
  const rest = residual.under(residual.derivation.rules.filter((_, law) => !removed.includes(law)));
  const bits = removed.reduce((sum, law) => sum + catalogue.prices.ofLaw(laws[law]!), 0);
  return { rest, worth: residual.bits - rest.bits + bit * bits };
}

const hashes = new WeakMap<Derivation, Uint32Array>();

/**
 * A digest that changes about as often as a word among these gets another output. A goal that failed is worth
 * another try when many of its words have changed, and not each time that one has.
 */
export function sketchOf(words: readonly number[], { residual: { derivation } }: MoveContext): string {
  const least = [-1, -1];
  const known = hashes.get(derivation) ?? new Uint32Array(derivation.outputs.length);
  hashes.set(derivation, known);
  for (const word of words) {
    known[word] ||= hashOf(word, derivation.outputs[word]!, derivation.inventory);
    const hash = known[word]!;
    if (least[hash & 1]! < 0 || hash < least[hash & 1]!) least[hash & 1] = hash;
  }
  return least.join();
}
