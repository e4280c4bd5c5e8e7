import { folded } from "../formats/folding.ts";
import { inLetters, transcribed } from "../formats/letters.ts";
import type { Reading } from "../formats/reading.ts";
import { normalSegment } from "../formats/reading.ts";
import { tokensOf, withStressOnVowels } from "../phonology/segmentation.ts";
import { stressMarkOf } from "../phonology/stress.ts";
import type { Segment, Word } from "../phonology/word.ts";
import { MORPHEME_BOUNDARY } from "../phonology/word.ts";
import type { TermBody } from "./term.ts";

export const RULE_FILE_VERSION = 2;

/** How the laws of one rule file are written. */
export interface Notation {
  readonly version: number;
  /** Characters that are sounds here, though they look like punctuation. */
  readonly sounds: string;
  /** The classes that the file has named so far. */
  readonly classes: ReadonlyMap<string, TermBody>;
  /** Divides unquoted letters into segments, or says why they are no sounds. */
  divide(letters: string): Word | string;
  /** The segment for which some quoted letters stand. */
  segment(letters: string): Segment;
  /** The letters with which laws write a segment. */
  letters(segment: Segment): string;
}

/** What other notations use for exceptions and alternatives, and diacritics with no letter. */
const NO_SOUND = /^(?:[|~<?&%^\\…–−]|[\p{M}\p{C}ːʰʷʲ]+)$/u;

const stresses = (word: Word) => word.filter(stressMarkOf).length;

/** Laws are folded as their forms are. They name sounds, so an orthography profile does not apply to them. */
export function notationFor(reading: Reading, version = RULE_FILE_VERSION): Notation {
  const { raw, fold, sounds } = reading;
  const classes = new Map();
  if (raw)
    return {
      version: 1,
      sounds: ".!",
      classes,
      divide: (letters) => [...letters],
      segment: String,
      letters: String,
    };
  const soundOf = (segment: string) => normalSegment(segment, reading);
  return {
    version,
    sounds,
    classes,
    segment: (letters) =>
      reading.letters?.length ? soundOf(transcribed(letters, reading.letters)) : letters,
    letters: (segment) => inLetters(segment, reading.letters),
    divide(letters) {
      const visible = transcribed(letters.replace(/\p{Cf}/gu, ""), reading.letters);
      const tokens = tokensOf(fold ? folded(visible, sounds, () => {}) : visible);
      const stray = tokens.find((token) => NO_SOUND.test(token) && !sounds.includes(token));
      if (stray)
        return `${JSON.stringify(stray)} has no meaning in a law; if it is a sound, put it in quotes`;
      const word = withStressOnVowels(tokens);
      if (stresses(word) < stresses(tokens)) return "a stress mark stands on its vowel, as in ˈa or ˈV";
      return word.map((segment) =>
        segment === "-" && !sounds.includes("-") ? MORPHEME_BOUNDARY : soundOf(segment),
      );
    },
  };
}
