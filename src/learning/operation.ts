import type { Span } from "../derivation/trail.ts";
import { changeFeatures, featureChangeFor, takePlace } from "../phonology/feature-change.ts";
import type { Feature, FeatureSpec } from "../phonology/feature-vector.ts";
import type { SegmentKind } from "../phonology/features.ts";
import { featureDistance, featuresOf, isVowel, kindOfSegment } from "../phonology/features.ts";
import { PRIMARY_STRESS, stressMarkOf, withoutStress } from "../phonology/stress.ts";
import type { Segment, Word } from "../phonology/word.ts";
import { allowsFeatures } from "../prior/natural-classes.ts";
import type { Output, Position, Rule, Sound, Target } from "../rules/rule.ts";
import { DRAFTING } from "../tuning.ts";
import { ANY_SEGMENT, type Catalogue } from "./catalogue.ts";
import {
  type Conditions,
  contextsOn,
  environmentFor,
  locate,
  POSITION,
  type Side,
  SLOTS,
  STRESS,
  slotAt,
  soundsOfTests,
  TARGET,
} from "./slots.ts";

/** What a law does, with the sounds that it does it to, and the environment, left open. */
export interface Operation {
  readonly key: string;
  /** The places of the target after its open first one. An insertion has no target. */
  readonly rest: readonly Target[] | undefined;
  readonly change: readonly Output[];
  /** The slot of the neighbour that the change copies or takes its place from. */
  readonly reads?: number;
}

/** A span of a word that should read otherwise. */
export interface Change extends Span {
  /** The span as it is compared with the target. */
  readonly from: Word;
  readonly to: Word;
}

/** The features in which a sound is known to follow its neighbour either way. */
const AGREEMENTS: Record<SegmentKind, readonly Feature[]> = {
  consonants: ["voice"],
  vowels: ["back", "round"],
  tones: [],
};

/** The features in which whole classes are known to change: voicing, lenition, raising, lengthening and so on. */
const PROCESSES = new Set(
  `syl nasal voice cont high back low round long stress primary aspirated palatalized glottalized prenasal
   anterior retroflex tense hightone lowtone rising falling`.split(/\s+/),
);
/** These only choose between two results of a process, as between θ and s. */
const DETAILS = new Set(["strident", "delrel", "central"]);

export function isProcess(change: FeatureSpec): boolean {
  const features = Object.keys(change);
  return (
    features.length <= 2 &&
    features.some((name) => PROCESSES.has(name)) &&
    features.every((name) => PROCESSES.has(name) || DETAILS.has(name))
  );
}

const NEIGHBOUR: Position = { part: "left", place: 0 };

export function operation(rest: Operation["rest"], change: readonly Output[], reads?: number): Operation {
  return { key: JSON.stringify([rest, change, reads]), rest, change, reads };
}

/** A vowel keeps its stress unless the law says otherwise. */
function outputFor(from: Segment | undefined, to: Segment): Output {
  const [before, after] = [stressMarkOf(from ?? ""), stressMarkOf(to)];
  if (before === after) return { kind: "segment", segment: withoutStress(to) };
  return after || !isVowel(to)
    ? { kind: "segment", segment: to }
    : { kind: "segment", segment: to, features: { stress: false } };
}

/** The operations that would make a change wherever it stood, the literal one first. */
export function plainOperations(from: Word, to: Word, { prices }: Catalogue): Operation[] {
  const literal = (segment: Segment): Target => ({ kind: "segment", segment: withoutStress(segment) });
  const outputs = to.map((segment, place) => outputFor(from[place], segment));
  const [first, second] = from;
  if (first === undefined) return [operation(undefined, outputs)];
  const rests: (readonly Target[])[] = [from.slice(1).map(literal)];
  const doubled = second !== undefined && withoutStress(first) === withoutStress(from.at(-1)!);
  if (doubled) rests.unshift([...from.slice(1, -1).map(literal), { kind: "same", place: 0 }]);

  const changes: (readonly Output[])[] = [outputs];
  const self: Output = { kind: "copy", of: { part: "target", place: 0 } };
  if (to.length === 1 && prices.grammar.features !== "none") {
    const features =
      to[0] === first || featureDistance(first, to[0]!) > DRAFTING.furthestProcess
        ? undefined
        : featureChangeFor([[first, to[0]!]]);
    if (features && isProcess(features) && allowsFeatures(prices.grammar, features))
      changes.push([{ kind: "features", features }]);
  }
  if (doubled && to.length === 1 && to[0] === first) changes.push([self]);
  if (from.length === 1 && to.length === 2 && to.every((segment) => segment === first))
    changes.push([self, self]);
  return rests.flatMap((rest) => changes.map((change) => operation(rest, change)));
}

/** The operations that would make a change by copying a neighbour or taking its place. */
export function neighbourOperations(change: Change, catalogue: Catalogue): Operation[] {
  const { from } = change;
  const [to] = change.to;
  if (to === undefined || change.to.length > 1 || from.length > 1) return [];
  const { star, features } = catalogue.prices.grammar;
  const rest = from.length === 0 ? undefined : [];
  const reaches = isVowel(to) && star ? (["segment", "vowel"] as const) : (["segment"] as const);
  return (["right", "left"] as const).flatMap((side) =>
    reaches.flatMap((reach) => {
      const slot = slotAt(side, reach, 1);
      const at = locate(change, SLOTS[slot]!, catalogue) ?? -1;
      const neighbour = catalogue.inventory.segments[change.word.charCodeAt(at)];
      if (neighbour === undefined) return [];
      const agreeing = rest && features !== "none" ? AGREEMENTS[kindOfSegment(to)] : [];
      const agreements = agreeing
        .filter((name) => kindOfSegment(neighbour) === kindOfSegment(to) && name in featuresOf(neighbour))
        .filter((name) => changeFeatures(from[0]!, { [name]: featuresOf(neighbour)[name] }) === to)
        .map((name) =>
          operation(rest, [{ kind: "features", features: {}, variables: { [name]: "α" } }], slot),
        );
      if (withoutStress(neighbour) === to)
        return [operation(rest, [{ kind: "copy", of: NEIGHBOUR }], slot), ...agreements];
      const assimilates =
        rest && features !== "none" && !isVowel(to) && takePlace(from[0]!, neighbour) === to;
      return assimilates ? operation(rest, [{ kind: "place", of: NEIGHBOUR }], slot) : agreements;
    }),
  );
}

/** What every law of an operation must ask: that the neighbour which it reads is there. */
export function conditionsFor({ reads }: Operation, catalogue: Catalogue): Conditions {
  const test = reads !== undefined && SLOTS[reads]!.reach === "vowel" ? catalogue.vowel : catalogue.any;
  return SLOTS.map((_, slot) => (slot === reads ? [test] : undefined));
}

/** A change of features to named segments is written as the segments that it gives. */
function spelledOut(output: Output, sounds: readonly Sound[]): Output {
  if (output.kind !== "features" || "stress" in output.features) return output;
  const results = sounds.flatMap((sound) =>
    sound.kind === "segment" ? changeFeatures(withoutStress(sound.segment), output.features) : [],
  );
  if (results.length < sounds.length) return output;
  return new Set(results).size === 1
    ? { kind: "segment", segment: results[0]! }
    : { kind: "mapping", members: results.map((segment) => [segment]) };
}

/** The target's sounds, with the stress that the conditions ask of them. */
function targetSounds(conditions: Conditions, { prices }: Catalogue): Sound[] {
  const sounds = conditions[TARGET] ? (soundsOfTests(conditions[TARGET]!) as Sound[]) : [ANY_SEGMENT];
  const stress = (conditions[STRESS]?.[0]?.anyOf[0] as Sound | undefined)?.features;
  if (!stress) return sounds;
  return sounds.map((sound) => {
    if (sound.kind === "segment" && stress.stress && prices.stresses.length === 2 && !sound.features)
      return { kind: "segment", segment: PRIMARY_STRESS + sound.segment };
    const { syl: _, ...features } = sound.features ?? {};
    return { ...sound, features: { ...features, ...stress } };
  });
}

export function ruleFor(
  { rest, change, reads }: Operation,
  conditions: Conditions,
  catalogue: Catalogue,
): Rule {
  const environment = environmentFor(conditions, catalogue);
  const isIdle = (sound: Sound) =>
    sound.kind === "segment" &&
    rest?.length === 0 &&
    change.length === 1 &&
    reads === undefined &&
    leavesAlone(change[0]!, sound.segment);
  // A sound that already is the result need not be named.
  const all = targetSounds(conditions, catalogue);
  const sounds = all.every(isIdle) ? all : all.filter((sound) => !isIdle(sound));
  const role = conditions[POSITION]?.[0]?.position;
  const first: Target = {
    ...(sounds.length === 1 ? sounds[0]! : { kind: "set", members: sounds }),
    ...((role === "onset" || role === "coda") && { role }),
  };
  const target = rest ? [first, ...rest] : [];
  if (reads === undefined)
    return {
      target,
      change: change.map((output, place) => (place === 0 ? spelledOut(output, sounds) : output)),
      ...environment,
    };
  const part = SLOTS[reads]!.side as Side;
  const outward = contextsOn(part, conditions, catalogue).places.get(reads)!;
  const place = part === "left" ? environment.left.length - 1 - outward : outward;
  const { variables } = change[0]!;
  if (!variables)
    return { target, change: change.map((output) => ({ ...output, of: { part, place } })), ...environment };
  return {
    target,
    change,
    ...environment,
    [part]: environment[part].with(place, { ...environment[part][place]!, variables }),
  };
}

function leavesAlone(output: Output, segment: Segment): boolean {
  if (output.kind === "features")
    return !("stress" in output.features) && changeFeatures(segment, output.features) === segment;
  return output.kind === "segment" && !output.features && output.segment === withoutStress(segment);
}
