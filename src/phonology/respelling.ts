import type { ChartLetter } from "./chart.ts";
import { DIACRITICS, type Diacritic, diacriticOn, PRENASALS, rankOfMark } from "./diacritics.ts";
import { AT, assign, type Feature, type FeatureSpec, type FeatureVector, meets } from "./feature-vector.ts";
import { type Spelling, segmentOf } from "./spelling.ts";
import { PRIMARY_STRESS, SECONDARY_STRESS } from "./stress.ts";
import type { Segment } from "./word.ts";

/** A vowel bears one of these, so a new one replaces the old. */
const TONES: readonly Feature[] = ["hightone", "lowtone", "midtone", "rising", "falling"];

export const valueIn = (spec: FeatureSpec, feature: Feature) => (spec[feature] ? 1 : -1);
export const named = (spec: FeatureSpec) => Object.keys(spec) as Feature[];

const contradicts = (sets: FeatureSpec, spec: FeatureSpec) =>
  named(sets).some(
    (feature) =>
      spec[feature] === !sets[feature] ||
      (TONES.includes(feature) && TONES.some((tone) => tone !== feature && spec[tone])),
  );

/** The diacritics that a change may write, each for the first feature that it sets. */
const WRITTEN = DIACRITICS.filter(({ written }) => written);
const writtenFor = (vector: FeatureVector, feature: Feature, value: boolean) =>
  WRITTEN.find(({ sets, on }) => sets[feature] === value && named(sets)[0] === feature && meets(vector, on));

function stressAfter(stress: string, spec: FeatureSpec): string {
  if (spec.stress === false) return "";
  if (spec.primary) return PRIMARY_STRESS;
  if (stress === "" && !spec.stress) return "";
  return spec.primary === false ? SECONDARY_STRESS : stress || PRIMARY_STRESS;
}

function onsetAfter(onset: string, letter: ChartLetter, spec: FeatureSpec): string {
  const others = [...onset].filter((mark) => !PRENASALS.includes(mark));
  const prenasal = (spec.prenasal ?? others.length < onset.length) && letter.vector[AT.nasal] === -1;
  const kept = others.filter((mark) => !contradicts(diacriticOn(letter.vector, mark)?.sets ?? {}, spec));
  if (!prenasal || letter.vector[AT.syl] === 1) return kept.join("");
  const { vector } = letter;
  return (vector[AT.labial] === 1 ? "ᵐ" : vector[AT.back] === 1 ? "ᵑ" : "ⁿ") + kept.join("");
}

/** A spelling on another letter: the old marks that still say something, and new ones for what it lacks. */
export function respelled(source: Spelling, letter: ChartLetter, spec: FeatureSpec): Spelling {
  const vector = letter.vector.slice();
  const marks: string[] = [];
  const write = ({ mark, sets }: Diacritic) => {
    assign(vector, sets);
    marks.push(mark);
  };
  const supply = (feature: Feature) => {
    if (spec[feature] === undefined || vector[AT[feature]] === valueIn(spec, feature)) return;
    const diacritic = writtenFor(vector, feature, spec[feature]);
    if (diacritic) write(diacritic);
  };
  const before = source.letter.vector.slice();
  supply("syl");
  for (const mark of source.marks) {
    const meaning = diacriticOn(before, mark);
    if (meaning === undefined) marks.push(mark);
    else {
      assign(before, meaning.sets);
      if (meets(vector, meaning.on) && !meets(vector, meaning.sets) && !contradicts(meaning.sets, spec))
        write(meaning);
    }
  }
  const kept = marks.length;
  named(spec).forEach(supply);
  if (marks.length > kept) marks.sort((a, b) => rankOfMark(a) - rankOfMark(b));
  const stress = vector[AT.syl] === 1 ? stressAfter(source.stress, spec) : "";
  return { stress, onset: onsetAfter(source.onset, letter, spec), letter, marks };
}

/** A list that writes `tʃ` without a tie bar gets `dʒ` without one. */
export function writtenLike(spelling: Spelling, source: Spelling): Segment {
  const untied = /^\p{L}\p{L}/u.test(source.letter.symbol);
  return untied ? segmentOf(spelling).replace("\u0361", "") : segmentOf(spelling);
}

const MARKABLE = new Set([
  ...WRITTEN.flatMap(({ sets }) => Object.entries(sets).map(String)),
  ...["stress", "primary", "prenasal"].flatMap((feature) => [`${feature},true`, `${feature},false`]),
]);

/** Whether a mark can give a letter this value of a feature. */
export const isMarkable = (feature: Feature, value: boolean): boolean => MARKABLE.has(`${feature},${value}`);
