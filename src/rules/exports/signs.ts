import type { Segment } from "../../phonology/word.ts";

// The marks that an export puts into a word while one law runs. None is a sign of any phonetic alphabet.

/** Stands where a syllable begins or ends. */
export const SYLLABLE_EDGE = "¦";

/** Stands before a place that is still being tested. */
export const CANDIDATE = "◊";

/** Stands before a site, with the number of the change that is due there. */
export const SITE = "◆";

const CODA = "▿";

export const asCoda = (consonant: Segment): Segment => consonant + CODA;

export const numbered = (mark: string, number: number): string =>
  mark + String(number).replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)]!);

/** What Lexurgy and Brassica put for a segment that the export was not built for. */
export const UNKNOWN = "\ufffd";

const ANY_MARK = new RegExp(`[${SYLLABLE_EDGE}${CANDIDATE}${SITE}${CODA}${UNKNOWN}]`, "u");

export const hasMark = (symbol: string): boolean => ANY_MARK.test(symbol);
