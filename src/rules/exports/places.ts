import type { Segment } from "../../phonology/word.ts";
import { printPlace } from "../print.ts";
import type { Context } from "../rule.ts";
import { membersOf } from "./cases.ts";
import { type ListedPlace, overlap, type Sides, Unsayable } from "./step.ts";

export const isEmpty = ({ sounds, edge, boundary }: ListedPlace): boolean =>
  sounds.length === 0 && !edge && !boundary;

const isBoundary = (place: ListedPlace | undefined) =>
  !!place?.boundary && !place.repeat && place.sounds.length === 0;

/**
 * One side of an environment, given outward, with the members of each place listed. Each place keeps its
 * index, but repeats at the far end are left out, since they ask for nothing.
 */
export function placesOf(
  contexts: readonly Context[],
  alphabet: readonly Segment[],
  raw: boolean,
): ListedPlace[] {
  const needed = contexts.slice(0, contexts.findLastIndex(({ repeat }) => !repeat) + 1);
  const places = needed.map(({ anyOf, repeat }, at): ListedPlace => {
    const sounds = anyOf.filter(({ kind }) => kind !== "edge" && kind !== "boundary");
    return {
      sounds: membersOf(sounds, alphabet, raw),
      edge: at === needed.length - 1 && anyOf.some(({ kind }) => kind === "edge"),
      boundary: !raw && anyOf.some(({ kind }) => kind === "boundary"),
      repeat,
      name: sounds.length > 0 ? printPlace({ anyOf: sounds }) : undefined,
    };
  });
  // `[]* V` is `C* V`, which can be matched in one way only.
  const [repeated, last] = places.slice(-2);
  if (!last || !repeated!.repeat || !overlap(repeated!.sounds, last.sounds)) return places;
  const sounds = repeated!.sounds.filter((sound) => !last.sounds.includes(sound));
  return places.with(-2, { ...repeated!, sounds, name: undefined });
}

/** Whether the first `count` places can be matched in one way only, so that a tool need never go back. */
export function isSettled(places: readonly ListedPlace[], count = places.length): boolean {
  return places.slice(0, count).every((place, at) => {
    if (!place.repeat) return !place.boundary || isBoundary(place) || at === places.length - 1;
    const further = places.slice(at + 1);
    const next = further.slice(0, further.findIndex(({ repeat }) => !repeat) + 1);
    return !place.boundary && next.every((other) => !other.boundary && !overlap(place.sounds, other.sounds));
  });
}

const BOUNDARIES: ListedPlace = { sounds: [], boundary: true, repeat: "star" };

/** The places with the boundaries that they see through spelt out. */
export function seeingThrough(places: readonly ListedPlace[]): ListedPlace[] {
  return places.flatMap((place, at) => {
    if (place.repeat === "star") return { ...place, boundary: true };
    const firstWillDo = isBoundary(place) || (place.boundary && at === places.length - 1);
    return firstWillDo || places[at - 1]?.repeat === "star" ? place : [BOUNDARIES, place];
  });
}

/** Whether the nearest thing that a side matches can be a boundary that it names. */
export const beginsAtBoundary = (side: readonly ListedPlace[]): boolean =>
  side.slice(0, side.findIndex(({ repeat }) => !repeat) + 1).some(({ boundary }) => boundary);

/** A gap takes one insertion, however many boundaries stand in it: the first that fits. */
export interface FirstInGap {
  readonly left: readonly ListedPlace[];
  /** It must not come after this many boundaries in a row. */
  readonly notAfter?: 1 | 2;
}

/** Undefined where the left side alone cannot say which place in the gap is the first. */
export function firstInGap(left: readonly ListedPlace[]): FirstInGap | undefined {
  const spelt = seeingThrough(left);
  const [nearest, second] = left;
  if (isBoundary(nearest) && !nearest!.edge) {
    if (!second) return { left: spelt, notAfter: 2 };
    return second.repeat || second.boundary ? undefined : { left: spelt.toSpliced(1, 1) };
  }
  if (beginsAtBoundary(left)) return undefined;
  return nearest && !nearest.repeat ? { left: spelt.slice(1) } : { left: spelt, notAfter: 1 };
}

/** An environment for a tool that has exceptions, and in which `+` is a symbol like any other. */
export function speltOut({ left, right }: Sides, inserts: boolean, boundaries: boolean): Sides & FirstInGap {
  if (!boundaries) return { left, right };
  const before = inserts ? firstInGap(left) : { left: seeingThrough(left) };
  if (!before) throw new Unsayable("it can insert on either side of a boundary");
  return { ...before, right: seeingThrough(right) };
}
