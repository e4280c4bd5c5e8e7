import type { Derivation } from "../derivation/derivation.ts";
import { blame, type Footprint, spanBefore, trailOf } from "../derivation/trail.ts";
import { tally } from "../grouping.ts";
import type { Residual } from "../objective/residual.ts";
import { isVowel } from "../phonology/features.ts";
import type { Coded } from "../phonology/inventory.ts";
import { stressMarkOf } from "../phonology/stress.ts";
import { evenSample, weightedOrder } from "../random.ts";
import type { DraftRequest } from "../search/move.ts";
import { DRAFTING } from "../tuning.ts";
import type { Difference } from "./differences.ts";

/** A place that must change, followed back through the laws. */
export interface Witness {
  readonly difference: Difference;
  readonly trail: readonly Footprint[];
}

const SAMPLE = 12;

const EDGE = "\uffff";

/** The trails of places that look like those that must change, but stand in these words and must not. */
function counterTrails(examples: readonly number[], witnesses: readonly Witness[], derivation: Derivation) {
  const looks = witnesses.flatMap(({ difference: { word, start, end } }) => {
    const [padded, length] = [EDGE + word + EDGE, end - start];
    const look = (before: number, after: number) => ({
      text: padded.slice(start + 1 - before, end + 1 + after),
      before,
      length,
    });
    return length === 0 ? [look(1, 1)] : [look(0, 1), look(1, 0)];
  });
  const distinct = [...new Map(looks.map((look) => [look.before + look.text, look])).values()];
  const spans = evenSample(examples, 400).flatMap((example) => {
    const word = derivation.outputs[example]!;
    const padded = EDGE + word + EDGE;
    const look = distinct.find(({ text }) => padded.includes(text));
    const start = look ? padded.indexOf(look.text) + look.before - 1 : -1;
    return look ? { example, span: { word, start, end: start + look.length } } : [];
  });
  return evenSample(spans, SAMPLE).map(({ example, span }) => trailOf(derivation, example, span));
}

const othersThan = (wanting: ReadonlySet<number>, { outputs }: Derivation) =>
  evenSample([...outputs.keys()], 400).filter((example) => !wanting.has(example));

/** Some differences of each name. */
export function witnessesAmong(differences: readonly Difference[], derivation: Derivation): Witness[] {
  const names = [...new Set(differences.map(({ name }) => name))];
  return names
    .flatMap((name) =>
      evenSample(
        differences.filter((each) => each.name === name),
        Math.ceil(SAMPLE / names.length),
      ),
    )
    .map((difference) => ({ difference, trail: trailOf(derivation, difference.example, difference) }));
}

/** The laws before which a new one might stand: those that changed its sounds or their neighbours. */
function suspects(votes: ReadonlyMap<number, number>, seed: number): number[] {
  const laws = [...votes].filter(([, share]) => share >= 0.1);
  return weightedOrder(laws, ([, share]) => share ** 3, seed).map(([law]) => law);
}

/** A witness's word before a law, with its place already as the reflex has it. */
function mendedBefore(law: number, { difference, trail }: Witness, { inventory }: Derivation): Coded {
  const { word, start, end } = spanBefore(law, trail, difference);
  const stress = inventory.decode(word.slice(start, end)).map(stressMarkOf).find(Boolean) ?? "";
  const bearer = difference.to.findIndex((segment) => isVowel(segment) && !stressMarkOf(segment));
  const written = difference.to.map((segment, at) => (at === bearer ? stress + segment : segment));
  return word.slice(0, start) + inventory.encode(written) + word.slice(end);
}

/** For each position, how many witnesses would be the better for the change there. Later laws may spoil it. */
function mendsByPosition(witnesses: readonly Witness[], residual: Residual): Int32Array {
  const { derivation } = residual;
  const end = derivation.rules.length;
  const mends = new Int32Array(end + 1);
  for (const witness of witnesses) {
    const { example } = witness.difference;
    let at = 0;
    for (const last of [...derivation.histories[example]!, end]) {
      const form = mendedBefore(last, witness, derivation);
      while (at <= last) {
        const next = derivation.nextLaw(form, at, last);
        const isBetter = residual.faults(example, derivation.finish(form, next)) < residual.faults(example);
        for (; at <= next; at++) if (isBetter) mends[at]!++;
      }
    }
  }
  return mends;
}

/** For each law, how far it hid the witnesses' environment or merged other sounds with theirs. */
export const blameFor = (
  witnesses: readonly Witness[],
  wanting: ReadonlySet<number>,
  derivation: Derivation,
) =>
  blame(
    witnesses.map(({ trail }) => trail),
    blame(counterTrails(othersThan(wanting, derivation), witnesses, derivation)),
  );

/** A position is tried if the change does this share of the good there that it does at the best. */
const VIABLE = 0.7;

/**
 * Where to try a new law, of the positions where later laws would not spoil it: the first, where it sees most of the
 * protoform; the last; and before laws that hid its environment or merged other sounds with its own. On a repair,
 * the words that the verifier found broken point to positions that were not tried.
 */
export function positionsFor(
  witnesses: readonly Witness[],
  wanting: ReadonlySet<number>,
  { appendOnly, counterexample, seed }: DraftRequest,
  residual: Residual,
): number[] {
  const { derivation } = residual;
  const end = derivation.rules.length;
  if (appendOnly || end === 0) return counterexample ? [] : [end];
  const mends = mendsByPosition(witnesses, residual);
  const least = VIABLE * Math.max(...mends);
  const viable = [...mends.keys()].filter((at) => mends[at]! >= least);
  const votes = blameFor(witnesses, wanting, derivation);
  const likely = suspects(votes, seed).filter((at) => viable.includes(at));
  const first = [...new Set([viable.at(-1)!, ...(votes.size > 0 ? [viable[0]!] : []), ...likely])].slice(
    0,
    DRAFTING.positions + 1,
  );
  if (!counterexample) return first;
  const pointed = suspects(blame(counterTrails(counterexample.broken, witnesses, derivation)), seed);
  const untried = [...new Set([...pointed, ...likely])].filter(
    (at) => viable.includes(at) && !first.includes(at),
  );
  return untried.slice(0, DRAFTING.positions);
}

/**
 * In a chain shift, the witnesses must change before the law that now takes them, or that merges other sounds with
 * theirs, and their result must escape a later law. Gives those two, if most witnesses have the same.
 */
export function chainOf(
  witnesses: readonly Witness[],
  wanting: ReadonlySet<number>,
  derivation: Derivation,
): { taker: number; spoiler: number } | undefined {
  // A gap is made what it is by its neighbours.
  const reach = Number(witnesses.every(({ difference: { start, end } }) => start === end));
  const sourceOf = (trail: readonly Footprint[]) => trail.findLast(({ distance }) => distance <= reach)?.law;
  const others = counterTrails(othersThan(wanting, derivation), witnesses, derivation);
  const [merger] = [...tally(others.flatMap((trail) => sourceOf(trail) ?? []))]
    .flatMap(([law, count]) => (count > 1 ? law : []))
    .sort((a, b) => a - b);
  const chains = witnesses.flatMap((witness) => {
    const taker = sourceOf(witness.trail) ?? merger;
    if (taker === undefined) return [];
    const form = mendedBefore(taker, witness, derivation);
    const own = derivation.histories[witness.difference.example]!;
    let [now, at] = [form, derivation.nextLaw(form, taker)];
    for (; own.includes(at); at = derivation.nextLaw(now, at + 1)) now = derivation.finish(now, at, at + 1);
    return at < derivation.rules.length ? [`${taker} ${at}`] : [];
  });
  const [chain, count = 0] = [...tally(chains)].sort((a, b) => b[1] - a[1])[0] ?? [];
  const [taker, spoiler] = chain?.split(" ").map(Number) ?? [];
  return 2 * count > witnesses.length ? { taker: taker!, spoiler: spoiler! } : undefined;
}
