import { LRUCache } from "lru-cache";
import { AT, FEATURES, type Feature, type FeatureSpec } from "./feature-vector.ts";
import { vectorOf } from "./features.ts";
import type { Segment } from "./word.ts";

export interface NaturalClass {
  readonly features: FeatureSpec;
  /** In the order in which the segments were given. */
  readonly members: readonly Segment[];
}

export interface ClassOptions {
  readonly maxFeatures?: number;
  /** The features that may name a class. By default, all. */
  readonly features?: readonly Feature[];
}

/** One value of one feature, or several, with a bit for each segment that has them. */
interface Named {
  readonly values: readonly (readonly [Feature, boolean])[];
  readonly bits: bigint;
  readonly oddness: number;
}

/** Both values of these name well-known classes. Of the others, the minus is only "all the rest". */
const TWO_SIDED = new Set<Feature>([
  "syl",
  "son",
  "voice",
  "cont",
  "high",
  "back",
  "stress",
  "anterior",
  "tense",
]);

const oddnessOf = (feature: Feature, value: boolean) =>
  AT[feature] + (value || TWO_SIDED.has(feature) ? 0 : 12);

/** Major class first, as a linguist writes them: [-son, +voice], [+syl, +nasal]. */
const WRITTEN_FIRST: readonly Feature[] = ["syl", "cons", "son", "cont"];
const writtenAt = (feature: Feature) =>
  WRITTEN_FIRST.includes(feature) ? WRITTEN_FIRST.indexOf(feature) - WRITTEN_FIRST.length : AT[feature];

function enumerate(segments: readonly Segment[], maxFeatures: number, features: readonly Feature[]) {
  const vectors = segments.map(vectorOf);
  const bitOf = segments.map((_, i) => 1n << BigInt(i));
  const singles = features.flatMap((feature) =>
    [true, false].map((value): Named => {
      let bits = 0n;
      for (const [i, vector] of vectors.entries())
        if (vector[AT[feature]] === (value ? 1 : -1)) bits |= bitOf[i]!;
      return { values: [[feature, value]], bits, oddness: oddnessOf(feature, value) };
    }),
  );

  // Breadth first, so that a class is met under its shortest names before any longer one.
  const found = new Map<bigint, Named>();
  let level: readonly Named[] = [{ values: [], bits: (1n << BigInt(segments.length)) - 1n, oddness: 0 }];
  let useful = singles;
  for (let size = 1; size <= maxFeatures; size++) {
    const next = new Map<bigint, Named>();
    for (const parent of level)
      for (const single of useful) {
        const bits = parent.bits & single.bits;
        if (bits === 0n || (size > 1 && bits === parent.bits) || found.has(bits)) continue;
        const oddness = parent.oddness + single.oddness;
        if (oddness < (next.get(bits)?.oddness ?? Number.POSITIVE_INFINITY))
          next.set(bits, { values: [...parent.values, ...single.values], bits, oddness });
      }
    level = [...next.values()].sort((a, b) => a.oddness - b.oddness);
    for (const named of level) found.set(named.bits, named);
    if (size === 1) useful = [...level];
  }

  return [...found.values()].map(({ values, bits }): NaturalClass => {
    const digits = bits.toString(2);
    return {
      features: Object.fromEntries(values.toSorted(([a], [b]) => writtenAt(a) - writtenAt(b))),
      members: segments.filter((_, i) => digits[digits.length - 1 - i] === "1"),
    };
  });
}

const known = new LRUCache<string, readonly NaturalClass[]>({ max: 128 });

/**
 * Every set of these segments that a few features pick out, once, under its shortest and most usual name.
 * Classes with fewer features come first.
 */
export function naturalClasses(
  segments: readonly Segment[],
  { maxFeatures = 3, features = FEATURES }: ClassOptions = {},
): readonly NaturalClass[] {
  const key = `${maxFeatures} ${features === FEATURES ? "" : features} ${segments.join(" ")}`;
  let classes = known.get(key);
  if (classes === undefined) {
    classes = enumerate([...new Set(segments)], maxFeatures, features);
    known.set(key, classes);
  }
  return classes;
}
