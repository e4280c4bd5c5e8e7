import { type Articulation, LETTERS } from "./chart.ts";
import {
  AT,
  assign,
  difference,
  FEATURES,
  type Feature,
  type FeatureSpec,
  type FeatureVector,
} from "./feature-vector.ts";
import { isKnown, vectorOf } from "./features.ts";
import { isMarkable, named, respelled, valueIn, writtenLike } from "./respelling.ts";
import { spellingOf, vectorOfSpelling } from "./spelling.ts";
import type { Segment } from "./word.ts";

const names = (list: string) => list.split(" ") as Feature[];

const MANNER = names("syl cons son cont nasal approx lateral rhotic tap trill delrel strident");
const PLACE = names("labial coronal dorsal glottal pharyngeal cons");

/** Features that a change leaves alone, unless it names them or one of those beside them. */
const ANCHORS: readonly (readonly [Feature, readonly Feature[]])[] = [
  ...names("syl nasal click diphthong long glottalized").map((feature) => [feature, []] as const),
  ["prenasal", ["nasal"]],
  ...names("son cont").map((feature) => [feature, MANNER] as const),
  ...names("labial dorsal").map((feature) => [feature, [...PLACE, ...names("syl round")]] as const),
  ...names("coronal glottal pharyngeal").map((feature) => [feature, PLACE] as const),
];

/** A letter of its own is preferred to a diacritic: d becomes t, not d̥, and p becomes m, not m̥. */
const MARK_PRICE = 0.35;

/** A usual sound is preferred to a slightly nearer rare one: the affricate of t is t͡s, not t͡θ. */
const RARE = new Set("t͡θ d͡ð k͡p ɡ͡b ŋ͡m ȵ ɧ ʡ ᵻ ᵿ".split(" "));
const RARE_PRICE = 0.7;

function nearest(segment: Segment, spec: FeatureSpec): Segment {
  const source = spellingOf(segment);
  if (source === undefined) return segment;
  const from = vectorOf(segment);
  const asked = named(spec);
  // A feature that applies neither before nor after is no obstacle: [+cont, +labiodental] takes k to x.
  const has = (vector: FeatureVector, feature: Feature) =>
    vector[AT[feature]] === valueIn(spec, feature) || (vector[AT[feature]] === 0 && from[AT[feature]] === 0);
  if (asked.every((feature) => has(from, feature))) return segment;

  const anchors = ANCHORS.filter(([anchor, free]) => ![anchor, ...free].some((feature) => feature in spec));
  const fixed = anchors.map(([anchor]) => AT[anchor]);
  const required = asked.filter((feature) => !isMarkable(feature, spec[feature]!));
  const agree = (a: FeatureVector, b: FeatureVector) => fixed.every((at) => (a[at] === 1) === (b[at] === 1));
  const wanted = assign(from.slice(), spec);
  // Glides have an articulator and vowels have none, which must not keep u from w.
  if ("syl" in spec) wanted[AT.labial] = wanted[AT.dorsal] = 0;
  // An obstruent made nasal is a nasal stop: s becomes n, not a nasalised approximant.
  if (spec.nasal && from[AT.son] === -1) assign(wanted, { cont: false, ...spec });
  let [best, lowest] = [source, Number.POSITIVE_INFINITY];
  for (const letter of [source.letter, ...LETTERS]) {
    const { vector: bare } = letter;
    if (!agree(bare, source.letter.vector)) continue;
    if (!required.every((feature) => bare[AT[feature]] === 0 || has(bare, feature))) continue;
    const spelling = respelled(source, letter, spec);
    const vector = vectorOfSpelling(spelling);
    if (!asked.every((feature) => has(vector, feature)) || !agree(vector, from)) continue;
    const cost =
      difference(wanted, vector) +
      MARK_PRICE * spelling.marks.length +
      (RARE.has(letter.symbol) ? RARE_PRICE : 0);
    if (cost < lowest - 1e-9) [best, lowest] = [spelling, cost];
  }
  // A letter and a mark can spell another letter, as z and an acute do.
  const changed = writtenLike(best, source);
  return best !== source && asked.every((feature) => has(vectorOf(changed), feature)) ? changed : segment;
}

const changes = new Map<string, Segment>();

/** The sound nearest to `segment` that has the features, or `segment` itself if there is no such sound. */
export function changeFeatures(segment: Segment, spec: FeatureSpec): Segment {
  let key = `${segment} `;
  for (const feature in spec) key += (spec[feature as Feature] ? "+" : "-") + feature;
  let changed = changes.get(key);
  if (changed === undefined) {
    changed = nearest(segment, spec);
    changes.set(key, changed);
  }
  return changed;
}

/** Where a series has no letter at a place, the places that stand in for it. */
const NEARBY: { readonly [place in Articulation]?: readonly Articulation[] } = {
  bilabial: ["labiodental"],
  labiodental: ["bilabial"],
  dental: ["alveolar"],
  postalveolar: ["palatal"],
  alveolopalatal: ["palatal", "postalveolar"],
  palatal: ["postalveolar"],
  uvular: ["velar"],
  labiovelar: ["velar"],
  labiopalatal: ["palatal"],
};

/** Word lists seldom write these: a nasal is m before f, and ŋ before w. */
const SELDOM_WRITTEN: Readonly<Record<string, RegExp>> = { ɱ: /./u, ȵ: /./u, ŋ͡m: /[wʍ]/u };

function atPlaceOf(segment: Segment, from: Segment): Segment {
  const [source, model] = [spellingOf(segment), spellingOf(from)];
  const place = model?.letter.place;
  if (source?.letter.series === undefined || place === undefined) return segment;
  const letter = [place, ...(NEARBY[place] ?? [])]
    .map((at) => LETTERS.find((other) => other.place === at && other.series === source.letter.series))
    .find((other) => other !== undefined && !SELDOM_WRITTEN[other.symbol]?.test(from));
  if (letter === undefined) return segment;
  const dental = model!.marks.includes("\u032a");
  return writtenLike(respelled(source, letter, letter.place === "alveolar" ? { dental } : {}), source);
}

/** A consonant at the place of articulation of another, or unchanged if the chart has no such sound. */
export function takePlace(segment: Segment, from: Segment): Segment {
  const key = `${segment} at ${from}`;
  let changed = changes.get(key);
  if (changed === undefined) {
    changed = atPlaceOf(segment, from);
    changes.set(key, changed);
  }
  return changed;
}

const MOST_FEATURES = 3;

/** A change may name these though no sound changes in them, to choose between two near results. */
const DECIDING = names("central strident delrel tense");

function* subsets<T>(items: readonly T[], size: number, start = 0): Generator<T[]> {
  if (size === 0) yield [];
  else
    for (let i = start; i < items.length; i++)
      for (const rest of subsets(items, size - 1, i + 1)) yield [items[i]!, ...rest];
}

function smallestChange(pairs: readonly (readonly [Segment, Segment])[]): FeatureSpec | undefined {
  if (!pairs.every(([from, to]) => from === to || (isKnown(from) && isKnown(to)))) return undefined;
  const vectors = pairs.map(([from, to]) => [vectorOf(from), vectorOf(to)] as const);
  const usable = FEATURES.flatMap((feature, at) => {
    const values = new Set(
      vectors.map(([from, to]) => to[at] || (from[at] && Number.NaN)).filter((v) => v !== 0),
    );
    const [value] = values;
    const matters = DECIDING.includes(feature) || vectors.some(([from, to]) => from[at] !== to[at]);
    return values.size === 1 && !Number.isNaN(value) && matters ? [[feature, value === 1] as const] : [];
  });
  // Most sets of pairs have no change in common, and this finds that out without trying any.
  const needs = ANCHORS.filter(([anchor]) =>
    vectors.some(([from, to]) => (from[AT[anchor]] === 1) !== (to[AT[anchor]] === 1)),
  ).map(([anchor, free]) => [anchor, ...free]);
  const frees = (spec: FeatureSpec) => needs.every((any) => any.some((feature) => feature in spec));
  if (!frees(Object.fromEntries(usable))) return undefined;
  for (let size = 1; size <= MOST_FEATURES; size++)
    for (const subset of subsets(usable, size)) {
      const spec: FeatureSpec = Object.fromEntries(subset);
      if (frees(spec) && pairs.every(([from, to]) => changeFeatures(from, spec) === to)) return spec;
    }
  return undefined;
}

const smallest = new Map<string, FeatureSpec | undefined>();

/** The smallest change, of three features at most, that takes each segment to its partner. */
export function featureChangeFor(pairs: readonly (readonly [Segment, Segment])[]): FeatureSpec | undefined {
  if (pairs.every(([from, to]) => from === to)) return undefined;
  const key = pairs.join(" ");
  if (!smallest.has(key)) smallest.set(key, smallestChange(pairs));
  return smallest.get(key);
}
