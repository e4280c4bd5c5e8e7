import type { Coded } from "../phonology/inventory.ts";
import type { CompiledRule } from "../rules/engine.ts";
import type { Derivation } from "./derivation.ts";

/** A stretch of a word. An insertion's is empty. */
export interface Span {
  readonly word: Coded;
  readonly start: number;
  readonly end: number;
}

/** A law that changed a word, with what a span had been before it. */
export interface Footprint {
  readonly law: number;
  readonly before: Span;
  /** How many segments from the span the nearest change was: 0 for the span itself. */
  readonly distance: number;
}

/** A site of a law, with what the law writes there. */
export interface Rewrite extends Span {
  readonly written: Coded;
}

/** The sites at which a law changes a word. */
export function rewritesIn(word: Coded, law: CompiledRule): Rewrite[] {
  const rewrites: Rewrite[] = [];
  for (const { start, end } of law.sites(word)) {
    const rewritten = law.rewriteAt(word, start)!;
    if (rewritten !== word)
      rewrites.push({
        word,
        start,
        end,
        written: rewritten.slice(start, rewritten.length - (word.length - end)),
      });
  }
  return rewrites;
}

/** A span that overlaps what the law wrote takes in the whole site. So does a gap at which it deleted. */
function stepBack(span: Span, word: Coded, law: CompiledRule) {
  let [start, end, distance, shift] = [span.start, span.end, Infinity, 0];
  for (const site of rewritesIn(word, law)) {
    const [from, to] = [site.start + shift, site.start + shift + site.written.length];
    const growth = site.written.length - (site.end - site.start);
    shift += growth;
    const overlaps =
      from === to
        ? span.start === span.end
          ? from === span.start
          : from > span.start && from < span.end
        : from < span.end && to > span.start;
    if (overlaps) {
      if (from <= span.start) start = site.start;
      end = to >= span.end ? site.end : end - growth;
      distance = 0;
    } else if (to <= span.start) {
      start -= growth;
      end -= growth;
      distance = Math.min(distance, span.start - to + 1);
    } else distance = Math.min(distance, from - span.end + 1);
  }
  return { before: { word, start, end: Math.max(start, end) }, distance };
}

/** Follows a span of a word as it stands before the law `from` back through the earlier laws, last law first. */
export function trailOf(
  derivation: Derivation,
  word: number,
  span: Span,
  from = derivation.rules.length,
): Footprint[] {
  const trail: Footprint[] = [];
  let current = span;
  for (const { law, before } of derivation.stepsOf(word).reverse()) {
    if (law >= from) continue;
    const step = stepBack(current, before, derivation.lawAt(law));
    trail.push({ law, ...step });
    current = step.before;
  }
  return trail;
}

/** The span as it stood before a law. */
export const spanBefore = (law: number, trail: readonly Footprint[], last: Span): Span =>
  trail.findLast((footprint) => footprint.law >= law)?.before ?? last;
