import { featureChangeFor } from "../../phonology/feature-change.ts";
import { type Feature, featuresOf, hasFeatures, isVowel } from "../../phonology/features.ts";
import { withoutStress } from "../../phonology/stress.ts";
import type { Segment } from "../../phonology/word.ts";
import type { SoundPair } from "./phonemes.ts";

const ARTICULATORS: readonly Feature[] = ["labial", "coronal", "dorsal", "glottal"];
const TONES: readonly string[] = ["hightone", "lowtone", "rising", "falling"];

const isLiquid = (sound: Segment) => hasFeatures(sound, { cons: true, approx: true });
const isNasal = (sound: Segment) => hasFeatures(sound, { nasal: true });
const isTappable = (sound: Segment) =>
  hasFeatures(sound, { son: false, cont: false, voice: true, coronal: true, strident: false });

/** Whether a phonologist would suspect one phoneme. English h and ŋ never contrast, and nobody does. */
export function areSimilar(a: Segment, b: Segment): boolean {
  if (withoutStress(a) === withoutStress(b) || isVowel(a) !== isVowel(b)) return false;
  const changed = Object.keys(featureChangeFor([[a, b]]) ?? {});
  if (isVowel(a)) return changed.length === 1 && !TONES.includes(changed[0]!);
  if (isNasal(a) || isNasal(b)) return isNasal(a) && isNasal(b);
  if (isLiquid(a) || isLiquid(b)) return [a, b].every((sound) => isLiquid(sound) || isTappable(sound));
  const [first, second] = [featuresOf(a), featuresOf(b)];
  const homorganic = ARTICULATORS.some((feature) => first[feature] && second[feature]);
  return homorganic && changed.length > 0 && changed.length <= 2;
}

/** Whether different sounds all differ from their partners in the same features, as p t k do from b d ɡ. */
export function areParallel(pairs: readonly SoundPair[]): boolean {
  const change = new Set(pairs.flat()).size === 2 * pairs.length && featureChangeFor(pairs);
  if (!change) return false;
  const lacks = (sound: Segment) =>
    Object.entries(change).every(([name, value]) => !hasFeatures(sound, { [name]: value }));
  return pairs.every(([base]) => lacks(base));
}
