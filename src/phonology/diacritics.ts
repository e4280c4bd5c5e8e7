import { type FeatureSpec, type FeatureVector, meets } from "./feature-vector.ts";
import type { Segment } from "./word.ts";

/** A diacritic is a change of features. */
export interface Diacritic {
  readonly mark: string;
  readonly sets: FeatureSpec;
  /** The sounds on which it has this meaning. */
  readonly on: FeatureSpec;
  /** Whether a change of features may write it. The others are only read. */
  readonly written: boolean;
}

/** Spellings of one diacritic. The first is the one that is written. */
const marks = (spellings: string, sets: FeatureSpec, on: FeatureSpec = {}): Diacritic[] =>
  [...spellings].map((mark, i) => ({ mark, sets, on, written: i === 0 }));

const readOnly: typeof marks = (...args) => marks(...args).map((mark) => ({ ...mark, written: false }));

const syllabic = { syl: true };
const consonant = { syl: false };

/** In the order in which they are written after a letter. */
export const DIACRITICS: readonly Diacritic[] = [
  ...marks("\u0329\u030d", { syl: true }, { cons: true }),
  ...marks("\u032f\u0311", { syl: false }, syllabic),
  ...marks("\u032a", { dental: true, anterior: true }, { coronal: true }),
  ...readOnly("\u032a", { labiodental: true }, { labial: true }),
  ...marks("\u0325\u030a", { voice: false }),
  ...readOnly("\u032c", { voice: true }),
  ...readOnly("\u0323", { retroflex: true, anterior: false }, { coronal: true }),
  ...readOnly("\u0320", { anterior: false }, { coronal: true }),
  ...readOnly("\u0319\u0323", { tense: false }, syllabic),
  ...readOnly("\u0318", { tense: true }, syllabic),
  ...readOnly("\u0308\u033d", { central: true, back: true, front: false }, syllabic),
  ...readOnly("\u0339", { round: true }, syllabic),
  ...marks("\u0303\u0328ⁿ", { nasal: true }, { son: true, cont: true }),
  ...readOnly("\u0303", { nasal: true }),
  ...marks("\u0324", { aspirated: true }, syllabic),
  ...marks("\u0330", { glottalized: true }, syllabic),
  ...readOnly("\u0306", { reduced: true }, syllabic),
  ...marks("\u0301\u030b", { hightone: true }, syllabic),
  ...marks("\u0300\u030f", { lowtone: true }, syllabic),
  // An overline, since a macron is length. The transcription `tone-marks` reads the one as the other.
  ...marks("\u0305", { midtone: true }, syllabic),
  ...marks("\u030c", { rising: true }, syllabic),
  ...marks("\u0302", { falling: true }, syllabic),
  ...marks("˞", { rhotic: true }, syllabic),
  // The acute and the circumflex are those of Indo-European *ḱ and *k̂.
  ...marks("ʲʸ\u0301\u0302", { palatalized: true, high: true, back: false, front: true }, consonant),
  ...marks("ʷ", { round: true }, consonant),
  ...marks("ˠ\u0334", { velarized: true }, consonant),
  ...marks("ˤˁ", { pharyngealized: true }),
  ...marks("ʼ", { glottalized: true }, { son: false, glottal: false }),
  ...marks("ˀʼ\u0330\u0313\u0348", { glottalized: true }, { glottal: false }),
  ...marks("ʰʱ\u0324", { aspirated: true }, { glottal: false }),
  // A macron is a mid tone in the IPA, but length in nearly every historical word list.
  ...marks("ːˑ\u0304", { long: true }),
];

/** Written before a letter, these make it prenasalised. */
export const PRENASALS = "ᵐᶬⁿᶯᶮᵑᶰ";

export const diacriticOn = (vector: FeatureVector, mark: string): Diacritic | undefined =>
  DIACRITICS.find((diacritic) => diacritic.mark === mark && meets(vector, diacritic.on));

const RANKS = new Map(DIACRITICS.map(({ mark }, at) => [mark, at] as const).reverse());

/** Marks on a letter come before those beside it, and each kind in the order of the table. */
export const rankOfMark = (mark: string): number =>
  (RANKS.get(mark) ?? -1) + (/\p{M}/u.test(mark) ? 0 : DIACRITICS.length + 1);

const MARKS_AFTER_LETTER = /(?<=[\p{Ll}\p{Lu}\p{Lo}])(?:(?![\u0361\u035c])\p{M}|[ʲʷˠˤˁʼˀʰʱːˑ˞]){2,}/gu;
const TONE_MARKS = /[\u0300\u0301\u0304\u0305\u030b\u030f]/gu;

/** One spelling for `kʷʼ` and `kʼʷ`. Two tone marks on one letter are a contour, and keep their order. */
export function withMarksInOrder(segment: Segment): Segment {
  if (segment.length < 2 && segment < "\u00c0") return segment;
  const ordered = (marks: string) => {
    const tones = marks.match(TONE_MARKS) ?? [];
    const sorted = [...marks].sort((a, b) => rankOfMark(a) - rankOfMark(b)).join("");
    return sorted.replace(TONE_MARKS, () => tones.shift()!);
  };
  return segment.normalize("NFD").replace(MARKS_AFTER_LETTER, ordered).normalize("NFC");
}
