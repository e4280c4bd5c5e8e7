/** One sound in NFC, with its diacritics. A stressed vowel begins with its mark: `ˈa`. */
export type Segment = string;

/** Segmented once, on reading, and never again. */
export type Word = readonly Segment[];

export const MORPHEME_BOUNDARY = "+";

/** A division between syllables that the user made. */
export const SYLLABLE_DOT = ".";

/** Whether it divides a word, and is no sound of it. */
export const isMark = (segment: Segment): boolean =>
  segment === MORPHEME_BOUNDARY || segment === SYLLABLE_DOT;

/** A form as JSON shows it. */
export const spaced = (word: Word): string => word.join(" ");
