import { rewritesIn } from "../derivation/trail.ts";
import { OTHER_LETTERS } from "../phonology/chart.ts";
import { isVowel } from "../phonology/features.ts";
import { withoutStress } from "../phonology/stress.ts";
import type { Segment, Word } from "../phonology/word.ts";
import type { Derivations } from "./derivations.ts";

/** A high vowel that is marked as no syllable, or that is short and ends a diphthong. */
const glideSpelled = (vowels: string) =>
  new RegExp(String.raw`[${vowels}]\u032f|(?<=[aeoɑɛɔəæɐ]\p{M}*)[${vowels}](?!ː)`, "gu");

/** The ways in which transcribers write a glide. */
const GLIDES: readonly (readonly [RegExp, string])[] = [
  [glideSpelled("iɪ"), "j"],
  [glideSpelled("uʊ"), "w"],
  [glideSpelled("yʏ"), "ɥ"],
];

/** Sounds spelled in one way, without tie bars. Only within a segment is a vowel taken for a glide. */
const plainSpelling = (sounds: Word) =>
  sounds
    .map((sound) =>
      GLIDES.reduce(
        (text, [spellings, glide]) => text.replace(spellings, glide),
        (OTHER_LETTERS[sound] ?? withoutStress(sound)).normalize("NFD"),
      ),
    )
    .join("")
    .replaceAll(/[\u0361\u035c]/gu, "");

function areSpellingsOfOneSound(from: Word, to: Word, before: Segment | undefined): boolean {
  if (from.map(withoutStress).join() === to.map(withoutStress).join()) return false;
  // A diphthong may be typed as two vowels, and is then read as the one segment that it is.
  const mayEndDiphthong = before !== undefined && [before, ...from, ...to].every(isVowel);
  const spelled = (sounds: Word) => plainSpelling(mayEndDiphthong ? [before + sounds.join("")] : sounds);
  return spelled(from) === spelled(to);
}

/** Whether all that a law does is to write sounds as the other column writes them, as in `aʊ > au` or `w > u̯`. */
export function isNotation(law: number, { rows, laws, inventory }: Derivations): boolean {
  const changed = rows.filter(({ forms }) => forms[law] !== forms[law + 1]);
  return (
    changed.length > 0 &&
    changed.every(({ forms }) =>
      rewritesIn(forms[law]!, laws[law]!).every(({ word, start, end, written }) =>
        areSpellingsOfOneSound(
          inventory.decode(word.slice(start, end)),
          inventory.decode(written),
          inventory.segments[word.charCodeAt(start - 1)],
        ),
      ),
    )
  );
}
