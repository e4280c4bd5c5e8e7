import { compiled, derive } from "../derivation/derivation.ts";
import { type Footprint, rewritesIn, type Span, spanBefore, trailOf } from "../derivation/trail.ts";
import type { Analysis } from "../objective/analysis.ts";
import { sampleOf } from "../random.ts";
import { applyEdits, type Edit, faultOf, type Law } from "../search/hypothesis.ts";
import { DRAFTING } from "../tuning.ts";
import { AUTHOR, type MoveContext } from "./context.ts";
import type { Difference } from "./differences.ts";

/** A difference, followed back through the cascade. */
export interface Witness {
  readonly difference: Difference;
  readonly trail: readonly Footprint[];
}

export function witnessesAmong(
  differences: readonly Difference[],
  { derivation }: Analysis,
  { random }: MoveContext,
): Witness[] {
  return sampleOf(differences, DRAFTING.witnesses, random).map((difference) => ({
    difference,
    trail: trailOf(derivation, difference.example, difference),
  }));
}

/** For each law, the share of these trails that it bears on. A change counts for less the further it is from the place. */
export function blameOf(
  trails: readonly (readonly Footprint[])[],
  blame = new Map<number, number>(),
): Map<number, number> {
  for (const trail of trails)
    for (const { law, distance } of trail)
      blame.set(law, (blame.get(law) ?? 0) + 1 / Math.max(1, distance) ** 2 / trails.length);
  return blame;
}

/** Some of the laws, each as likely to be drawn as it is to blame. */
export function drawnByBlame(
  blame: ReadonlyMap<number, number>,
  count: number,
  { random }: MoveContext,
): number[] {
  return [...blame]
    .filter(([, share]) => share * DRAFTING.witnesses > 1)
    .map(([law, share]) => ({ law, key: Math.log(random()) / share }))
    .sort((a, b) => b.key - a.key)
    .slice(0, count)
    .map(({ law }) => law);
}

/** Places that are right, though they have the sound and a neighbour of a witness. A law may have made them alike. */
function lookalikesOf(
  witnesses: readonly Witness[],
  { derivation, residual }: Analysis,
): (Span & { example: number })[] {
  const { length } = witnesses[0]!.difference.from;
  // The two segments that meet at a gap, as one number. The edge of the word is 0.
  const around = (word: string, gap: number) =>
    (word.charCodeAt(gap - 1) + 1 || 0) * 0x10000 + (word.charCodeAt(gap) + 1 || 0);
  const starts = new Set(witnesses.map(({ difference: { word, start } }) => around(word, start)));
  const ends = new Set(witnesses.map(({ difference: { word, end } }) => around(word, end)));
  const spans: (Span & { example: number })[] = [];
  derivation.outputs.forEach((word, example) => {
    if (residual.matches[example]?.faults !== 0 || word === derivation.inputs[example]) return;
    for (let start = 0; start + length <= word.length; start++)
      if (starts.has(around(word, start)) || ends.has(around(word, start + length)))
        spans.push({ example, word, start, end: start + length });
  });
  return spans;
}

/** Some laws that changed these places or their neighbours. An environment may be plain only before one of them. */
export function lawsNear(
  witnesses: readonly Witness[],
  count: number,
  analysis: Analysis,
  context: MoveContext,
): number[] {
  if (witnesses.length === 0 || analysis.laws.length === 0) return [];
  const lookalikes = sampleOf(lookalikesOf(witnesses, analysis), DRAFTING.witnesses, context.random);
  const blame = blameOf(witnesses.map(({ trail }) => trail));
  blameOf(
    lookalikes.map((span) => trailOf(analysis.derivation, span.example, span)),
    blame,
  );
  return drawnByBlame(blame, count, context);
}

/** The laws from `from` on that would change a witness again, if it were put right there. */
function spoilersOf({ difference, trail }: Witness, from: number, { derivation }: Analysis): number[] {
  const span = spanBefore(from, trail, difference);
  let form = span.word.slice(0, span.start) + difference.to + span.word.slice(span.end);
  let [start, end] = [span.start, span.start + difference.to.length];
  const spoilers: number[] = [];
  for (let law = from; law < derivation.rules.length && end > start; law++) {
    const rewrites = rewritesIn(form, derivation.lawAt(law));
    if (
      rewrites.some((site) =>
        site.start === site.end
          ? site.start >= start && site.start <= end
          : site.start < end && site.end > start,
      )
    ) {
      spoilers.push(law);
      continue;
    }
    const shift = rewrites.reduce(
      (sum, site) => sum + (site.end <= start ? site.written.length - (site.end - site.start) : 0),
      0,
    );
    [start, end, form] = [start + shift, end + shift, derivation.lawAt(law).apply(form)];
  }
  return spoilers;
}

/** Those that would spoil a third of the witnesses or more, in order. */
export function usualSpoilers(witnesses: readonly Witness[], from: number, analysis: Analysis): number[] {
  const spoilers = witnesses.flatMap((witness) => spoilersOf(witness, from, analysis));
  return [...new Set(spoilers)]
    .filter((law) => 3 * spoilers.filter((each) => each === law).length >= witnesses.length)
    .sort((a, b) => a - b);
}

/** A quick test of an order that differs only from `from` up to `until`. Most orders fail it at their first word. */
function keepsForms(laws: readonly Law[], from: number, until: number, { derivation }: Analysis): boolean {
  const stretch = laws.slice(from, until).map(({ rule }) => compiled(rule, derivation.inventory));
  return derivation.touchedBy(from).every((word) => {
    const before = derivation.formBefore(word, from);
    if (before === "" || derivation.formBefore(word, until) === "") return true;
    return derivation.finish(derive(stretch, before), until) === derivation.outputs[word];
  });
}

/**
 * The same laws in another order that changes no word, so that a new law can stand before one that bears on some
 * differences, and yet after those that would spoil its work. With t > k found before ʔ > ∅, k > ʔ has no place.
 */
export function withRoomFor(
  differences: readonly Difference[],
  analysis: Analysis,
  context: MoveContext,
): Analysis | undefined {
  const witnesses = witnessesAmong(differences, analysis, context);
  for (const cause of lawsNear(witnesses, DRAFTING.positions, analysis, context)) {
    const spoilers = usualSpoilers(witnesses, cause, analysis).filter((law) => law > cause);
    if (spoilers.length === 0) continue;
    const ways: Edit[][] = [
      [{ kind: "move", at: cause, to: spoilers.at(-1)! + 1 }],
      spoilers.map((at) => ({ kind: "move", at, to: cause })),
    ];
    for (const moves of ways) {
      const hypothesis = { laws: analysis.laws, lexicon: {} };
      if (faultOf(hypothesis, moves)) continue;
      const { laws } = applyEdits(hypothesis, moves, AUTHOR);
      if (!keepsForms(laws, cause, spoilers.at(-1)! + 1, analysis)) continue;
      const reordered = analysis.under(laws);
      if (reordered.derivation.changed.length === 0) return reordered;
    }
  }
  return undefined;
}
