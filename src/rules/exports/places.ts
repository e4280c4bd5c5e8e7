import { MORPHEME_BOUNDARY, type Segment } from "../../phonology/word.ts";
import { printPlace } from "../print.ts";
import type { Context } from "../rule.ts";
import { isSound } from "../rule.ts";
import { membersOf } from "./cases.ts";
import { SYLLABLE_EDGE } from "./signs.ts";
import { type ListedPlace, type Members, overlap, type Sides } from "./step.ts";

export const symbolsOf = ({ sounds, signs = [] }: Members): string[] => [...sounds, ...signs];

const isEmpty = (place: Members) => symbolsOf(place).length === 0 && !place.edge;

export const signsPlace = (...signs: string[]): ListedPlace => ({ sounds: [], signs });

export const starOf = (place: Members): ListedPlace => ({ ...place, repeat: "star" });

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
  return needed.map(({ anyOf, repeat }, at): ListedPlace => {
    const sounds = anyOf.filter(isSound);
    const has = (kind: string) => anyOf.some((test) => test.kind === kind);
    return {
      sounds: membersOf(sounds, alphabet, raw),
      signs: [
        ...(has("boundary") && !raw ? [MORPHEME_BOUNDARY] : []),
        ...(has("syllableEdge") ? [SYLLABLE_EDGE] : []),
      ],
      edge: at === needed.length - 1 && has("edge"),
      repeat,
      name: sounds.length > 0 ? printPlace({ anyOf: sounds }) : undefined,
    };
  });
}

/** The places with the signs that they see through spelt out. */
export function seeingThrough(places: readonly ListedPlace[], signs: readonly string[]): ListedPlace[] {
  return places.flatMap((place, at) => {
    const own = place.signs ?? [];
    if (place.repeat === "star") return { ...place, signs: [...new Set([...own, ...signs])] };
    // Of several signs in a row that fit the place, the first will do.
    const asksForSign = place.sounds.length === 0 && !place.repeat;
    const passed = asksForSign ? signs.filter((sign) => !own.includes(sign)) : signs;
    return passed.length === 0 || places[at - 1]?.repeat === "star"
      ? place
      : [starOf(signsPlace(...passed)), place];
  });
}

/** Where the repeats that stand just before a place begin. */
export const runBefore = (places: readonly ListedPlace[], at: number): number =>
  places.slice(0, at).findLastIndex(({ repeat }) => !repeat) + 1;

/** `[]* V` is `C* V`, which can be matched in one way only. */
function upToNearest(places: readonly ListedPlace[]): ListedPlace[] {
  const last = new Set(places.slice(-1).flatMap(symbolsOf));
  const from = runBefore(places, places.length - 1);
  return places.map((place, at) => {
    if (at < from || !place.repeat) return place;
    const [sounds, signs] = [place.sounds, place.signs ?? []].map((all) => all.filter((s) => !last.has(s)));
    const name = sounds!.length === place.sounds.length ? place.name : undefined;
    return { ...place, sounds: sounds!, signs, name };
  });
}

export const isPossible = ({ left, right }: Sides): boolean =>
  [...left, ...right].every((place) => place.repeat || !isEmpty(place.held ?? place));

/** Both sides as a tool is given them. Undefined if no word can have them. */
export function speltOut(sides: Sides, signs: readonly string[]): Sides | undefined {
  if (!isPossible(sides)) return undefined;
  const spelt = (places: readonly ListedPlace[]) =>
    upToNearest(seeingThrough(places, signs)).filter((place) => !isEmpty(place));
  return { left: spelt(sides.left), right: spelt(sides.right) };
}

/** The last place that a repeat before it could take instead, or -1 if the side matches in one way only. */
export const lastUnsettled = (places: readonly ListedPlace[]): number =>
  places.findLastIndex(
    (place, at) =>
      !place.repeat && overlap(places.slice(runBefore(places, at), at).flatMap(symbolsOf), symbolsOf(place)),
  );

export const isSettled = (places: readonly ListedPlace[]): boolean => lastUnsettled(places) < 0;

/** Whether a place of the side must hold something, and it is not yet clear where that place is. */
export const isAmbiguous = (places: readonly ListedPlace[]): boolean =>
  places.some(({ held }) => held) && !isSettled(places);

/** Sides that are not ambiguous, with each place narrowed to what it must hold. */
export const narrowed = ({ left, right }: Sides): Sides => ({
  left: left.map((place) => place.held ?? place),
  right: right.map((place) => place.held ?? place),
});
