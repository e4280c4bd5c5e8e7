import type { Grammar } from "../objective/grammar.ts";
import { type NaturalClass, naturalClasses } from "../phonology/classes.ts";
import { type Feature, type FeatureSpec, hasFeatures } from "../phonology/features.ts";
import type { Segment } from "../phonology/word.ts";

/** The features that an IPA chart names. The others cut across its rows and columns, as [+coronal] does. */
const PHONETIC = [
  "syl son nasal lateral tap trill voice aspirated glottalized prenasal palatalized",
  "dental labiodental retroflex pharyngeal glottal",
  "high low front central back round tense long stress primary hightone lowtone rising falling tone",
].flatMap((names) => names.split(" ") as Feature[]);

/** The rows and columns of the chart that no one feature picks out. */
const CATEGORIES: Readonly<Record<string, FeatureSpec>> = {
  stop: { son: false, cont: false, delrel: false },
  affricate: { cont: false, delrel: true },
  fricative: { son: false, cont: true },
  liquid: { cons: true, approx: true },
  glide: { syl: false, cons: false, son: true },
  bilabial: { labial: true, labiodental: false },
  alveolar: { coronal: true, anterior: true },
  alveopalatal: { coronal: true, anterior: false },
  velar: { cons: true, dorsal: true, back: true, high: true },
  uvular: { cons: true, dorsal: true, high: false },
};

/** Phonetic features, or a category of the chart with one of them, as in "voiced stop". */
function simpleClasses(segments: readonly Segment[]): NaturalClass[] {
  const singles = naturalClasses(segments, { features: PHONETIC, maxFeatures: 1 });
  const named = Object.values(CATEGORIES).flatMap((category) =>
    [{}, ...singles.map(({ features }) => features)].map((more) => {
      const features = { ...more, ...category };
      return { features, members: segments.filter((segment) => hasFeatures(segment, features)) };
    }),
  );
  const distinct = new Map<string, NaturalClass>();
  for (const found of [...naturalClasses(segments, { features: PHONETIC }), ...named])
    if (!distinct.has(found.members.join())) distinct.set(found.members.join(), found);
  return [...distinct.values()];
}

export function classesUnder({ features }: Grammar, segments: readonly Segment[]): readonly NaturalClass[] {
  if (features === "none") return [];
  return features === "all" ? naturalClasses(segments) : simpleClasses(segments);
}

/** With simple features, a stop may still become a fricative or an affricate. */
export const allowsChange = ({ features }: Grammar, change: FeatureSpec): boolean =>
  features === "all" ||
  (features === "simple" &&
    Object.keys(change).every((name) => [...PHONETIC, "cont", "delrel"].includes(name)));
