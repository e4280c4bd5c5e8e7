import { folded } from "../formats/folding.ts";
import type { Reading } from "../formats/reading.ts";
import { tokensOf, withStressOnVowels } from "../phonology/segmentation.ts";
import { stressMarkOf } from "../phonology/stress.ts";
import { isTone, toneIn } from "../phonology/tones.ts";
import { MORPHEME_BOUNDARY, type Word } from "../phonology/word.ts";

/** Divides the unquoted letters of a law into segments, or says why they are no sounds. */
export type Spelling = (letters: string) => Word | string;

/** What other notations use for syllables, exceptions and alternatives, and diacritics with no letter. */
const NO_SOUND = /^(?:[.!|~<?&%^\\…–−]|[\p{M}\p{C}ːʰʷʲ]+)$/u;

const stresses = (word: Word) => word.filter(stressMarkOf).length;

/** Laws are folded as their forms are. They name sounds, so an orthography profile does not apply to them. */
export function spellingFor({ raw, fold, sounds, tones }: Reading): Spelling {
  if (raw) return (letters) => [...letters];
  return (letters) => {
    const visible = letters.replace(/\p{Cf}/gu, "");
    const tokens = tokensOf(fold ? folded(visible, sounds, () => {}) : visible);
    const stray = tokens.find((token) => NO_SOUND.test(token) && !sounds.includes(token));
    if (stray) return `${JSON.stringify(stray)} has no meaning in a law; if it is a sound, put it in quotes`;
    const word = withStressOnVowels(tokens);
    if (stresses(word) < stresses(tokens)) return "a stress mark stands on its vowel, as in ˈa or ˈV";
    return word.map((segment) => {
      if (segment === "-" && !sounds.includes("-")) return MORPHEME_BOUNDARY;
      return tones && isTone(segment) ? toneIn(tones, segment) : segment;
    });
  };
}
