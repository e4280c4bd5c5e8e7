/**
 * Each feature, with how much two sounds differ when they differ in it. The order is that of usualness:
 * of two names for one class or change, the one with the earlier features is chosen.
 */
const WEIGHTS = {
  syl: 4,
  nasal: 2,
  son: 1.5,
  voice: 1,
  cont: 1.5,
  high: 1,
  back: 1.2,
  low: 1,
  round: 1,
  long: 0.5,
  stress: 0.2,
  labial: 1.5,
  coronal: 1.5,
  dorsal: 1.2,
  cons: 1,
  strident: 0.8,
  lateral: 0.8,
  aspirated: 0.5,
  palatalized: 0.5,
  anterior: 0.7,
  tense: 0.6,
  approx: 0.5,
  delrel: 1,
  rhotic: 0.5,
  glottal: 0.5,
  hightone: 0.2,
  lowtone: 0.2,
  primary: 0.1,
  retroflex: 0.4,
  glottalized: 0.6,
  prenasal: 0.6,
  dental: 0.3,
  labiodental: 0.3,
  pharyngeal: 0.8,
  velarized: 0.4,
  pharyngealized: 0.5,
  tap: 0.3,
  trill: 0.3,
  click: 2,
  diphthong: 1,
  rising: 0.2,
  falling: 0.2,
  midtone: 0.2,
  tone: 4,
  // These three only tell apart vowels that transcribers use for one another.
  central: 0,
  reduced: 0,
  front: 0,
};

export type Feature = keyof typeof WEIGHTS;
export const FEATURES = Object.keys(WEIGHTS) as readonly Feature[];

/** `[-son, +voice]` is `{son: false, voice: true}`. */
export type FeatureSpec = { readonly [feature in Feature]?: boolean };

/** In the order of FEATURES: 1, −1, or 0 where the feature does not apply to the sound. */
export type FeatureVector = Int8Array;

export const AT = Object.fromEntries(FEATURES.map((feature, i) => [feature, i])) as Record<Feature, number>;

const WEIGHT_AT = Float64Array.from(Object.values(WEIGHTS));
const ONE_SIDED = 0.05;

/** Writes a specification into a vector. */
export function assign(vector: FeatureVector, spec: FeatureSpec): FeatureVector {
  for (const feature in spec) vector[AT[feature as Feature]] = spec[feature as Feature] ? 1 : -1;
  return vector;
}

export function meets(vector: FeatureVector, spec: FeatureSpec): boolean {
  for (const feature in spec)
    if (vector[AT[feature as Feature]] !== (spec[feature as Feature] ? 1 : -1)) return false;
  return true;
}

/** The summed weights of the features in which two sounds differ. */
export function difference(a: FeatureVector, b: FeatureVector): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++)
    if (a[i] !== b[i]) sum += a[i] === 0 || b[i] === 0 ? ONE_SIDED * WEIGHT_AT[i]! : WEIGHT_AT[i]!;
  return sum;
}
