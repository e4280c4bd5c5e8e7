import { LETTERS, OTHER_LETTERS } from "../phonology/chart.ts";
import { changeFeatures } from "../phonology/feature-change.ts";
import { type FeatureSpec, hasFeatures } from "../phonology/features.ts";
import { PRIMARY_STRESS, SECONDARY_STRESS } from "../phonology/stress.ts";
import type { Segment } from "../phonology/word.ts";

const distinct = (segments: readonly Segment[]) => [...new Set(segments.map((s) => s.normalize("NFC")))];
const marked = (letters: readonly Segment[], marks: readonly string[]) =>
  marks.flatMap((mark) => letters.map((letter) => letter + mark));

const CHART = LETTERS.map(({ symbol }) => symbol);
const having = (spec: FeatureSpec) => CHART.filter((letter) => hasFeatures(letter, spec));

/** The letters of the IPA chart and its long vowels. */
export const plainSegments = (): Segment[] => distinct([...CHART, ...marked(having({ syl: true }), ["ː"])]);

/** Also with the usual diacritics, stress and the letters of other traditions: what a law may well meet. */
export function commonSegments(): Segment[] {
  const vowels = having({ syl: true });
  const consonants = having({ syl: false, click: false, glottal: false, pharyngeal: false });
  const stops = having({ son: false, cont: false, click: false, glottal: false, glottalized: false });
  const sonorants = ["m", "n", "ŋ", "l", "r"];
  const nuclei = marked(vowels, ["", "ː", "\u0303", "\u0303ː"]);
  return distinct([
    ...plainSegments(),
    ...[..."ABCDEFGHIJKLMNOPQRSTUVWXYZ", ...Object.keys(OTHER_LETTERS).filter((s) => !/\p{Lm}/u.test(s))],
    ...["", PRIMARY_STRESS, SECONDARY_STRESS].flatMap((stress) => nuclei.map((vowel) => stress + vowel)),
    ...marked(vowels, ["\u032f", "\u0301", "\u0300"]),
    ...marked(
      ["a", "e", "i", "o", "u", "y", "ə"],
      ["\u0304", "\u0306", "\u0302", "\u030c", "\u0301ː", "\u0300ː"],
    ),
    ...marked(consonants, ["ː"]),
    ...marked(
      consonants.filter((letter) => hasFeatures(letter, { cons: true })),
      ["ʲ", "ʷ"],
    ),
    ...marked([...stops, "s"], ["ʰ"]),
    ...marked(["b", "d", "ɖ", "ɡ", "d͡ʒ"], ["ʱ"]),
    ...marked(
      [...stops, "s"].filter((letter) => hasFeatures(letter, { voice: false })),
      ["ʼ"],
    ),
    ...marked(sonorants, ["\u0325", "\u0329"]),
    ...marked(["t", "d", "n", "s", "z", "l"], ["\u032a", "\u0323", "ˤ"]),
    ...["p", "b", "t", "d", "k", "ɡ", "d͡ʒ"].map((stop) => changeFeatures(stop, { prenasal: true })),
  ]);
}
