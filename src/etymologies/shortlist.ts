import type { Coded } from "../phonology/inventory.ts";
import { remember } from "../remember.ts";
import { ETYMOLOGIES } from "../tuning.ts";

/** The pairs of segments that are neighbours or have one between them. A pair with an edge is one too. */
function pairsIn(form: Coded): Set<string> {
  const edged = `\uffff${form}\uffff`;
  const pairs = new Set<string>();
  for (let at = 1; at < edged.length; at++) {
    pairs.add(edged[at - 1]! + edged[at]);
    if (at > 1) pairs.add(edged[at - 2]! + edged[at]);
  }
  return pairs;
}

/** An inverted index of skip bigrams, which finds the few words of a dictionary that are worth aligning with a form. */
export class Shortlist {
  private readonly forms = new Map<string, number[]>();
  /** What each form starts from, so that a long one does not lead by its length. */
  private readonly handicaps: Float32Array;

  constructor(forms: readonly Coded[]) {
    const pairs = forms.map((form) => [...pairsIn(form)]);
    for (const [form, own] of pairs.entries())
      for (const pair of own) remember(this.forms, pair, () => []).push(form);
    const bitsOf = (pair: string) => Math.log2(forms.length / this.forms.get(pair)!.length);
    this.handicaps = Float32Array.from(
      pairs,
      (own) => -ETYMOLOGIES.unshared * own.reduce((sum, pair) => sum + bitsOf(pair), 0),
    );
  }

  /** The forms that share the most and the rarest with any of these. `overlaps` are those of a gloss. */
  nearest(wanted: readonly Coded[], overlaps?: Float32Array): number[] {
    const scores = this.handicaps.slice();
    for (const pair of new Set(wanted.flatMap((form) => [...pairsIn(form)]))) {
      const forms = this.forms.get(pair) ?? [];
      const bits = Math.log2(scores.length / forms.length);
      for (let at = 0; at < forms.length; at++) scores[forms[at]!]! += bits;
    }
    // A segment stands in four pairs, so a bit of meaning is counted as often.
    if (overlaps)
      for (let form = 0; form < scores.length; form++)
        if (overlaps[form]! > 1) scores[form]! += 4 * Math.log2(overlaps[form]!);
    return highest(scores, ETYMOLOGIES.aligned);
  }
}

function highest(scores: Float32Array, count: number): number[] {
  const best = (some: number[]) => some.sort((a, b) => scores[b]! - scores[a]! || a - b).slice(0, count);
  let [leaders, least] = [[] as number[], -Infinity];
  for (let at = 0; at < scores.length; at++) {
    if (scores[at]! <= least || leaders.push(at) < 2 * count) continue;
    leaders = best(leaders);
    least = scores[leaders.at(-1)!]!;
  }
  return best(leaders);
}
