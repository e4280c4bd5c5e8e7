import { assign, FEATURES, type FeatureSpec, type FeatureVector } from "./feature-vector.ts";

const coronal = { coronal: true, anterior: true, dental: false, retroflex: false };
const palatal = { high: true, low: false, back: false, front: true };
const velar = { dorsal: true, high: true, low: false, back: true, front: false };
const bilabial = { labial: true, labiodental: false };

const PLACES = {
  bilabial,
  alveolar: coronal,
  velar,
  postalveolar: { ...coronal, anterior: false },
  labiodental: { labial: true, labiodental: true },
  palatal: { dorsal: true, ...palatal },
  glottal: { glottal: true, cons: false },
  dental: { ...coronal, dental: true },
  retroflex: { ...coronal, anterior: false, retroflex: true },
  uvular: { ...velar, high: false },
  alveolopalatal: { ...coronal, anterior: false, ...palatal },
  pharyngeal: { pharyngeal: true },
  labiovelar: { ...bilabial, ...velar },
  labiopalatal: { ...bilabial, dorsal: true, ...palatal },
} satisfies Record<string, FeatureSpec>;

export type Articulation = keyof typeof PLACES;

interface Manner {
  readonly features: FeatureSpec;
  /** At each place, the voiceless letter and the voiced one. A dash is a gap in the chart. */
  readonly letters: { readonly [place in Articulation]?: string };
}

const approximant = { son: true, cont: true, approx: true };
const glide = { ...approximant, cons: false };

const MANNERS: readonly Manner[] = [
  {
    features: {},
    letters: {
      bilabial: "p b",
      alveolar: "t d",
      velar: "k ɡ",
      palatal: "c ɟ",
      glottal: "ʔ -",
      retroflex: "ʈ ɖ",
      uvular: "q ɢ",
      pharyngeal: "ʡ -",
      labiovelar: "k͡p ɡ͡b",
    },
  },
  {
    features: { son: true, nasal: true },
    letters: {
      bilabial: "- m",
      alveolar: "- n",
      velar: "- ŋ",
      palatal: "- ɲ",
      labiodental: "- ɱ",
      retroflex: "- ɳ",
      uvular: "- ɴ",
      alveolopalatal: "- ȵ",
      labiovelar: "- ŋ͡m",
    },
  },
  {
    features: { cont: true, strident: true },
    letters: { alveolar: "s z", postalveolar: "ʃ ʒ", retroflex: "ʂ ʐ", alveolopalatal: "ɕ ʑ" },
  },
  {
    features: { cont: true },
    letters: {
      labiodental: "f v",
      bilabial: "ɸ β",
      velar: "x ɣ",
      glottal: "h ɦ",
      dental: "θ ð",
      palatal: "ç ʝ",
      uvular: "χ ʁ",
      pharyngeal: "ħ ʕ",
      labiovelar: "ɧ -",
    },
  },
  {
    features: { delrel: true, strident: true },
    letters: { postalveolar: "t͡ʃ d͡ʒ", alveolar: "t͡s d͡z", retroflex: "ʈ͡ʂ ɖ͡ʐ", alveolopalatal: "t͡ɕ d͡ʑ" },
  },
  { features: glide, letters: { palatal: "- j", velar: "- ɰ" } },
  { features: { ...glide, round: true }, letters: { labiovelar: "ʍ w", labiopalatal: "- ɥ" } },
  {
    features: { ...approximant, lateral: true },
    letters: { alveolar: "- l", palatal: "- ʎ", retroflex: "- ɭ", velar: "- ʟ" },
  },
  { features: { ...approximant, rhotic: true, trill: true }, letters: { alveolar: "- r", uvular: "- ʀ" } },
  { features: { ...approximant, rhotic: true, tap: true }, letters: { alveolar: "- ɾ", retroflex: "- ɽ" } },
  { features: { ...approximant, rhotic: true }, letters: { alveolar: "- ɹ", retroflex: "- ɻ" } },
  { features: approximant, letters: { labiodental: "- ʋ" } },
  {
    features: { delrel: true },
    letters: {
      labiodental: "p͡f b͡v",
      velar: "k͡x ɡ͡ɣ",
      dental: "t͡θ d͡ð",
      palatal: "c͡ç ɟ͡ʝ",
      uvular: "q͡χ ɢ͡ʁ",
    },
  },
  { features: { cont: true, lateral: true }, letters: { alveolar: "ɬ ɮ" } },
  { features: { delrel: true, lateral: true }, letters: { alveolar: "t͡ɬ d͡ɮ" } },
  {
    features: { glottalized: true },
    letters: { bilabial: "- ɓ", alveolar: "- ɗ", velar: "- ɠ", palatal: "- ʄ", uvular: "- ʛ" },
  },
  { features: { ...approximant, trill: true }, letters: { bilabial: "- ʙ", pharyngeal: "ʜ ʢ" } },
  { features: { ...approximant, tap: true }, letters: { labiodental: "- ⱱ" } },
  { features: { ...approximant, tap: true, lateral: true }, letters: { alveolar: "- ɺ" } },
  {
    features: { click: true },
    letters: { bilabial: "ʘ -", dental: "ǀ -", postalveolar: "ǃ -", palatal: "ǂ -" },
  },
  { features: { click: true, lateral: true }, letters: { alveolar: "ǁ -" } },
];

/** Front, central and back, each unrounded and then rounded. */
const HEIGHTS: readonly (readonly [string, FeatureSpec])[] = [
  ["i y ɨ ʉ ɯ u", { high: true, low: false, tense: true }],
  ["ɪ ʏ ᵻ ᵿ - ʊ", { high: true, low: false, tense: false }],
  ["e ø ɘ ɵ ɤ o", { high: false, low: false, tense: true }],
  ["- - ə - - -", { high: false, low: false, reduced: true }],
  ["ɛ œ ɜ ɞ ʌ ɔ", { high: false, low: false, tense: false }],
  ["- - ɐ - - -", { high: false, low: true, reduced: true }],
  ["æ ɶ a - ɑ ɒ", { high: false, low: true }],
];

/** Central vowels are [+back], so that one feature divides the vowels as harmony does. */
const BACKNESS: readonly FeatureSpec[] = [
  { back: false, front: true },
  { back: true, front: false, central: true },
  { back: true, front: false, central: false },
];

const VOWELS_COMMONEST_FIRST = "aiueoəɛɔɨɪʊyøæɑœʌɯɤɐɒʏʉɵɜɘɞɶᵻᵿ";

/** A letter of the IPA chart, or two under a tie bar. */
export interface ChartLetter {
  readonly symbol: string;
  readonly vector: FeatureVector;
  readonly place?: Articulation;
  /** Equal for the consonants that differ in place alone. */
  readonly series?: string;
}

const off = (names: string): FeatureSpec => Object.fromEntries(names.split(" ").map((name) => [name, false]));

/** What every sound is unless the chart says otherwise. The features not named here apply to some sounds only. */
export const UNMARKED = assign(
  new Int8Array(FEATURES.length),
  off(
    "syl nasal son cont round long labial coronal dorsal strident lateral aspirated palatalized approx delrel " +
      "rhotic glottal glottalized prenasal pharyngeal velarized pharyngealized tap trill click tone",
  ),
);

const vectorOf = (...specs: FeatureSpec[]) => specs.reduce(assign, UNMARKED.slice());

const consonants = MANNERS.flatMap(({ features, letters }, manner) =>
  (Object.entries(letters) as [Articulation, string][]).flatMap(([place, pair]) =>
    pair.split(" ").map((symbol, voiced) => ({
      symbol,
      vector: vectorOf({ cons: true, voice: voiced === 1 }, PLACES[place], features),
      place,
      series: `${manner} ${voiced}`,
    })),
  ),
);

const vowel = { ...glide, syl: true, voice: true, diphthong: false, reduced: false };
const vowels = HEIGHTS.flatMap(([row, height]) =>
  row.split(" ").map((symbol, i) => ({
    symbol,
    vector: vectorOf(vowel, height, BACKNESS[i >> 1]!, { round: i % 2 === 1 }),
  })),
).sort((a, b) => VOWELS_COMMONEST_FIRST.indexOf(a.symbol) - VOWELS_COMMONEST_FIRST.indexOf(b.symbol));

/** The commoner of two like sounds comes first. */
export const LETTERS: readonly ChartLetter[] = [...vowels, ...consonants].filter(
  ({ symbol }) => symbol !== "-",
);

/** Letters of other traditions, each with the sound that it most often stands for. */
export const OTHER_LETTERS: Readonly<Record<string, string>> = {
  g: "ɡ",
  š: "ʃ",
  ž: "ʒ",
  č: "t͡ʃ",
  ǰ: "d͡ʒ",
  ś: "ɕ",
  ź: "ʑ",
  ć: "t͡ɕ",
  ń: "ɲ",
  ñ: "ɲ",
  ṅ: "ŋ",
  þ: "θ",
  ł: "ɬ",
  ƛ: "t͡ɬ",
  ḫ: "x",
  ḥ: "ħ",
  ʿ: "ʕ",
  ʾ: "ʔ",
  ʻ: "ʔ",
  ɫ: "lˠ",
  ʦ: "t͡s",
  ʣ: "d͡z",
  ʧ: "t͡ʃ",
  ʤ: "d͡ʒ",
  ʨ: "t͡ɕ",
  ʥ: "d͡ʑ",
  ü: "y",
  ö: "ø",
  ä: "æ",
  ï: "ɨ",
  ë: "ə",
  ı: "ɯ",
  ɚ: "ə˞",
  ɝ: "ɜ˞",
  ɿ: "ɨ",
  ʅ: "ɨ˞",
  ᴀ: "a",
  ᴇ: "e",
  ɩ: "ɪ",
  ɷ: "ʊ",
  ǝ: "ə",
  ε: "ɛ",
  γ: "ɣ",
  δ: "ð",
  φ: "ɸ",
};
