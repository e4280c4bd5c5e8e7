import { folded } from "../../formats/folding.ts";
import { withMarksInOrder } from "../../phonology/diacritics.ts";
import { changeFeatures } from "../../phonology/feature-change.ts";
import { type Feature, type FeatureSpec, featuresOf, isKnown } from "../../phonology/features.ts";
import { stressMarkOf } from "../../phonology/stress.ts";
import type { Segment } from "../../phonology/word.ts";

interface Translation {
  /** The feature of ours that is nearest to it. */
  readonly nearest: Feature;
  /** Its value for a sound with these features of ours, where that is not simply the value of the nearest. */
  readonly value?: (sound: FeatureSpec) => boolean | undefined;
}

const isPostalveolar = (s: FeatureSpec) => s.coronal && !s.anterior && !s.retroflex;
const isContinuant = (s: FeatureSpec) => !!(s.nasal || (s.cont && !s.tap));
/** DiaSim gives kʷ and lˠ the tongue body of u. */
const isRaised = (s: FeatureSpec) => s.cons && (s.round || s.velarized);

/**
 * DiaSim's default features. They divide the sounds otherwise than ours do: its nasals are continuants,
 * its a is front and tense, its rounded vowels are labial.
 */
const TRANSLATIONS: Readonly<Record<string, Translation>> = {
  syl: { nearest: "syl" },
  son: { nearest: "son" },
  lat: { nearest: "lateral" },
  voi: { nearest: "voice" },
  cg: { nearest: "glottalized" },
  round: { nearest: "round" },
  rtr: { nearest: "pharyngealized" },
  long: { nearest: "long" },
  stres: { nearest: "stress" },
  prim: { nearest: "primary" },
  cons: { nearest: "cons", value: (s) => s.cons && !(s.rhotic && !s.tap && !s.trill) },
  cor: { nearest: "coronal", value: (s) => s.coronal && !(s.high && !s.palatalized) },
  cont: { nearest: "cont", value: isContinuant },
  delrel: { nearest: "delrel", value: (s) => (isContinuant(s) ? undefined : s.delrel) },
  nas: { nearest: "nasal", value: (s) => !!(s.nasal || s.prenasal) },
  strid: {
    nearest: "strident",
    value: (s) => !!(s.strident || (!s.son && s.cont && (s.labiodental || (s.dorsal && !s.high)))),
  },
  sg: { nearest: "aspirated", value: (s) => !!(s.aspirated || (s.glottal && s.cont)) },
  ant: { nearest: "anterior", value: (s) => !!(s.anterior || (s.labial && !s.dorsal)) },
  distr: { nearest: "dental", value: (s) => (s.coronal ? !!(s.dental || isPostalveolar(s)) : undefined) },
  lab: { nearest: "labial", value: (s) => !!(s.labial || s.round) },
  hi: { nearest: "high", value: (s) => !!(s.high || isRaised(s)) },
  lo: { nearest: "low", value: (s) => !!(s.low || s.pharyngeal) },
  back: {
    nearest: "back",
    value: (s) => !!((s.back && !s.central) || (s.low && s.reduced) || s.pharyngeal || isRaised(s)),
  },
  front: {
    nearest: "front",
    value: (s) => !!(s.front || (s.low && s.central && !s.reduced) || isPostalveolar(s)),
  },
  tense: { nearest: "tense", value: (s) => (s.low && !s.cons ? !s.reduced && s.back : s.tense) },
};

/** A matrix in DiaSim's features. Null is its 0, for a feature that does not apply. */
export type DiaSimMatrix = Readonly<Record<string, boolean | null>>;

/** What DiaSim knows of phones. */
export interface Phones {
  readonly features: readonly string[];
  /** The phones that a cascade may meet besides those of its lexicon. */
  readonly assumed: readonly Segment[];
  /** The one symbol for all that have this one's features. Undefined if it has none. */
  usual(symbol: Segment): Segment | undefined;
  meets(segment: Segment, matrix: DiaSimMatrix): boolean;
  /** Undefined where the result cannot be known. */
  changed(segment: Segment, matrix: DiaSimMatrix): Segment | undefined;
}

export const segmentOfSymbol = (symbol: string): Segment =>
  withMarksInOrder(folded(symbol.trim(), "", () => {}).normalize("NFC"));

/** Whether a feature has the same value on every sound in both systems. */
const isShared = (name: string) => !TRANSLATIONS[name]!.value;

/** The features of ours that are nearest to those of a matrix. */
export const nearestOf = (matrix: DiaSimMatrix): FeatureSpec =>
  Object.fromEntries(
    Object.entries(matrix).flatMap(([name, value]) =>
      Object.hasOwn(TRANSLATIONS, name) && value !== null ? [[TRANSLATIONS[name]!.nearest, value]] : [],
    ),
  );

const VOWELS = "i y ɨ ɯ u ɪ ʊ e ø o ə ɛ œ ʌ ɔ ɐ æ a ɑ ɒ".split(" ");

/** A class that held for every sound of the chart would be unreadable, so rare ones count only where they occur. */
const EVERYDAY = [
  ..."t p k d b ɡ c ɟ q ʔ n m ŋ ɲ s z f v ʃ ʒ x ɣ θ ð ɸ β ç ʝ χ ʁ h t͡s d͡z t͡ʃ d͡ʒ l ʎ r ɾ j w ɥ".split(" "),
  ..."pʰ tʰ kʰ bʰ dʰ ɡʰ kʷ ɡʷ kʲ t̪ d̪ n̪ ʈ ɖ ɳ ʂ".split(" "),
  ...VOWELS.flatMap((vowel) => [
    vowel,
    `${vowel}ː`,
    `${vowel}\u0303`,
    `ˈ${vowel}`,
    `ˌ${vowel}`,
    `ˈ${vowel}ː`,
  ]),
];

/** A change of DiaSim's features as a change of ours. */
export function changeFor(matrix: DiaSimMatrix, stressed: boolean): FeatureSpec {
  const change: { [Name in Feature]?: boolean } = nearestOf(matrix);
  // Our central vowels are back, and our rounded sounds are not labial.
  if (matrix.back) change.central = false;
  if (matrix.round !== undefined) delete change.labial;
  // DiaSim's new stress is secondary unless it is said to be primary.
  if (matrix.stres && !stressed) change.primary ??= false;
  return change;
}

/** DiaSim's default phones, as far as our own features can tell them. */
export const DEFAULT_PHONES: Phones = {
  features: Object.keys(TRANSLATIONS),
  assumed: EVERYDAY.map(segmentOfSymbol),
  usual: (symbol) => symbol,
  meets(segment, matrix) {
    const sound = featuresOf(segment);
    return (
      isKnown(segment) &&
      Object.entries(matrix).every(([name, wanted]) => {
        const { nearest, value } = TRANSLATIONS[name]!;
        return ((value ? value(sound) : sound[nearest]) ?? null) === wanted;
      })
    );
  },
  changed: (segment, matrix) =>
    Object.keys(matrix).every((name) => name === "nas" || name === "sg" || isShared(name))
      ? changeFeatures(segment, changeFor(matrix, stressMarkOf(segment) !== ""))
      : undefined,
};
