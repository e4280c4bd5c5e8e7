import { distance } from "fastest-levenshtein";
import type { Coded } from "../phonology/inventory.ts";
import type { CompiledRule } from "../rules/engine.ts";
import type { Derivations } from "./derivations.ts";
import type { Evidence } from "./evidence.ts";
import { plainest } from "./support.ts";

/** In `shifting` each law does as much in either order, but to other sounds or with another result. */
export type Relation = "feeding" | "bleeding" | "counterfeeding" | "counterbleeding" | "shifting";

/**
 * `forced`: more cognates lose than gain by the reverse order. `replaceable`: they do where the two
 * stand, but moving one of them further loses no word. `disputed`: as many or more gain by it.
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

type Link = Omit<Order, "standing">;

const through = (laws: readonly CompiledRule[], form: Coded) =>
  laws.reduce((now, law) => law.apply(now), form);

function relationIn(form: Coded, first: CompiledRule, second: CompiledRule): Relation {
  const work = (law: CompiledRule, input: Coded) => distance(input, law.apply(input));
  const given = work(second, first.apply(form)) - work(second, form);
  if (given !== 0) return given > 0 ? "feeding" : "bleeding";
  const withheld = work(first, second.apply(form)) - work(first, form);
  if (withheld !== 0) return withheld > 0 ? "counterfeeding" : "counterbleeding";
  return "shifting";
}

/** Brings two laws side by side, after those between them that the second needs, and tries both orders. */
function trial(
  derivations: Derivations,
  [first, second]: readonly [number, number],
  needed: ReadonlySet<number>,
  words: readonly number[],
): Link | undefined {
  const { laws, rows } = derivations;
  const [a, b] = [laws[first]!, laws[second]!];
  const between = laws.slice(first + 1, second);
  const ahead = between.filter((_, at) => needed.has(first + 1 + at));
  const behind = between.filter((_, at) => !needed.has(first + 1 + at));
  const tried = new Map<number, { met: Coded; output: Coded }>();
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
    tried.set(word, { met, output });
  }
  const witness = plainest(derivations, inFavour.length > against.length ? inFavour : against);
  if (witness === undefined) return undefined;
  const { met, output } = tried.get(witness)!;
  const relation = relationIn(met, a, b);
  return { first, second, inFavour, against, witness, relation, reversed: derivations.spaced(output) };
}

/** The cascades in which `second` moves up past `first`, or `first` down past `second`, to any place. */
function* reversals({ first, second }: Link, others: readonly Link[], count: number) {
  const all = [...Array(count).keys()];
  const [raised, lowered] = [new Set([second]), new Set([first])];
  // The links are sorted by their first law, so one pass each way takes in whole chains.
  for (const link of others.toReversed()) if (raised.has(link.second)) raised.add(link.first);
  for (const link of others) if (lowered.has(link.first)) lowered.add(link.second);
  const split = (ahead: (law: number) => boolean) => [
    ...all.filter(ahead),
    ...all.filter((law) => !ahead(law)),
  ];
  for (let at = first; at >= 0; at--) yield split((law) => law < at || raised.has(law));
  for (let at = second; at < count; at++) yield split((law) => law <= at && !lowered.has(law));
}

function standingOf(
  order: Link,
  all: readonly Link[],
  derivations: Derivations,
  cognates: number[],
): Standing {
  if (order.inFavour.length <= order.against.length) return "disputed";
  const { laws, rows } = derivations;
  const others = all.filter((other) => other !== order);
  for (const cascade of reversals(order, others, laws.length)) {
    const moved = cascade.map((law) => laws[law]!);
    const suffers = (word: number) =>
      derivations.lossFrom(rows[word]!, derivations.shown(through(moved, rows[word]!.forms[0]!))) > 0;
    if (!order.inFavour.some(suffers) && !cognates.some(suffers)) return "replaceable";
  }
  return "forced";
}

/**
 * The orders that matter. Moving one law past a distant one also moves it past those between, so near pairs
 * are settled first, and a pair is then reversed in a way that keeps every order already found.
 */
export function ordersIn(derivations: Derivations, { words }: Evidence): Order[] {
  const { laws, rows } = derivations;
  const stages = rows.map(({ forms }) => [...new Set(forms)]);
  const cognates = [...rows.keys()].filter((word) => words[word]!.exception?.kind !== "not-cognate");
  // Moved, a law may change a word that it now leaves alone.
  const inReach = laws.map((law) =>
    cognates.filter((word) => stages[word]!.some((form) => law.apply(form) !== form)),
  );
  const earlier = laws.map(() => new Set<number>());
  const links: Link[] = [];
  for (const [second, needed] of earlier.entries())
    for (let first = second - 1; first >= 0; first--) {
      if (needed.has(first)) continue;
      const touched = [...new Set([...inReach[first]!, ...inReach[second]!])].sort((a, b) => a - b);
      const order = trial(derivations, [first, second], needed, touched);
      if (!order) continue;
      links.push(order);
      for (const law of [first, ...earlier[first]!]) needed.add(law);
    }
  links.sort((a, b) => a.first - b.first || a.second - b.second);
  return links.map((link) => ({ ...link, standing: standingOf(link, links, derivations, cognates) }));
}
