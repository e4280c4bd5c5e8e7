import { DECLARATION } from "./declared-symbols.ts";
import { PRENASALS } from "./diacritics.ts";
import { isVowel } from "./features.ts";
import { stressMarkOf, withoutStress } from "./stress.ts";
import { CONTOUR } from "./tones.ts";
import type { Segment } from "./word.ts";

/** Modifier letters, less the stress marks and those that are consonants in their own right. */
const MODIFIER = "(?![ˈˌʻʾʿ])\\p{Lm}";
const VOWEL = "[aeiouyɨʉɯɪʏʊøɘɵɤəɛœɜɞʌɔɐæɶɑɒ]";
const CONSONANT = `(?!${VOWEL}|\\p{Lm})\\p{L}`;
/** In `kaᵐbu` and `aʰta` the modifier belongs to the consonant after it; in `aⁿ` and `tʰra` it does not. */
const ONSET = `(?:[${PRENASALS}]|(?<=${VOWEL}\\p{M}{0,4}ː?)ʰ)(?=${CONSONANT})`;
const TAIL = `${DECLARATION}|[\\u0361\\u035c]\\p{M}*\\p{L}|\\p{M}|(?!${ONSET})${MODIFIER}|[˞˔˕˖˗₀-₉]`;
const SEGMENT = new RegExp(`[ˈˌ]|${CONTOUR}|(?:${MODIFIER})*\\S(?:${TAIL})*`, "gu");
/** Most words are no more than this, and need neither normalising nor the long expression. */
const BARE_LETTERS = /^[A-Za-zŋæøœðθβχɐ-ʯ]*$/u;
const STRESS = /[ˈˌ]/u;

/** Moves each stress mark from the start of its syllable onto the vowel. */
export function withStressOnVowels(tokens: readonly string[]): Segment[] {
  const segments: Segment[] = [];
  let pending = "";
  for (const token of tokens) {
    pending = stressMarkOf(token) || pending;
    const sound = withoutStress(token);
    if (sound === "") continue;
    const bears = pending !== "" && isVowel(sound);
    segments.push(bears ? pending + sound : sound);
    if (bears) pending = "";
  }
  return segments;
}

/** Letters with their diacritics, tone contours and stress marks, in NFC. White space only separates. */
export function tokensOf(text: string): string[] {
  if (BARE_LETTERS.test(text)) return text.split("");
  return (text.normalize("NFD").match(SEGMENT) ?? []).map((token) => token.normalize("NFC"));
}

/** Splits IPA into segments. Text with spaces is already segmented, and is split only there. */
export function segment(text: string): Segment[] {
  const trimmed = text.trim();
  const tokens = /\s/u.test(trimmed) ? trimmed.normalize("NFC").split(/\s+/u) : tokensOf(trimmed);
  return STRESS.test(trimmed) ? withStressOnVowels(tokens) : tokens;
}
