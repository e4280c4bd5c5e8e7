import { evidenceIn } from "../../src/evidence/evidence.ts";
import { layerOrdersIn } from "../../src/evidence/layer-orders.ts";
import { type Order, ordersIn } from "../../src/evidence/ordering.ts";
import { derivationsByLayer } from "../../src/evidence/strata.ts";
import { rulesOf } from "../../src/search/hypothesis.ts";
import type { Trace } from "../reading/trace.ts";
import { baseOf, type Candidate, cascadeOf, editsOf, isNode } from "./cascade.ts";
import type { Words } from "./words.ts";

const known = new WeakMap<Candidate, readonly Order[]>();

/** The orders that matter among a candidate's laws, as `check` finds them. */
export function ordersAt(words: Words, candidate: Candidate): readonly Order[] {
  if (!known.has(candidate)) {
    const derivations = derivationsByLayer(
      rulesOf(words.hypothesisOf(candidate)),
      words.pairs(candidate),
      words.reading,
      words.strata(candidate),
    );
    const evidence = evidenceIn(derivations);
    const orders = ordersIn(derivations, evidence);
    known.set(candidate, [...orders, ...layerOrdersIn(derivations, evidence, orders)]);
  }
  return known.get(candidate)!;
}

/**
 * The laws that a candidate wrote or moved, by their places in a cascade. That is the result's if they are
 * all in it, since a law's place is often forced by one that was found later.
 */
export function placesOfLaws(trace: Trace, candidate: Candidate): { cascade: Candidate; laws: number[] } {
  const base = baseOf(candidate);
  const before = base ? cascadeOf(base).laws : [];
  const moved = editsOf(candidate).flatMap((edit) => (edit.kind === "move" ? before[edit.at]! : []));
  const own = cascadeOf(candidate).laws.filter((law) => !before.includes(law) || moved.includes(law));
  const winning = isNode(candidate) && trace.winningPath.has(candidate);
  const cascade =
    winning && own.every((law) => cascadeOf(trace.best).laws.includes(law)) ? trace.best : candidate;
  return { cascade, laws: own.map((law) => cascadeOf(cascade).laws.indexOf(law)) };
}

export const ORDER_NOTES: Record<Order["standing"], string> = {
  forced: "",
  replaceable: "moving one of the two further loses no word",
  disputed: "the reverse fits as many words or more",
};
