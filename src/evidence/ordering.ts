import { distance } from "fastest-levenshtein";
import type { Coded } from "../phonology/inventory.ts";
import type { CompiledRule } from "../rules/engine.ts";
import type { Derivations } from "./derivations.ts";
import type { Evidence } from "./evidence.ts";
import { plainest } from "./support.ts";

/** In `shifting` each law does as much in either order, but to other sounds or with another result. */
export type Relation = "feeding" | "bleeding" | "counterfeeding" | "counterbleeding" | "shifting";

/**
 * `forced`: more cognates lose than gain by the reverse order. `replaceable`: they do, unless other laws
 * between the two stay ahead and do the first one's work. `disputed`: as many or more gain by it.
 */
export type Standing = "forced" | "replaceable" | "disputed";

/** Two laws whose order matters, and is not already given by a chain of such orders. */
export interface Order {
  readonly first: number;
  readonly second: number;
  readonly standing: Standing;
  /** The cognates that come out nearer their reflex in this order, and those that do in the reverse. */
  readonly inFavour: readonly number[];
  readonly against: readonly number[];
  /** The word that shows the standing most plainly. */
  readonly witness: number;
  /** How the two laws meet in the witness. */
  readonly relation: Relation;
  /** What the reverse order makes of the witness. */
  readonly reversed: string;
}

function relationIn(form: Coded, first: CompiledRule, second: CompiledRule): Relation {
  const work = (law: CompiledRule, input: Coded) => distance(input, law.apply(input));
  const given = work(second, first.apply(form)) - work(second, form);
  if (given !== 0) return given > 0 ? "feeding" : "bleeding";
  const withheld = work(first, second.apply(form)) - work(first, form);
  if (withheld !== 0) return withheld > 0 ? "counterfeeding" : "counterbleeding";
  return "shifting";
}

/** Brings two laws side by side, with the laws between them split around the pair, and tries both orders. */
function trial(
  derivations: Derivations,
  [first, second]: readonly [number, number],
  goesAhead: (law: number) => boolean,
  words: readonly number[],
): Omit<Order, "standing"> | undefined {
  const { laws, rows } = derivations;
  const [a, b] = [laws[first]!, laws[second]!];
  const between = laws.slice(first + 1, second);
  const ahead = between.filter((_, at) => goesAhead(first + 1 + at));
  const behind = between.filter((_, at) => !goesAhead(first + 1 + at));
  const through = (stretch: CompiledRule[], form: Coded) =>
    stretch.reduce((now, law) => law.apply(now), form);
  const reversals = new Map<number, { met: Coded; output: Coded }>();
  const inFavour: number[] = [];
  const against: number[] = [];
  for (const word of words) {
    const row = rows[word]!;
    const met = through(ahead, row.forms[first]!);
    const [kept, swapped] = [b.apply(a.apply(met)), a.apply(b.apply(met))];
    if (kept === swapped) continue;
    const outputOf = (form: Coded) => derivations.outputFrom(row, second + 1, through(behind, form));
    const output = outputOf(swapped);
    const loss = derivations.lossFrom(row, output) - derivations.lossFrom(row, outputOf(kept));
    if (loss !== 0) (loss > 0 ? inFavour : against).push(word);
    reversals.set(word, { met, output });
  }
  const witness = plainest(derivations, inFavour.length > against.length ? inFavour : against);
  if (witness === undefined) return undefined;
  const { met, output } = reversals.get(witness)!;
  const relation = relationIn(met, a, b);
  return { first, second, inFavour, against, witness, relation, reversed: derivations.spaced(output) };
}

/**
 * The orders that matter. Moving one law past a distant one also moves it past those between, so near pairs
 * are settled first, and a pair is then reversed in a way that keeps every order already found.
 */
export function ordersIn(derivations: Derivations, { laws, words }: Evidence): Order[] {
  const changed = laws.map((law) =>
    law.changes.filter((word) => words[word]!.exception?.kind !== "not-cognate"),
  );
  const earlier = laws.map(() => new Set<number>());
  const orders: Order[] = [];
  for (const [second, needed] of earlier.entries())
    for (let first = second - 1; first >= 0; first--) {
      if (needed.has(first)) continue;
      const touched = [...new Set([...changed[first]!, ...changed[second]!])].sort((a, b) => a - b);
      const order = trial(derivations, [first, second], (law) => needed.has(law), touched);
      if (!order) continue;
      const holds = () =>
        trial(derivations, [first, second], (law) => !earlier[law]!.has(first), order.inFavour);
      const standing =
        order.inFavour.length <= order.against.length ? "disputed" : holds() ? "forced" : "replaceable";
      orders.push({ ...order, standing });
      for (const law of [first, ...earlier[first]!]) needed.add(law);
    }
  return orders.sort((a, b) => a.first - b.first || a.second - b.second);
}
