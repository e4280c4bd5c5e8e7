import type { AlignmentCosts } from "../phonology/alignment.ts";
import { featureDistance, isVowel } from "../phonology/features.ts";
import type { Segment } from "../phonology/word.ts";

/** How the differences between a form and its target are counted. */
export interface Grading {
  readonly extra: number;
  readonly missing: number;
  /** For two different segments. */
  readonly substitution: (from: Segment, to: Segment) => number;
  /** A word's error is its distance to this power. Below 1, a pair that is not cognate stays too far off to buy laws. */
  readonly discount: number;
}

/** The edit distance of the paper's reward. */
export const BARE: Grading = { extra: 1, missing: 1, substitution: () => 1, discount: 1 };

const UNLIKE = 1.3;

/** A near miss costs less than a far one, but is still a miss. */
export const PHONETIC: Grading = {
  ...BARE,
  substitution: (from, to) =>
    isVowel(from) === isVowel(to) ? Math.min(1, 0.8 + featureDistance(from, to)) : UNLIKE,
};

/**
 * For a list with these correspondences, whose reflexes have drifted by `drift` edits a segment. The further they
 * have, the more a wholesale deletion would seem to gain, so the more a missing sound must outweigh an extra one.
 */
export function learnedGrading(costs: AlignmentCosts, drift: number): Grading {
  const lean = Math.min(1, 0.25 + 0.55 * drift);
  return {
    extra: 1 - 0.45 * lean,
    missing: 1 + 0.7 * lean,
    substitution: (from, to) => Math.min(UNLIKE, 0.5 + costs.between(costs.id(from), costs.id(to)) / 1000),
    discount: 0.7,
  };
}
