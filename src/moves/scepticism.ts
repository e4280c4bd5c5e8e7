import type { Derivation } from "../derivation/derivation.ts";
import type { Question, Site } from "../learning/environment.ts";

const SCEPTICISM = 0.6;
/** What chance adds to a gain grows as its root, so a broad law must gain more by each refinement. */
const SPREAD = 0.03;
/** This much error elsewhere shows that the list has loans and slips. */
const NOISY = 10;

/**
 * Where a change strikes often and at random, some environment always fits a few of its sites. So in a noisy list
 * a site is worth no more bits than it takes to pick it out from the others, and one word founds no condition.
 */
export function scepticism(
  sites: readonly Site[],
  derivation: Derivation,
  bit: number,
): Pick<Question, "bit" | "corroborated"> {
  const gaining = sites.filter(({ gain }) => gain > 0);
  const losing = sites.filter(({ gain }) => gain < 0).length;
  if (gaining.length === 0 || losing === 0 || !derivation.targets.graded) return { bit };
  const gain = gaining.reduce((sum, site) => sum + site.gain, 0);
  const surprise = Math.log2((gaining.length + losing) / Math.min(gaining.length, losing)) + Math.LOG2E;
  const noise = Math.min(1, Math.max(0, derivation.error - gain) / NOISY);
  const site = noise * Math.min(1, gain / gaining.length);
  return {
    bit: Math.max(bit, (SCEPTICISM * site) / surprise, SPREAD * noise * Math.sqrt(gain)),
    corroborated: noise === 1,
  };
}
