import { AT, type Feature, type FeatureSpec } from "../phonology/feature-vector.ts";
import { vectorOf } from "../phonology/features.ts";
import type { Segment } from "../phonology/word.ts";
import type { Grammar } from "./grammar.ts";

type Value = readonly [Feature, boolean];

const valuesIn = (text: string): Value[] =>
  text.split(/\s+/u).map((value) => [value.slice(1) as Feature, value[0] === "+"]);

/**
 * The values by which phonologists name classes, the most usual first. Most minus values mean only "all the rest", and
 * name no class, though some may narrow one. A search that had them would explain any exception by its neighbour.
 */
const FAMILIES: readonly {
  readonly base: readonly Value[];
  readonly values: readonly Value[];
  readonly narrowing: readonly Value[];
  readonly most: number;
}[] = [
  {
    base: [["syl", true]],
    values: valuesIn(
      "+high -back +round +low -high +back +long -long +nasal -low -round +tense -tense +central +diphthong +hightone +lowtone +rising +falling",
    ),
    narrowing: valuesIn("-nasal -hightone"),
    most: 2,
  },
  {
    base: [["syl", false]],
    values:
      valuesIn(`-son +nasal +son -voice +voice -cont +cont +labial +coronal +dorsal +approx +strident +glottal -cons +cons +lateral
      +rhotic +delrel -anterior +anterior +aspirated +glottalized +prenasal +palatalized +retroflex +long +round -back +back`),
    narrowing: valuesIn("-coronal -delrel -strident -aspirated -nasal"),
    most: 3,
  },
  {
    base: [],
    values: valuesIn("+nasal -back +round +voice +son +approx +cont -cons"),
    narrowing: [],
    most: 1,
  },
  {
    base: [["cons", false]],
    values: valuesIn("-back +round +high +son"),
    narrowing: valuesIn("+high"),
    most: 2,
  },
];

/** Only vowels have the first of these, and only consonants the rest, so a class that names one needs no `syl`. */
const SAYS_KIND = new Set(
  `+tense -tense +central +diphthong +hightone +lowtone +rising +falling -son -voice -cont +labial +coronal +dorsal +strident +glottal
   +cons +lateral +delrel -anterior +anterior +prenasal +retroflex`.split(/\s+/u),
);

/** The features that an IPA chart names. The others cut across its rows and columns, as [+coronal] does. */
const PHONETIC = new Set(
  `syl son nasal cont delrel lateral tap trill voice aspirated glottalized prenasal palatalized labial dental labiodental retroflex
   pharyngeal glottal high low front central back round tense long stress primary hightone lowtone rising falling tone`.split(
    /\s+/u,
  ),
);

export const allowsFeatures = ({ features }: Grammar, spec: FeatureSpec): boolean =>
  features === "all" || (features === "simple" && Object.keys(spec).every((name) => PHONETIC.has(name)));

/** Major class first, as a linguist writes them: [-son, +voice], [+syl, +nasal]. */
const WRITTEN_FIRST: readonly Feature[] = ["syl", "cons", "son", "cont"];
const writtenAt = (feature: Feature) =>
  WRITTEN_FIRST.includes(feature) ? WRITTEN_FIRST.indexOf(feature) - WRITTEN_FIRST.length : AT[feature];

function specOf(values: readonly Value[]): FeatureSpec {
  const needsKind = !values.some(([feature, value]) => SAYS_KIND.has((value ? "+" : "-") + feature));
  return Object.fromEntries(
    values
      .filter(([feature]) => needsKind || feature !== "syl")
      .sort(([a], [b]) => writtenAt(a) - writtenAt(b)),
  );
}

/** Each set of two or more of these sounds that a law can name as a class, once, under its shortest and most usual name. */
export function classesAmong(sounds: readonly Segment[], grammar: Grammar): FeatureSpec[] {
  const vectors = sounds.map(vectorOf);
  const narrowed = (members: readonly number[], [feature, value]: Value) =>
    members.filter((at) => vectors[at]![AT[feature]] === (value ? 1 : -1));
  let level = FAMILIES.map((family) => ({
    family,
    named: family.base,
    members: family.base.reduce(narrowed, [...sounds.keys()]),
  }));
  const seen = new Set(level.slice(0, 3).map(({ members }) => members.join()));
  const classes: FeatureSpec[] = [];
  for (let size = 1; level.length > 0; size++)
    level = level.flatMap(({ family, named, members }) => {
      // Of three values, one says that they are obstruents.
      if (
        size > family.most ||
        (size === 3 && !named.some(([feature, value]) => feature === "son" && !value))
      )
        return [];
      return [...family.values, ...(size > 1 ? family.narrowing : [])].flatMap((value) => {
        const fewer = narrowed(members, value);
        const spec = specOf([...named, value]);
        if (fewer.length < 2 || seen.has(fewer.join()) || !allowsFeatures(grammar, spec)) return [];
        seen.add(fewer.join());
        classes.push(spec);
        return { family, named: [...named, value], members: fewer };
      });
    });
  return classes;
}
