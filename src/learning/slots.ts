import type { Span } from "../derivation/trail.ts";
import { inChartOrder } from "../phonology/chart-order.ts";
import type { Feature } from "../phonology/feature-vector.ts";
import { stressMarkOf } from "../phonology/stress.ts";
import type { SyllablePart } from "../phonology/syllables.ts";
import { SYLLABLE_PARTS } from "../phonology/syllables.ts";
import type {
  Context,
  Environment,
  Neighbour,
  Rule,
  Sound,
  SyllableRelation,
  SyllableTest,
} from "../rules/rule.ts";
import { isSound, SYLLABLE_OFFSETS, soundsOfTarget, syllableTestsOf } from "../rules/rule.ts";
import {
  ANY_SEGMENT,
  BOUNDARY,
  type Catalogue,
  CLOSED,
  CODA,
  CONSONANT,
  EDGE,
  FIRST_SEGMENT,
  NOTHING,
  ONSET,
  OPEN,
  type Test,
} from "./catalogue.ts";

export type Side = "left" | "right";

/** An `exception` is a neighbour that must not pass its test. */
type Reach = "segment" | "vowel" | "boundary" | "anywhere" | "exception";

/** Something that a law can look at. */
export type Slot =
  /** The target's sound, and apart from that its stress. */
  | {
      readonly side: "target";
      readonly reach: "segment" | "stress";
      readonly nth: 0;
      readonly syllabic: false;
    }
  /** The n-th segment or the n-th vowel on one side, a boundary, or anywhere there. */
  | {
      readonly side: Side;
      readonly reach: Reach;
      readonly nth: number;
      readonly syllabic: false;
    }
  /** The target's place in its syllable, or a part of that syllable or of the next on one side. */
  | {
      readonly side: SyllableRelation;
      readonly reach: "position" | SyllablePart;
      readonly nth: 0;
      readonly syllabic: true;
    };

const both = (reach: Reach, nth: number): Slot[] => [
  { side: "right", reach, nth, syllabic: false },
  { side: "left", reach, nth, syllabic: false },
];
const ofSyllable = (side: SyllableRelation, reach: "position" | SyllablePart): Slot => ({
  side,
  reach,
  nth: 0,
  syllabic: true,
});

export const [TARGET, STRESS] = [0, 1];

/** Of two that do equally well, the earlier is taken. */
export const SLOTS: readonly Slot[] = [
  { side: "target", reach: "segment", nth: 0, syllabic: false },
  { side: "target", reach: "stress", nth: 0, syllabic: false },
  ...both("segment", 1),
  ...both("boundary", 0),
  ...both("vowel", 1),
  ofSyllable("in", "position"),
  ...SYLLABLE_PARTS.map((part) => ofSyllable("in", part)),
  ofSyllable("before", "tone"),
  ofSyllable("after", "tone"),
  ...both("segment", 2),
  ...both("segment", 3),
  ...both("vowel", 2),
  ...both("anywhere", 1),
  ...both("exception", 1),
];

const INDEXES: Record<string, Record<string, number[]>> = {};
SLOTS.forEach(({ side, reach, nth }, at) => {
  INDEXES[side] ??= {};
  INDEXES[side][reach] ??= [];
  INDEXES[side][reach][nth] = at;
});

/** -1 if there is no such slot. */
export const slotAt = (side: Slot["side"], reach: Slot["reach"], nth: number): number =>
  INDEXES[side]?.[reach]?.[nth] ?? -1;

const outwardOn = (side: Side) =>
  (["boundary", "segment", "vowel", "anywhere"] as const).map((reach) => ({
    reach,
    slots: SLOTS.flatMap((slot, at) => (slot.side === side && slot.reach === reach ? at : [])),
  }));

/** The slots of each side, in the order that a law names them from the site outward. */
const OUTWARD = { left: outwardOn("left"), right: outwardOn("right") };

/** For each slot the tests of which one must pass, or nothing where it is free. */
export type Conditions = readonly (readonly Test[] | undefined)[];

/** The index of what stands in a slot on one side: past either end for an edge, and undefined for nothing. */
export function locate({ word, start, end }: Span, slot: Slot, catalogue: Catalogue): number | undefined {
  const { boundary, dot } = catalogue;
  const step = slot.side === "left" ? -1 : 1;
  let passed = 0;
  for (let at = step < 0 ? start - 1 : end; ; at += step) {
    if (at < 0 || at >= word.length) return passed + 1 === slot.nth ? at : undefined;
    const code = word.charCodeAt(at);
    if (code === boundary || code === dot) continue;
    if (slot.reach === "vowel" && catalogue.kindOf(code) !== catalogue.vowel) {
      if (catalogue.kindOf(code) === null) return undefined;
    } else if (++passed === slot.nth) return at;
  }
}

function valueInSyllable(
  { word, start, end }: Span,
  slot: Extract<Slot, { syllabic: true }>,
  { inventory }: Catalogue,
): number {
  if (slot.reach === "position") {
    const role = start < end && inventory.roleAt(word, start);
    if (role) return role === "onset" ? ONSET : CODA;
    return inventory.isOpenAt(word, start === end ? start - 1 : start) ? OPEN : CLOSED;
  }
  const { syllables, numbers } = inventory.syllables(word);
  const syllable = syllables[(numbers[start === end ? start - 1 : start] ?? 0) + SYLLABLE_OFFSETS[slot.side]];
  if (!syllable) return NOTHING;
  const segment = syllable[slot.reach];
  return segment === undefined ? EDGE : inventory.id(segment) + FIRST_SEGMENT;
}

export function valueAt(span: Span, slot: Slot, catalogue: Catalogue): number {
  const { word, start, end } = span;
  if (slot.syllabic) return valueInSyllable(span, slot, catalogue);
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
  if (a.side !== b.side || a.nth === 0 || b.nth === 0 || a.reach === b.reach) return true;
  if (a.reach === "exception" || b.reach === "exception") return true;
  if (a.reach === "anywhere" || b.reach === "anywhere") return false;
  return (a.reach === "segment" ? a : b).nth === 1;
}

/** The members of some tests, with listed sounds in the order of the chart. */
export function soundsOfTests(tests: readonly Test[]): Neighbour[] {
  if (tests.length === 1) return [...tests[0]!.anyOf];
  const all = [
    ...new Map(tests.flatMap((test) => test.anyOf).map((sound) => [JSON.stringify(sound), sound])).values(),
  ];
  const listed = all
    .filter((sound) => sound.kind === "segment")
    .sort((a, b) => inChartOrder(a.segment, b.segment));
  return [
    ...all.filter(({ kind }) => kind === "class"),
    ...listed,
    ...all.filter((sound) => !isSound(sound)),
  ];
}

/** One side of the environment, nearest place first, and the place that each slot has in it. */
export function contextsOn(side: Side, conditions: Conditions, catalogue: Catalogue) {
  const contexts: Context[] = [];
  const places = new Map<number, number>();
  for (const { reach, slots } of OUTWARD[side]) {
    for (const slot of slots.slice(0, slots.findLastIndex((i) => conditions[i]) + 1)) {
      if (reach === "vowel") contexts.push({ anyOf: [CONSONANT], repeat: "star" });
      if (reach === "anywhere") contexts.push({ anyOf: [ANY_SEGMENT], repeat: "star" });
      places.set(slot, contexts.length);
      const free = reach === "vowel" ? catalogue.vowel.anyOf : [ANY_SEGMENT];
      contexts.push({ anyOf: conditions[slot] ? soundsOfTests(conditions[slot]) : free });
    }
  }
  return { contexts, places };
}

export const POSITION = slotAt("in", "position", 0);

/** The environment that some conditions come to. The target's own sound, stress and role are not part of it. */
export function environmentFor(
  conditions: Conditions,
  catalogue: Catalogue,
): Environment & Pick<Rule, "except"> {
  const except = (["left", "right"] as const).flatMap((side) => {
    const tests = conditions[slotAt(side, "exception", 1)];
    return tests ? { left: [], right: [], [side]: [{ anyOf: soundsOfTests(tests) }] } : [];
  });
  const syllables: { [relation in SyllableRelation]?: SyllableTest } = {};
  SLOTS.forEach((slot, at) => {
    const tests = conditions[at];
    if (!tests || !slot.syllabic) return;
    const { position } = tests[0]!;
    if (position === "onset" || position === "coda") return;
    const parts = soundsOfTests(tests).map((sound) => (isSound(sound) ? sound : { kind: "nothing" }));
    syllables[slot.side] = {
      ...syllables[slot.side],
      ...(position ? { open: position === "open" } : { [slot.reach]: parts }),
    };
  });
  return {
    left: contextsOn("left", conditions, catalogue).contexts.toReversed(),
    right: contextsOn("right", conditions, catalogue).contexts,
    ...(Object.keys(syllables).length > 0 && { syllables }),
    ...(except.length > 0 && { except }),
  };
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
  for (const { left, right } of rule.except ?? [])
    if (left.length + right.length === 1)
      conditions[slotAt(left[0] ? "left" : "right", "exception", 1)] = catalogue.testsFor(
        (left[0] ?? right[0])!.anyOf,
      );
  const { open } = rule.syllables?.in ?? {};
  const position = rule.target[0]?.role ?? (open === undefined ? undefined : open ? "open" : "closed");
  if (position) conditions[POSITION] = catalogue.tests.filter((test) => test.position === position);
  for (const [relation, test] of syllableTestsOf(rule))
    for (const part of SYLLABLE_PARTS) {
      const sounds = test[part]?.map((sound): Neighbour => (isSound(sound) ? sound : { kind: "edge" }));
      if (sounds && slotAt(relation, part, 0) >= 0)
        conditions[slotAt(relation, part, 0)] = catalogue.testsFor(sounds);
    }
  const [first] = rule.target[0] ? soundsOfTarget(rule.target[0]) : [];
  const marked =
    first?.kind === "segment" && stressMarkOf(first.segment) ? { stress: true } : first?.features;
  const stress = [...catalogue.stressTests].find(({ anyOf }) =>
    Object.entries((anyOf[0] as Sound).features!).every(
      ([name, value]) => marked?.[name as Feature] === value,
    ),
  );
  if (stress) conditions[STRESS] = [stress];
  return conditions;
}

export function withCondition(conditions: Conditions, slot: number, tests: Conditions[number]): Conditions {
  const changed = new Array<Conditions[number]>(SLOTS.length);
  for (let at = 0; at < changed.length; at++) changed[at] = at === slot ? tests : conditions[at];
  return changed;
}

/** Equal for equal conditions. */
export function keyOf(conditions: Conditions): string {
  let key = "";
  for (let slot = 0; slot < conditions.length; slot++)
    for (const test of conditions[slot] ?? []) key += String.fromCharCode(slot, test.index);
  return key;
}
