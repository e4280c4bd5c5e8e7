import { AT, difference, FEATURES } from "../phonology/feature-vector.ts";
import { isKnown, vectorOf } from "../phonology/features.ts";
import { spellingOf } from "../phonology/spelling.ts";
import { isTone } from "../phonology/tones.ts";
import type { Segment } from "../phonology/word.ts";
import type { Traits } from "./choice.ts";

/** The source of an insertion, and the result of a loss. */
export const NO_SOUND = "";

interface Description {
  readonly kind: "V" | "C" | "tone" | "symbol";
  /** Its letter of the chart, without diacritics. */
  readonly letter: string;
  readonly manner: string;
  readonly place: string;
}

/** A symbol without features is as far from any sound as p is from s. */
const UNKNOWN_DISTANCE = 5;
const FURTHEST = 12;

function mannerOf(segment: Segment): string {
  const vector = vectorOf(segment);
  const has = (feature: keyof typeof AT) => vector[AT[feature]] === 1;
  if (has("syl")) {
    if (has("diphthong")) return "diphthong";
    return has("high") ? "high vowel" : has("low") ? "low vowel" : "mid vowel";
  }
  if (has("glottal")) return "glottal";
  if (!has("son")) {
    if (has("cont")) return has("strident") ? "sibilant" : "fricative";
    return has("delrel") ? "affricate" : "stop";
  }
  if (!has("cont")) return "nasal";
  return has("lateral") ? "lateral" : has("rhotic") ? "rhotic" : "glide";
}

const descriptions = new Map<Segment, Description>();

export function describe(segment: Segment): Description {
  let description = descriptions.get(segment);
  if (!description) {
    const vector = vectorOf(segment);
    const letter = spellingOf(segment)?.letter;
    const backness = vector[AT.front] === 1 ? "front" : vector[AT.central] === 1 ? "central" : "back";
    const kind = isTone(segment) ? "tone" : !isKnown(segment) ? "symbol" : vector[AT.syl] === 1 ? "V" : "C";
    description =
      kind === "tone" || kind === "symbol"
        ? { kind, letter: kind, manner: kind, place: kind }
        : {
            kind,
            letter: letter?.symbol.replace("\u0361", "") ?? "symbol",
            manner: mannerOf(segment),
            place: kind === "V" ? backness : (letter?.place ?? "symbol"),
          };
    descriptions.set(segment, description);
  }
  return description;
}

export const valueName = (feature: number, value: number): string =>
  (value > 0 ? "+" : "-") + FEATURES[feature]!;

/** The values of features that a change brings, such as `+voice`. */
export function valuesGained(from: Segment, to: Segment): string[] {
  const [before, after] = [vectorOf(from), vectorOf(to)];
  const gained: string[] = [];
  for (let at = 0; at < after.length; at++)
    if (after[at] !== before[at] && (after[at] === 1 || (after[at] === -1 && before[at] === 1)))
      gained.push(valueName(at, after[at]!));
  return gained;
}

function traitsOf(from: Segment, to: Segment): Traits {
  if (from === NO_SOUND) {
    const { kind, manner, letter } = describe(to);
    return [kind, manner, letter];
  }
  const a = describe(from);
  if (to === NO_SOUND) {
    const length = vectorOf(from)[AT.long] === 1 ? ["long > ∅"] : [];
    return [`${a.kind} > ∅`, `${a.manner} > ∅`, `${a.place} > ∅`, `${a.letter} > ∅`, ...length];
  }
  const b = describe(to);
  const traits = [`${a.kind} > ${b.kind}`];
  if (a.kind === "tone" && b.kind === "tone") return traits;
  const known = a.kind !== "symbol" && b.kind !== "symbol";
  const distance = Math.min(
    FURTHEST,
    Math.round(known ? difference(vectorOf(from), vectorOf(to)) : UNKNOWN_DISTANCE),
  );
  for (let step = 0; step < distance; step++) traits.push("distance");
  traits.push(`distance ${distance}`);
  if (!known || a.kind === "tone" || b.kind === "tone") return traits;
  if (a.letter === b.letter) traits.push("same letter");
  else traits.push(`${a.letter} > ${b.letter}`, `from ${a.letter}`, `to ${b.letter}`);
  if (a.manner !== b.manner) traits.push(`${a.manner} > ${b.manner}`);
  if (a.place !== b.place) traits.push(`${a.place} > ${b.place}`);
  if (a.kind === b.kind) for (const value of valuesGained(from, to)) traits.push(`${a.kind} ${value}`);
  return traits;
}

const known = new Map<Segment, Map<Segment, Traits>>();

/** What bears on how often one sound becomes another. A change that was never seen shares traits with some that were. */
export function changeTraits(from: Segment, to: Segment): Traits {
  const results = known.get(from) ?? new Map<Segment, Traits>();
  known.set(from, results);
  if (!results.has(to)) results.set(to, traitsOf(from, to));
  return results.get(to)!;
}

/** What bears on where a change happens: its kind, and the features that it brings. */
export function changeCues(from: Segment, to: Segment): string[] {
  if (from === NO_SOUND) return ["gain", `gain of ${describe(to).kind}`];
  const { kind, manner } = describe(from);
  if (to === NO_SOUND) return [`loss of ${kind}`, `loss of ${manner}`];
  const result = describe(to).kind;
  if (kind !== result) return [`${kind} > ${result}`];
  return [kind, ...valuesGained(from, to).map((value) => `${kind} ${value}`)];
}
