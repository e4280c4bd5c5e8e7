import type { Note } from "./notices.ts";
import type { Letter } from "./transcriptions.ts";

// In the IPA y is a vowel, and in most other traditions the glide j.

const VOWEL = "[aeiouɨʉɯɪʊøɘɵɤəǝɛœɜʌɔɐæɑɒ]";
const AFTER_VOWEL = `${VOWEL}[\\p{M}ː:·]{0,4}`;
/** With no vowel beside it, or with length, tone or stress of its own. */
const NUCLEUS = new RegExp(
  `y(?:(?![\u032f\u0325\u030a\u0330])\\p{M}|[ː:]|(?<!${AFTER_VOWEL}y)(?![ˈˌʼʰ\\p{M}]{0,2}${VOWEL}))`,
  "gu",
);
const ONSET = new RegExp(`y(?<=(?:^|${AFTER_VOWEL})[*ˈ.+-]?y)ˈ?${VOWEL}`, "mu");
/** So many can be trusted though none begins a syllable, and one in so many may be a slip. */
const ENOUGH = 3;
const SLIPS = 20;

function useOfY(text: string): "glide" | "vowel" | undefined {
  if (!text.includes("y")) return undefined;
  const joined = text.replaceAll(" ", "");
  const count = joined.split("y").length - 1;
  if (SLIPS * (joined.match(NUCLEUS)?.length ?? 0) > count) return "vowel";
  return count >= ENOUGH || ONSET.test(joined) ? "glide" : undefined;
}

/**
 * The letters that read y as a glide, where the texts of a list's languages plainly have it so. They are in NFD.
 * With `isSettled`, a learned rule file has said how they are read, and the user is only told.
 */
export function glideLetters(
  texts: readonly string[],
  isSettled: boolean,
  note: Note,
  remedies: { vowel: string; glide: string },
): Letter[] {
  const uses = texts.map(useOfY);
  if (!uses.includes("glide")) return [];
  const hasBoth = (letter: RegExp) => texts.some((text) => text.includes("y") && letter.test(text));
  // Where a language has j too, the two must stay apart.
  const glide = !hasBoth(/j(?!\u030c)/u) ? "j" : hasBoth(/i\u032f/u) ? undefined : "i\u032f";
  if (isSettled || !glide || uses.includes("vowel")) {
    note(
      "Read y as a vowel, as in the IPA, though in some forms it stands where a glide would",
      remedies.glide,
    );
    return [];
  }
  note(`Read y as the glide ${glide}, since it stands beside vowels`, remedies.vowel);
  return [
    ["y", glide],
    ["u\u0308", "y"],
  ];
}
