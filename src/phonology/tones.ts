import type { Segment } from "./word.ts";

/** The ways to write a tone as a segment of its own. Each string has its signs at their pitch levels. */
export const TONE_NOTATIONS = { superscripts: "⁰¹²³⁴⁵⁶⁷⁸⁹", digits: "0123456789", letters: " ˩˨˧˦˥" };

export type ToneNotation = keyof typeof TONE_NOTATIONS;

/** A whole contour, as the source of a regular expression. */
export const CONTOUR = "[⁰¹²³⁴-⁹]+|[0-9]+|[˥-˩]+";

const TONE = new RegExp(`^(?:${CONTOUR})$`, "u");

export const isTone = (segment: Segment): boolean => !(segment >= "A" && segment < "²") && TONE.test(segment);

export const notationOf = (tone: Segment): ToneNotation =>
  (Object.keys(TONE_NOTATIONS) as ToneNotation[]).find((name) => TONE_NOTATIONS[name].includes(tone[0]!))!;

/** A tone in another notation. Tone letters have five levels, so a category such as 7 keeps its digits. */
export function toneIn(notation: ToneNotation, tone: Segment): Segment {
  const levels = [...tone].map((sign) => TONE_NOTATIONS[notationOf(tone)].indexOf(sign));
  if (notation === "letters" && levels.some((level) => level < 1 || level > 5)) return tone;
  return levels.map((level) => TONE_NOTATIONS[notation][level]).join("");
}
