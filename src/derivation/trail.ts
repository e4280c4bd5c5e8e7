import { align } from "../phonology/alignment.ts";
import type { Coded } from "../phonology/inventory.ts";
import type { Derivation } from "./derivation.ts";

/** A stretch of a word. An insertion's is empty. */
export interface Span {
  readonly word: Coded;
  readonly start: number;
  readonly end: number;
}

/** A law that changed a word, with what a span of the output had been before it. */
export interface Footprint {
  readonly law: number;
  readonly before: Span;
  /** How many segments from the span the nearest change was: 0 for the span itself. */
  readonly distance: number;
}

function stepBack(span: Span, before: Span["word"], { inventory }: Derivation) {
  const columns = align(inventory.decode(before), inventory.decode(span.word));
  let [i, j, start, end, distance] = [0, 0, -1, -1, Infinity];
  for (const [from, to] of columns) {
    const empty = span.start === span.end;
    const inside =
      to === null
        ? empty
          ? j === span.start
          : j > span.start && j < span.end
        : j >= span.start && j < span.end;
    if (start < 0 && (inside || (j >= span.start && to !== null))) start = end = i;
    if (from !== to)
      distance = Math.min(
        distance,
        inside ? 0 : j < span.start ? span.start - j + Number(to === null) : j - span.end + 1,
      );
    if (from !== null) i++;
    if (to !== null) j++;
    if (inside) end = i;
  }
  return { before: { word: before, start: start < 0 ? i : start, end: start < 0 ? i : end }, distance };
}

/** Follows a span of an output back through the laws that changed its word, last law first. */
export function trailOf(derivation: Derivation, example: number, span: Span, from = derivation.rules.length) {
  const trail: Footprint[] = [];
  let current = span;
  for (const law of derivation.histories[example]!.toReversed()) {
    if (law >= from) continue;
    const before = derivation.formsBefore(law)[example]!;
    const step = stepBack(current, before, derivation);
    trail.push({ law, ...step });
    current = step.before;
  }
  return trail;
}

/** The span as it stood before a law. */
export const spanBefore = (law: number, trail: readonly Footprint[], output: Span): Span =>
  trail.findLast((footprint) => footprint.law >= law)?.before ?? output;

/** How much a change at some distance from a site suggests that the law which made it hides the environment. */
const BLAME = [1, 1, 0.5, 0.25];
const BLAME_AFAR = 0.08;

/** For each law, how much of these trails it bears on. */
export function blame(trails: readonly (readonly Footprint[])[], votes = new Map<number, number>()) {
  for (const { law, distance } of trails.flat())
    votes.set(law, (votes.get(law) ?? 0) + (BLAME[distance] ?? BLAME_AFAR) / trails.length);
  return votes;
}
