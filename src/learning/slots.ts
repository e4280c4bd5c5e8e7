import { BITS } from "../objective/price.ts";
import type { Coded } from "../phonology/inventory.ts";
import type { Context, Rule } from "../rules/rule.ts";
import {
  ANY_SEGMENT,
  BOUNDARY,
  type Catalogue,
  CONSONANT,
  EDGE,
  FIRST_SEGMENT,
  NOTHING,
  type Test,
} from "./catalogue.ts";

export type Side = "left" | "right";

/** A place that a law can look at: the n-th segment or the n-th vowel on one side, a boundary, or anywhere there. */
export interface Slot {
  readonly side: Side | "target";
  readonly reach: "segment" | "vowel" | "boundary" | "anywhere";
  readonly nth: number;
}

const both = (reach: Slot["reach"], nth: number): Slot[] => [
  { side: "right", reach, nth },
  { side: "left", reach, nth },
];

export const TARGET = 0;

/** Of two that do equally well, the earlier is taken. */
export const SLOTS: readonly Slot[] = [
  { side: "target", reach: "segment", nth: 0 },
  ...both("segment", 1),
  ...both("boundary", 0),
  ...both("vowel", 1),
  ...both("segment", 2),
  ...both("segment", 3),
  ...both("vowel", 2),
  ...both("anywhere", 1),
];

export const slotAt = (side: Side, reach: Slot["reach"], nth: number): number =>
  SLOTS.findIndex((slot) => slot.side === side && slot.reach === reach && slot.nth === nth);

/** For each slot, the one just before it on the way out from the site. */
const NEARER = SLOTS.map(({ side, reach, nth }) => (side === "target" ? -1 : slotAt(side, reach, nth - 1)));

/** For each slot the tests of which one must pass, or nothing where it is free. */
export type Conditions = readonly (readonly Test[] | undefined)[];

export interface Span {
  readonly word: Coded;
  readonly start: number;
  readonly end: number;
}

/** The index of what stands in a slot: past either end for an edge, and undefined for nothing. */
export function locate({ word, start, end }: Span, slot: Slot, catalogue: Catalogue): number | undefined {
  const { boundary } = catalogue;
  const step = slot.side === "left" ? -1 : 1;
  let passed = 0;
  for (let at = step < 0 ? start - 1 : end; ; at += step) {
    if (at < 0 || at >= word.length) return passed + 1 === slot.nth ? at : undefined;
    const code = word.charCodeAt(at);
    if (code === boundary) continue;
    if (slot.reach === "vowel" && catalogue.kindOf(code) !== catalogue.vowel) {
      if (catalogue.kindOf(code) === null) return undefined;
    } else if (++passed === slot.nth) return at;
  }
}

export function valueAt(span: Span, slot: Slot, catalogue: Catalogue): number {
  const { word, start, end } = span;
  if (slot.side === "target") return start === end ? NOTHING : word.charCodeAt(start) + FIRST_SEGMENT;
  if (slot.reach === "anywhere")
    return catalogue.valueOfStretch(slot.side === "left" ? word.slice(0, start) : word.slice(end));
  if (slot.reach === "boundary") {
    const { boundary } = catalogue;
    // The two sides of a boundary are one gap.
    const looksLeft = slot.side === "left";
    const touches = (left: boolean) => word.charCodeAt(left ? start - 1 : end) === boundary;
    return touches(looksLeft) || (start === end && touches(!looksLeft)) ? BOUNDARY : NOTHING;
  }
  const at = locate(span, slot, catalogue);
  if (at === undefined) return NOTHING;
  return at < 0 || at >= word.length ? EDGE : word.charCodeAt(at) + FIRST_SEGMENT;
}

/** Whether one environment can speak of both slots. */
export function canShare(a: Slot, b: Slot): boolean {
  if (a.side !== b.side || a.reach === b.reach || a.reach === "boundary" || b.reach === "boundary")
    return true;
  if (a.reach === "anywhere" || b.reach === "anywhere") return false;
  return (a.reach === "segment" ? a : b).nth === 1;
}

/** What the places that lead up to a slot cost, beside those that the conditions already name. */
export function bitsToReach(index: number, conditions: Conditions, surcharge = 0): number {
  const { side, reach } = SLOTS[index]!;
  if (side === "target") return 0;
  if (reach === "anywhere") return 2 * BITS.place + BITS.any + BITS.repeat;
  const skip = reach === "vowel" ? BITS.place + BITS.major + BITS.repeat : 0;
  const filler = BITS.place + (reach === "vowel" ? BITS.major : BITS.any + BITS.skip + surcharge);
  let bits = BITS.place + skip;
  for (let slot = NEARER[index]!; slot >= 0 && !conditions[slot]; slot = NEARER[slot]!) bits += skip + filler;
  return bits;
}

/** One side of the environment, nearest place first, and the place that each slot has in it. */
export function contextsOn(side: Side, conditions: Conditions, catalogue: Catalogue) {
  const contexts: Context[] = [];
  const places = new Map<number, number>();
  for (const reach of ["boundary", "segment", "vowel", "anywhere"] as const) {
    const slots = SLOTS.flatMap((slot, i) => (slot.side === side && slot.reach === reach ? i : []));
    for (const slot of slots.slice(0, slots.findLastIndex((i) => conditions[i]) + 1)) {
      if (reach === "vowel") contexts.push({ anyOf: [CONSONANT], repeat: "star" });
      if (reach === "anywhere") contexts.push({ anyOf: [ANY_SEGMENT], repeat: "star" });
      places.set(slot, contexts.length);
      const free = reach === "vowel" ? catalogue.vowel.anyOf : [ANY_SEGMENT];
      contexts.push({ anyOf: conditions[slot]?.flatMap((test) => test.anyOf) ?? free });
    }
  }
  return { contexts, places };
}

/** The conditions that a law's environment comes to, if it has no other kind of place. */
export function conditionsOf(rule: Rule, catalogue: Catalogue): Conditions | undefined {
  const conditions: (readonly Test[] | undefined)[] = SLOTS.map(() => undefined);
  for (const side of ["left", "right"] as const) {
    const passed = { segment: 0, vowel: 0 };
    let skipping = false;
    for (const { anyOf, repeat } of side === "left" ? rule.left.toReversed() : rule.right) {
      const tests = catalogue.testsFor(anyOf);
      if (!tests || (repeat && (skipping || tests.length > 1 || tests[0] !== catalogue.consonant)))
        return undefined;
      if (!repeat) {
        const reach = skipping ? "vowel" : anyOf[0]!.kind === "boundary" ? "boundary" : "segment";
        const slot = slotAt(side, reach, reach === "boundary" ? 0 : ++passed[reach]);
        if (slot < 0 || (reach !== "vowel" && passed.vowel > 0)) return undefined;
        conditions[slot] = tests;
      }
      skipping = repeat !== undefined;
    }
  }
  return conditions;
}
