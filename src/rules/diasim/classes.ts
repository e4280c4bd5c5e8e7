import type { Feature, FeatureSpec } from "../../phonology/feature-vector.ts";
import { AT } from "../../phonology/feature-vector.ts";
import { featuresOf, hasFeatures, vectorOf } from "../../phonology/features.ts";
import { withoutStress } from "../../phonology/stress.ts";
import type { Segment } from "../../phonology/word.ts";
import type { Sound } from "../rule.ts";

/** Beyond this many classes, a list of the sounds reads better. */
const MOST_CLASSES = 4;

/** A test for this segment alone. A bare vowel would match its stressed forms too. */
export function exactly(segment: Segment, present: readonly Segment[]): Sound & { kind: "segment" } {
  const hasStressedForm = present.some((other) => other !== segment && withoutStress(other) === segment);
  return { kind: "segment", segment, ...(hasStressedForm && { features: { stress: false } }) };
}

/** Starts from one sound's features, and takes each time the one that shuts out most of the unwanted. */
function widestClass(
  sound: Segment,
  wanted: readonly Segment[],
  unwanted: readonly Segment[],
  hint: FeatureSpec,
) {
  const own = featuresOf(sound);
  const names = Object.keys(own) as Feature[];
  const among = (some: readonly Segment[], chosen: readonly Feature[]) =>
    some.filter((other) => chosen.every((name) => vectorOf(other)[AT[name]] === vectorOf(sound)[AT[name]]));
  let chosen = names.filter((name) => hint[name] === own[name]);
  for (let strays = among(unwanted, chosen); strays.length > 0; strays = among(strays, chosen)) {
    const kept = among(wanted, chosen);
    const scores = names.map(
      (name) => (strays.length - among(strays, [name]).length) * among(kept, [name]).length ** 2,
    );
    if (Math.max(0, ...scores) === 0) return undefined;
    chosen.push(names[scores.indexOf(Math.max(...scores))]!);
  }
  for (const name of chosen.toReversed()) {
    const fewer = chosen.filter((other) => other !== name);
    if (among(unwanted, fewer).length === 0) chosen = fewer;
  }
  return Object.fromEntries(chosen.map((name) => [name, own[name]])) as FeatureSpec;
}

/** Tests that pick just `wanted` out of the segments that are present: `hint` if it does, else classes and segments. */
export function testsFor(
  wanted: readonly Segment[],
  present: readonly Segment[],
  hint: FeatureSpec,
): Sound[] {
  const members = new Set(wanted);
  const unwanted = present.filter((segment) => !members.has(segment));
  const inClass = (features: FeatureSpec) => (segment: Segment) => hasFeatures(segment, features);
  if (wanted.every(inClass(hint)) && !unwanted.some(inClass(hint)))
    return [{ kind: "class", features: hint }];
  const classes: Sound[] = [];
  const listed: Sound[] = [];
  for (let left = wanted; left.length > 0; ) {
    const features = classes.length < MOST_CLASSES ? widestClass(left[0]!, left, unwanted, hint) : undefined;
    const isWide = features !== undefined && left.filter(inClass(features)).length > 2;
    if (isWide) classes.push({ kind: "class", features });
    else listed.push(exactly(left[0]!, present));
    left = isWide ? left.filter((segment) => !hasFeatures(segment, features)) : left.slice(1);
  }
  return [...classes, ...listed];
}
