import { hashOf } from "../derivation/derivation.ts";
import type { Analysis } from "../objective/analysis.ts";
import { once } from "./context.ts";

const outputHashes = once(({ derivation }) => new Uint32Array(derivation.outputs.length));

/**
 * A MinHash of some words' outputs. A goal that failed is worth another try when many of its words have changed, and
 * not each time that one has.
 */
export function minHash(words: readonly number[], analysis: Analysis): string {
  const { outputs, inventory } = analysis.derivation;
  const hashes = outputHashes(analysis);
  const least = [-1, -1];
  for (const word of words) {
    hashes[word] ||= hashOf(word, outputs[word]!, inventory);
    const hash = hashes[word]!;
    if (least[hash & 1]! < 0 || hash < least[hash & 1]!) least[hash & 1] = hash;
  }
  return least.join();
}

/** The same for the forms that a law meets. */
export function inputHash(law: number, { derivation }: Analysis): number {
  let least = Infinity;
  for (const word of derivation.touchedBy(law))
    least = Math.min(least, hashOf(word, derivation.formBefore(word, law), derivation.inventory));
  return least;
}
