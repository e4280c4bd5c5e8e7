/** One sound in NFC, with its diacritics. A stressed vowel begins with its mark: `ˈa`. */
export type Segment = string;

/** Segmented once, on reading, and never again. */
export type Word = readonly Segment[];

export const MORPHEME_BOUNDARY = "+";

/** A form as JSON shows it. */
export const spaced = (word: Word): string => word.join(" ");
