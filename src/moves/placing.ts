import type { Derivation } from "../derivation/derivation.ts";
import { blame, type Footprint, trailOf } from "../derivation/trail.ts";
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

/**
 * Where to try a new law: at the end, and before the laws that hid its environment or merged other sounds with its
 * own. On a repair, the words that the verifier found broken point to positions that were not tried.
 */
export function positionsFor(
  witnesses: readonly Witness[],
  wanting: ReadonlySet<number>,
  { appendOnly, counterexample, seed }: DraftRequest,
  derivation: Derivation,
): number[] {
  const end = derivation.rules.length;
  if (appendOnly || end === 0) return counterexample ? [] : [end];
  const others = [...derivation.outputs.keys()].filter((example) => !wanting.has(example));
  const votes = blame(
    witnesses.map(({ trail }) => trail),
    blame(counterTrails(others, witnesses, derivation)),
  );
  const likely = suspects(votes, seed).filter((at) => at > 0);
  // At the start a law sees the protoforms themselves.
  const first = [end, ...likely.slice(0, DRAFTING.positions - 1), ...(votes.size > 0 ? [0] : [])];
  if (!counterexample) return first;
  const pointed = suspects(blame(counterTrails(counterexample.broken, witnesses, derivation)), seed);
  const tried = counterexample.edits.flatMap((edit) => (edit.kind === "insert" ? edit.at : []));
  const untried = [...new Set([...pointed, ...likely])].filter((at) => !first.includes(at));
  return [...new Set([...tried, ...untried.slice(0, DRAFTING.positions)])];
}
