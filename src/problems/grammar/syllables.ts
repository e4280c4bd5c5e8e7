import { isVowel } from "../../phonology/features.ts";
import { isTone } from "../../phonology/tones.ts";
import type { Word } from "../../phonology/word.ts";

/** A word, syllable by syllable. */
export type SyllabifiedForm = readonly Word[];

export const spelled = (word: SyllabifiedForm): string => word.map((syllable) => syllable.join("")).join(".");

const onsetOf = (word: Word) => word.slice(0, Math.max(word.findIndex(isVowel), 0));

/**
 * Cuts words into syllables. A syllable begins with the longest cluster that begins one of the `words`, or with
 * one consonant. Two different vowels make one nucleus.
 */
export function syllabifierFor(words: readonly Word[]): (word: Word) => SyllabifiedForm {
  const onsets = new Set(words.map((word) => onsetOf(word).join(" ")));
  return (word) => {
    const starts = [0];
    let nucleus = -1;
    for (const [at, segment] of word.entries()) {
      if (!isVowel(segment)) continue;
      if (nucleus >= 0 && (at > nucleus + 1 || word[nucleus] === segment)) {
        let start = nucleus + 1;
        while (start < at - 1 && !onsets.has(word.slice(start, at).join(" "))) start++;
        starts.push(start < at && isTone(word[start]!) ? start + 1 : start);
      }
      nucleus = at;
    }
    return starts.map((start, at) => word.slice(start, starts[at + 1]));
  };
}
