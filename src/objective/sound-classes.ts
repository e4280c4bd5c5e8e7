import { classesUnder } from "../learning/feature-sets.ts";
import { inChartOrder } from "../phonology/chart-order.ts";
import type { FeatureSpec } from "../phonology/feature-vector.ts";
import { hasFeatures, isVowel } from "../phonology/features.ts";
import { stressMarkOf, withoutStress } from "../phonology/stress.ts";
import type { Segment } from "../phonology/word.ts";
import { isMark } from "../phonology/word.ts";
import type { Sound } from "../rules/rule.ts";
import { featureBits, isFamiliar } from "./familiarity.ts";
import type { Grammar } from "./grammar.ts";

/** A class of sounds, as a law would name it. */
export interface SoundClass {
  readonly anyOf: readonly Sound[];
  readonly members: readonly Segment[];
  /** The bits of its features. */
  readonly weight: number;
}

/** A class of no more members than this is easier to read as a list. */
const LISTED_AT_MOST = 4;
/** Added for a class with both vowels and true consonants in it. */
const MIXED_BITS = 3;

const STRESS: readonly FeatureSpec[] = [
  { stress: true },
  { stress: false },
  { primary: true },
  { primary: false },
];

/** The degrees of stress that some segments have. */
export const stressesIn = (segments: readonly Segment[]): readonly FeatureSpec[] =>
  STRESS.slice(0, 2 * new Set(segments.map(stressMarkOf).filter(Boolean)).size);

export function classWeight(features: FeatureSpec, members: readonly Segment[]): number {
  const isTrueConsonant = (sound: Segment) =>
    !isVowel(sound) && !hasFeatures(sound, { cons: false, son: true });
  return featureBits(features) + (members.some(isVowel) && members.some(isTrueConsonant) ? MIXED_BITS : 0);
}

/**
 * The natural classes of a language, the likeliest first. `stages` are its segments at different times: a small class
 * is listed with the members that it has in one of them, so that a law names no sound that is not yet there.
 */
export function soundClassesOf(
  stages: readonly (readonly Segment[])[],
  grammar: Grammar,
  lists: boolean,
): SoundClass[] {
  const plain = (segments: readonly Segment[]) =>
    [...new Set(segments.filter((segment) => !isMark(segment)).map(withoutStress))].sort(inChartOrder);
  const all = plain(stages.flat());
  const found = new Map<string, SoundClass>();
  const add = (anyOf: readonly Sound[], members: readonly Segment[], weight: number) => {
    const key = JSON.stringify(anyOf);
    if (weight < (found.get(key)?.weight ?? Infinity)) found.set(key, { anyOf, members, weight });
  };
  const inventories = stages.map((stage) => new Set(plain(stage)));
  const stresses = grammar.features === "none" ? [] : stressesIn(stages.flat());
  const vowels = all.filter(isVowel);
  for (const stress of stresses) add([{ kind: "class", features: stress }], vowels, featureBits(stress));
  for (const { features, members } of classesUnder(grammar, all)) {
    const weight = classWeight(features, members);
    if (members.length < 2 || featureBits(features) === 0 || "stress" in features) continue;
    const most = !lists ? 0 : isFamiliar(features) ? 2 : LISTED_AT_MOST;
    if (members.length > most) add([{ kind: "class", features }], members, weight);
    // Of two lists that do equally well, the shorter is taken.
    for (const some of [
      members,
      ...inventories.map((stage) => members.filter((member) => stage.has(member))),
    ])
      if (some.length > 1 && some.length <= most)
        add(
          some.map((segment) => ({ kind: "segment", segment })),
          some,
          weight - 0.2 / some.length,
        );
    const { syl: _, ...quality } = features;
    if (members.every(isVowel) && Object.keys(quality).length === 1)
      for (const stress of stresses)
        add(
          [{ kind: "class", features: { ...quality, ...stress } }],
          members,
          featureBits({ ...quality, ...stress }),
        );
  }
  return [...found.values()].sort((a, b) => a.weight - b.weight);
}
