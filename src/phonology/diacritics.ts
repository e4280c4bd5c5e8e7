import { type FeatureSpec, type FeatureVector, meets } from "./feature-vector.ts";

/** A diacritic is a change of features. */
export interface Diacritic {
  readonly mark: string;
  readonly sets: FeatureSpec;
  /** The sounds on which it has this meaning. */
  readonly on: FeatureSpec;
}

const marks = (spellings: string, sets: FeatureSpec, on: FeatureSpec = {}): Diacritic[] =>
  [...spellings].map((mark) => ({ mark, sets, on }));

const syllabic = { syl: true };
const consonant = { syl: false };

/** In the order in which they are written after a letter. The first spelling of each is the usual one. */
export const DIACRITICS: readonly Diacritic[] = [
  ...marks("\u0329\u030d", { syl: true }, { cons: true }),
  ...marks("\u032f\u0311", { syl: false }, syllabic),
  ...marks("\u032a", { dental: true, anterior: true }, { coronal: true }),
  ...marks("\u032a", { labiodental: true }, { labial: true }),
  ...marks("\u0325\u030a", { voice: false }),
  ...marks("\u032c", { voice: true }),
  ...marks("\u0323", { retroflex: true, anterior: false }, { coronal: true }),
  ...marks("\u0320", { anterior: false }, { coronal: true }),
  ...marks("\u0319\u0323", { tense: false }, syllabic),
  ...marks("\u0318", { tense: true }, syllabic),
  ...marks("\u0308\u033d", { central: true, back: true, front: false }, syllabic),
  ...marks("\u0339", { round: true }, syllabic),
  ...marks("\u0303\u0328ⁿ", { nasal: true }, { cont: true }),
  ...marks("\u0324", { aspirated: true }, syllabic),
  ...marks("\u0330", { glottalized: true }, syllabic),
  ...marks("\u0306", { reduced: true }, syllabic),
  ...marks("\u0301\u030b", { hightone: true }, syllabic),
  ...marks("\u0300\u030f", { lowtone: true }, syllabic),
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
