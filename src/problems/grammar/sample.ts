import type { Syllabified } from "./syllables.ts";

/** Two new words, of which a learner that has found the pattern expects the first. */
export interface TestPair {
  readonly consistent: Syllabified;
  readonly inconsistent: Syllabified;
}

/** What a learner hears, and what it is then asked. */
export interface Sample {
  readonly words: readonly Syllabified[];
  readonly tests: readonly TestPair[];
}

export interface GrammarData extends Sample {
  /** Whether a rule's `[]` is a syllable. Otherwise it is a segment. */
  readonly syllables: boolean;
}
