import { changeFeatures } from "../phonology/feature-change.ts";
import type { Feature, FeatureSpec } from "../phonology/feature-vector.ts";
import { featuresOf, hasFeatures } from "../phonology/features.ts";
import type { Segment } from "../phonology/word.ts";
import type { Neighbour, Rule } from "../rules/rule.ts";
import { isSound, soundsOfTarget } from "../rules/rule.ts";
import { matchesSound } from "../rules/sound.ts";
import { featureBits } from "./familiarity.ts";

/** Values that cost more to name, such as [-lateral], mean only "all the rest", and do not spread. */
const SPREADING_BITS = 5;

export const PROSODIC: readonly string[] = ["stress", "primary", "hightone", "lowtone", "rising", "falling"];

const segmentsMatching = (sounds: readonly Neighbour[], segments: readonly Segment[]) =>
  segments.filter((segment) => sounds.some((sound) => isSound(sound) && matchesSound(sound, segment)));

/** Each of these segments that a rule turns into one other, with that other. */
function changesOf(
  { target: [target], change: [output] }: Rule,
  segments: readonly Segment[],
): [Segment, Segment][] {
  const sounds = target ? soundsOfTarget(target) : [];
  const resultOf = (from: Segment) => {
    if (output?.kind === "features") return changeFeatures(from, output.features);
    if (output?.kind !== "mapping") return output?.kind === "segment" ? output.segment : undefined;
    return output.members[sounds.findIndex((sound) => matchesSound(sound, from))]?.[0];
  };
  return segmentsMatching(sounds, segments).flatMap((from): [Segment, Segment][] => {
    const to = resultOf(from);
    return to && to !== from ? [[from, to]] : [];
  });
}

/** The values that a rule gives to every sound which it changes, and which some of them lacked. */
export function valuesGainedIn(rule: Rule, segments: readonly Segment[]): [Feature, boolean][] {
  const [output] = rule.change;
  const changes = changesOf(rule, segments).map(([from, to]) => ({
    from: featuresOf(from),
    to: featuresOf(to),
  }));
  return (Object.entries(changes[0]?.to ?? {}) as [Feature, boolean][]).filter(
    ([name, value]) =>
      (output?.kind !== "features" || name in output.features) &&
      changes.every(({ to }) => to[name] === value) &&
      changes.some(({ from }) => from[name] !== value),
  );
}

/** Whether the nearest sound on one side accounts for a change, by always having a value that it brings. */
export function isMotivated(rule: Rule, segments: readonly Segment[]): boolean {
  const [output] = rule.change;
  if (output?.kind === "place" || output?.kind === "copy") return output.of.part !== "target";
  if (output?.variables) return true;
  if (rule.left.length + rule.right.length === 0) return false;
  const gained = valuesGainedIn(rule, segments);
  const causes: FeatureSpec[] = gained
    .filter(([name, value]) => name !== "syl" && featureBits({ [name]: value }) <= SPREADING_BITS)
    .map(([name, value]) => ({ [name]: value || PROSODIC.includes(name) }));
  // Front vowels and j also make sibilants and palatals, which share no feature with them.
  const palatalises = gained.some(([name, value]) =>
    name === "anterior" ? !value : value && (name === "strident" || name === "front"),
  );
  if (palatalises) causes.push({ front: true, cons: false });
  return [rule.left.toReversed(), rule.right].some((side) => {
    const anyOf = side.find((place) => !place.repeat && place.anyOf[0]!.kind !== "boundary")?.anyOf ?? [];
    const members = anyOf.every(isSound) ? segmentsMatching(anyOf, segments) : [];
    return (
      members.length > 0 && causes.some((cause) => members.every((member) => hasFeatures(member, cause)))
    );
  });
}
