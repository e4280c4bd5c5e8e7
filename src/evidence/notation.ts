import { rewritesIn } from "../derivation/trail.ts";
import { OTHER_LETTERS } from "../phonology/chart.ts";
import { isVowel } from "../phonology/features.ts";
import { withoutStress } from "../phonology/stress.ts";
import type { Segment, Word } from "../phonology/word.ts";
import type { Derivations } from "./derivations.ts";

/** The ways in which transcribers write a glide, at the start of a syllable or at the end of a diphthong. */
const GLIDES: readonly (readonly [RegExp, string])[] = [
  [/[iɪ]\u032f|(?<=[aeoɑɛɔəæɐ]\p{M}*)[iɪ]/gu, "j"],
  [/[uʊ]\u032f|(?<=[aeoɑɛɔəæɐ]\p{M}*)[uʊ]/gu, "w"],
  [/[yʏ]\u032f/gu, "ɥ"],
];

/** Transcribers write the end of a diphthong as a lax or a tense vowel, whether or not they make it one segment. */
const OFFGLIDES: Readonly<Record<string, string>> = { ɪ: "i", i: "ɪ", ʊ: "u", u: "ʊ", ʏ: "y", y: "ʏ" };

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
  if (before && isVowel(before) && OFFGLIDES[from.join(" ")] === to.join(" ")) return true;
  if (from.map(withoutStress).join() === to.map(withoutStress).join()) return false;
  return plainSpelling(from) === plainSpelling(to);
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
