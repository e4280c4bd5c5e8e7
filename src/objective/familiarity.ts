import type { Feature, FeatureSpec } from "../phonology/features.ts";

/** What it takes to name a value of a feature, by how often laws do: the plus, then the minus. */
const NAMING: { readonly [feature in Feature]?: readonly [plus: number, minus: number] } = {
  nasal: [3, 4.5],
  son: [4, 3.5],
  voice: [3.5, 3],
  cont: [3.5, 3.5],
  high: [3, 4],
  back: [3.5, 2.5],
  low: [3.5, 4.5],
  round: [3, 5],
  long: [3, 3.5],
  stress: [2.5, 2.5],
  primary: [2.5, 3],
  labial: [3.5, 6.5],
  coronal: [3.5, 6],
  dorsal: [3.5, 6.5],
  cons: [4.5, 4.5],
  strident: [4, 7],
  approx: [4, 6.5],
  lateral: [5, 7.5],
  aspirated: [4, 5.5],
  palatalized: [4, 5.5],
  glottalized: [4, 6],
  prenasal: [4, 6],
  anterior: [6, 5],
  tense: [5, 5],
  delrel: [5, 6],
  rhotic: [5.5, 7.5],
  glottal: [4.5, 7],
  hightone: [3, 4],
  lowtone: [3, 4],
};
const UNFAMILIAR = [7, 9] as const;

/** Each feature after the first has fewer sounds to choose among. */
const FURTHER = -0.5;

/** The bits to name some features, leaving aside whether the sound is a vowel. */
export function featureBits({ syl, ...features }: FeatureSpec = {}): number {
  const bits = Object.entries(features).map(
    ([feature, value]) => (NAMING[feature as Feature] ?? UNFAMILIAR)[value ? 0 : 1],
  );
  return bits.reduce((sum, each) => sum + each, Math.max(0, bits.length - 1) * FURTHER);
}

/** The features in which whole classes are known to change: voicing, lenition, raising, lengthening and so on. */
const PROCESSES = new Set(
  `syl nasal voice cont high back low round long stress primary aspirated palatalized glottalized prenasal
   anterior retroflex tense hightone lowtone rising falling`.split(/\s+/),
);
/** These only choose between two results of a process, as between θ and s. */
const DETAILS = new Set(["strident", "delrel", "central"]);

export function isProcess(change: FeatureSpec): boolean {
  const features = Object.keys(change);
  const processes = features.filter((feature) => PROCESSES.has(feature)).length;
  return (
    processes > 0 &&
    features.length <= 2 &&
    features.every((name) => PROCESSES.has(name) || DETAILS.has(name))
  );
}

/** Whether a class is one feature that a linguist reads at a glance, such as [+nasal]. */
export const isFamiliar = (features: FeatureSpec): boolean => featureBits(features) <= 4;
