import { distance } from "fastest-levenshtein";
import { derive } from "../derivation/derivation.ts";
import type { Coded } from "../phonology/inventory.ts";
import type { CompiledRule } from "../rules/engine.ts";
import type { Derivations } from "./derivations.ts";
import type { Evidence } from "./evidence.ts";
import { isCognate } from "./evidence.ts";
import { plainest } from "./support.ts";

/**
 * In `shifting` each law does as much in either order, but to other sounds or with another result. In `layer` the
 * laws need not meet: a layer of loans missed the first and underwent the second.
 */
export type Relation = "feeding" | "bleeding" | "counterfeeding" | "counterbleeding" | "shifting" | "layer";

/**
 * `forced`: more cognates lose than gain by the reverse order. `replaceable`: they do where the two
 * stand, but moving one of them further loses no word. `disputed`: as many or more gain by it.
 */
export type Firmness = "forced" | "replaceable" | "disputed";

/** Two laws whose order matters, and is not already given by a chain of such orders. */
export interface Order {
  readonly first: number;
  readonly second: number;
  readonly standing: Firmness;
  /** The cognates that come out nearer their reflex in this order, and those that do in the reverse. */
  readonly inFavour: readonly number[];
  readonly against: readonly number[];
  /** The word that shows the standing most plainly. */
  readonly witness: number;
  /** How the two laws meet in the witness. */
  readonly relation: Relation;
  /** The layer of loans that alone shows the order. */
  readonly stratum?: string;
  /** What the reverse order makes of the witness. */
  readonly reversed: string;
}

type Link = Omit<Order, "standing">;

/** How many places are tried for each of two laws, in search of an order that does as well. The nearest come first. */
const PLACES_TRIED = 12;
const TRIED_EVERYWHERE = 60;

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
    if (first < row.entry) continue;
    const met = derive(ahead, row.forms[first]!);
    const [kept, swapped] = [b.apply(a.apply(met)), a.apply(b.apply(met))];
    if (kept === swapped) continue;
    const outputOf = (form: Coded) => derivations.outputFrom(row, second + 1, derive(behind, form));
    const output = outputOf(swapped);
    const loss = derivations.lossFrom(row, output) - derivations.lossFrom(row, outputOf(kept));
    if (loss !== 0) (loss > 0 ? inFavour : against).push(word);
    tried.set(word, { met, output });
  }
  const witness = plainest(derivations, inFavour.length > against.length ? inFavour : against);
  if (witness === undefined) return undefined;
  const { met, output } = tried.get(witness)!;
  const relation = relationIn(met, a, b);
  return { first, second, inFavour, against, witness, relation, reversed: derivations.spelled(output) };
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
  for (let at = first; at >= Math.max(0, first - PLACES_TRIED); at--)
    yield split((law) => law < at || raised.has(law));
  for (let at = second; at < Math.min(count, second + PLACES_TRIED); at++)
    yield split((law) => law <= at && !lowered.has(law));
}

function standingOf(
  order: Link,
  all: readonly Link[],
  derivations: Derivations,
  cognates: number[],
): Firmness {
  if (order.inFavour.length <= order.against.length) return "disputed";
  const { laws, rows } = derivations;
  const others = all.filter((other) => other !== order);
  for (const cascade of reversals(order, others, laws.length)) {
    const start = cascade.findIndex((law, at) => law !== at);
    const end = cascade.findLastIndex((law, at) => law !== at) + 1;
    const moved = cascade.slice(start, end);
    const suffers = (word: number) => {
      const row = rows[word]!;
      const met = moved.flatMap((law) => (law < row.entry ? [] : laws[law]!));
      return derivations.lossFrom(row, derivations.outputFrom(row, end, derive(met, row.forms[start]!))) > 0;
    };
    if (!order.inFavour.some(suffers) && !cognates.some(suffers)) return "replaceable";
  }
  return "forced";
}

/** For each law, the earlier ones with which it does not commute where one of the two applies, and in which words. */
function conflictsIn({ laws, rows }: Derivations, cognates: readonly number[]): Map<number, Set<number>>[] {
  const conflicts = laws.map(() => new Map<number, Set<number>>());
  for (const word of cognates) {
    const { forms, applied } = rows[word]!;
    // Moved, a law may change a word that it now leaves alone. In a long cascade that takes too long to try.
    const chances =
      laws.length > TRIED_EVERYWHERE
        ? applied.map((law) => ({ law, form: forms[law]! }))
        : [...new Set(forms)].flatMap((form) => laws.map((_, law) => ({ law, form })));
    for (const { law, form } of chances) {
      const changed = laws[law]!.apply(form);
      for (let other = 0; changed !== form && other < laws.length; other++) {
        const [before, after] = [laws[other]!.apply(form), laws[other]!.apply(changed)];
        if (other === law || after === (before === form ? changed : laws[law]!.apply(before))) continue;
        const [earlier, first] = [conflicts[Math.max(law, other)]!, Math.min(law, other)];
        earlier.set(first, (earlier.get(first) ?? new Set<number>()).add(word));
      }
    }
  }
  return conflicts;
}

/**
 * The orders that matter. Moving one law past a distant one also moves it past those between, so near pairs
 * are settled first, and a pair is then reversed in a way that keeps every order already found.
 */
export function ordersIn(
  derivations: Derivations,
  evidence: Evidence,
  onProgress?: (done: number, laws: number) => void,
): Order[] {
  const { laws, rows } = derivations;
  const cognates = [...rows.keys()].filter((word) => isCognate(evidence.words[word]!));
  onProgress?.(0, laws.length);
  const conflicts = conflictsIn(derivations, cognates);
  const earlier = laws.map(() => new Set<number>());
  const links: Link[] = [];
  for (const [second, needed] of earlier.entries()) {
    for (const [first, words] of [...conflicts[second]!].sort(([a], [b]) => b - a)) {
      if (needed.has(first)) continue;
      // That one law must follow another in order to undo it says nothing of history.
      const undone = evidence.laws[second]!.undoes.find(({ law }) => law === first)?.words ?? [];
      const order = trial(
        derivations,
        [first, second],
        needed,
        [...words].filter((word) => !undone.includes(word)),
      );
      if (!order) continue;
      links.push(order);
      for (const law of [first, ...earlier[first]!]) needed.add(law);
    }
    onProgress?.(second + 1, laws.length);
  }
  links.sort((a, b) => a.first - b.first || a.second - b.second);
  return links.map((link) => ({ ...link, standing: standingOf(link, links, derivations, cognates) }));
}
