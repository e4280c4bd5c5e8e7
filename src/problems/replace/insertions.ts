import type { Coded } from "../../phonology/inventory.ts";
import type { ProgramCascade } from "./cascade.ts";
import { preimages } from "./preimages.ts";
import { PLACE, priceOf } from "./price.ts";
import { keyOf, LONGEST, type Program } from "./program.ts";
import { facingSpans } from "./spans.ts";

/** A replacement, which may write more than a program can, and the positions where it might stand. */
export interface OpenSpan {
  readonly span: Program;
  readonly positions: boolean[];
}

export interface Insertion {
  readonly at: number;
  readonly programs: readonly Program[];
  readonly cost: number;
}

/** The replacements that would bring one of these words nearer to what the later programs need of it. */
export function candidatesFor(cascade: ProgramCascade, words: readonly number[]): OpenSpan[] {
  const { stages } = cascade;
  const candidates = new Map<string, OpenSpan>();
  for (const word of words) {
    const wanted = preimages(cascade, word);
    // Most programs leave a word alone, so a run of positions shares its candidates.
    for (let first = 0, last = 0; first < stages.length; first = ++last) {
      const form = stages[first]![word]!;
      while (stages[last + 1]?.[word] === form && wanted[last + 1] === wanted[first]) last++;
      for (const span of wanted[first]!.flatMap((target) => facingSpans(form, target))) {
        const key = keyOf(span);
        if (!candidates.has(key)) candidates.set(key, { span, positions: stages.map(() => false) });
        candidates.get(key)!.positions.fill(true, first, last + 1);
      }
    }
  }
  return [...candidates.values()];
}

/** Programs that write a text of any length: each but the last leaves `spare` for the next to expand. */
const chain = ([from, to]: Program, spare: Coded): Program[] =>
  to.length <= LONGEST
    ? [[from, to]]
    : [[from, spare + to.slice(1 - LONGEST)], ...chain([spare, to.slice(0, 1 - LONGEST)], spare)];

/** Each candidate at its best position from `earliest` on, judged on all the words. The best come first. */
export function rank(
  cascade: ProgramCascade,
  candidates: readonly OpenSpan[],
  spare: Coded,
  earliest: number,
) {
  const found: Insertion[] = [];
  for (const { span, positions } of candidates) {
    let best: { at: number; error: number } | undefined;
    let judged = false;
    for (let at = positions.length - 1; at >= earliest; at--) {
      // Moving it past a program with which it shares no character changes nothing.
      judged &&= !cascade.interacts(at, span);
      if (judged || !positions[at]) continue;
      judged = true;
      const error = cascade.errorWith(at, span);
      if (!best || error < best.error) best = { at, error };
    }
    if (!best) continue;
    const programs = chain(span, spare);
    found.push({ at: best.at, programs, cost: best.error + priceOf(programs) + PLACE * programs.length });
  }
  return found.sort((a, b) => a.cost - b.cost);
}
