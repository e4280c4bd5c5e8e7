import type { SyllabifiedForm } from "./syllables.ts";

/** Two new words, of which a learner that has found the pattern expects the first. */
export interface TestPair {
  readonly consistent: SyllabifiedForm;
  readonly inconsistent: SyllabifiedForm;
}

/** What a learner hears, and what it is then asked. */
export interface Sample {
  readonly words: readonly SyllabifiedForm[];
  readonly tests: readonly TestPair[];
}

export interface GrammarData extends Sample {
  /** Whether a rule's `[]` is a syllable. Otherwise it is a segment. */
  readonly syllables: boolean;
}
