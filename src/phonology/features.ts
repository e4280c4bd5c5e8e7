import { UNMARKED } from "./chart.ts";
import { declaredFeatures } from "./declared-symbols.ts";
import {
  AT,
  assign,
  difference,
  FEATURES,
  type FeatureSpec,
  type FeatureVector,
  meets,
} from "./feature-vector.ts";
import { spellingOf, vectorOfSpelling } from "./spelling.ts";
import { stressMarkOf } from "./stress.ts";
import { isTone } from "./tones.ts";
import type { Segment } from "./word.ts";

export { FEATURES, type Feature, type FeatureSpec } from "./feature-vector.ts";

const NO_FEATURES = new Int8Array(FEATURES.length);
const TONE = assign(NO_FEATURES.slice(), { tone: true });

/** The difference at which two sounds have nothing in common. */
const UNRELATED = 14;

const vectors = new Map<Segment, FeatureVector>();
const specs = new Map<Segment, FeatureSpec>();

/** What is not declared is as in a plain consonant, or in a plain vowel if the symbol is `[+syl]`. */
function declaredVector(segment: Segment): FeatureVector | undefined {
  const features = declaredFeatures(segment);
  if (!features) return undefined;
  const plain = features.syl
    ? vectorOf(`${stressMarkOf(segment)}ə`)
    : assign(UNMARKED.slice(), { cons: true });
  return assign(plain.slice(), features);
}

export function vectorOf(segment: Segment): FeatureVector {
  let vector = vectors.get(segment);
  if (vector === undefined) {
    const spelling = spellingOf(segment);
    vector = spelling
      ? vectorOfSpelling(spelling)
      : isTone(segment)
        ? TONE
        : (declaredVector(segment) ?? NO_FEATURES);
    vectors.set(segment, vector);
  }
  return vector;
}

/** The features that apply to a segment. An unknown symbol has none. */
export function featuresOf(segment: Segment): FeatureSpec {
  let features = specs.get(segment);
  if (features === undefined) {
    const vector = vectorOf(segment);
    features = Object.freeze(
      Object.fromEntries(FEATURES.flatMap((feature, i) => (vector[i] ? [[feature, vector[i] === 1]] : []))),
    );
    specs.set(segment, features);
  }
  return features;
}

/** A feature that does not apply to a segment is neither + nor −: t is not [-stress]. */
export const hasFeatures = (segment: Segment, spec: FeatureSpec): boolean => meets(vectorOf(segment), spec);

export const isKnown = (segment: Segment): boolean => vectorOf(segment) !== NO_FEATURES;

/** Whether `V` matches it, as it does a syllabic consonant. */
export const isVowel = (segment: Segment): boolean => vectorOf(segment)[AT.syl] === 1;

/** From 0, for a segment and itself, to 1. An unknown symbol is as far as can be from every other. */
export function featureDistance(a: Segment, b: Segment): number {
  if (a === b) return 0;
  if (!isKnown(a) || !isKnown(b) || isTone(a) !== isTone(b)) return 1;
  return Math.min(1, (0.2 + difference(vectorOf(a), vectorOf(b))) / UNRELATED);
}

export type SegmentKind = "vowels" | "consonants" | "tones";

export const kindOfSegment = (segment: Segment): SegmentKind =>
  isVowel(segment) ? "vowels" : isTone(segment) ? "tones" : "consonants";
