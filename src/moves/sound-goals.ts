import type { Catalogue } from "../learning/catalogue.ts";
import { EDGE } from "../learning/catalogue.ts";
import { SLOTS, slotAt, valueAt } from "../learning/slots.ts";
import { withoutStress } from "../phonology/stress.ts";
import type { Segment, Word } from "../phonology/word.ts";
import type { Goal } from "../search/goal.ts";
import { DRAFTING } from "../tuning.ts";
import type { MoveContext } from "./context.ts";
import { sketchOf } from "./context.ts";
import type { Difference } from "./differences.ts";
import { nameOf } from "./differences.ts";
import { seriesIn } from "./series.ts";

/** The broad places by which a frequent outcome is divided, since it is seldom the work of one law. */
export const BROAD_PLACES = {
  "_ #": { slot: slotAt("right", "segment", 1), holds: "edge" },
  "_ V": { slot: slotAt("right", "segment", 1), holds: "vowel" },
  "_ C": { slot: slotAt("right", "segment", 1), holds: "consonant" },
  "# _": { slot: slotAt("left", "segment", 1), holds: "edge" },
} as const;
export type BroadPlace = keyof typeof BROAD_PLACES;

export type SoundDetail = {
  readonly names: readonly string[];
  readonly place?: BroadPlace;
  readonly lenient?: boolean;
};

/** An outcome with this many differences is divided by place. */
const DIVIDED_FROM = 8;
/** The outcomes of a series often turn out to be the work of different laws. */
const SHARE_OF_SERIES = 0.5;

export const testFor = (place: BroadPlace, catalogue: Catalogue) =>
  BROAD_PLACES[place].holds === "edge" ? catalogue.literalFor(EDGE)! : catalogue[BROAD_PLACES[place].holds];

export const isAt = (place: BroadPlace, difference: Difference, catalogue: Catalogue): boolean =>
  catalogue.passes(
    testFor(place, catalogue),
    valueAt(difference, SLOTS[BROAD_PLACES[place].slot]!, catalogue),
  );

const examplesOf = (differences: readonly Difference[]) =>
  [...new Set(differences.map(({ example }) => example))].sort((a, b) => a - b);

/** A difference in a word that is otherwise right promises more than one of many, which may be badly aligned. */
const promiseOf = (differences: readonly Difference[], { residual }: MoveContext) =>
  differences.reduce(
    (sum, { example, parts }) => sum + Math.max(1, parts.length * 0.6) / Math.sqrt(residual.faults(example)),
    0,
  );

/** An outcome, and below it the environments to look for. */
function outcomeGoals(
  label: string,
  parent: string,
  names: readonly string[],
  context: MoveContext,
  share = 1,
): Goal[] {
  const differences = names.flatMap((name) => context.differences.get(name) ?? []);
  const leaf = (place: BroadPlace | undefined, within: readonly Difference[]): Goal => {
    const words = examplesOf(within);
    return {
      id: `${label} / ${place ?? "…"}`,
      parent: label,
      level: "environment",
      label: place ? `${label} / ${place}` : `${label}, wherever it holds`,
      words,
      evidence: sketchOf(words, context),
      promise: promiseOf(within, context) * share * (place ? 0.7 : 1),
      detail: { names, ...(place && { place }) } satisfies SoundDetail,
    };
  };
  const whole = leaf(undefined, differences);
  const places = differences.length < DIVIDED_FROM ? [] : (Object.keys(BROAD_PLACES) as BroadPlace[]);
  const parts = places.flatMap((place) => {
    const within = differences.filter((difference) => isAt(place, difference, context.catalogue));
    return within.length >= 3 && within.length <= 0.75 * differences.length ? leaf(place, within) : [];
  });
  const { words, promise } = whole;
  const mostly: Goal = {
    ...whole,
    id: `${label} / mostly`,
    label: `${label}, with exceptions`,
    promise: promise * DRAFTING.lenientShare,
    detail: { names, lenient: true } satisfies SoundDetail,
  };
  const lenient = names.length === 1 && differences.length >= 3 && !context.bare ? [mostly] : [];
  return [{ id: label, parent, level: "outcome", label, words, promise }, whole, ...parts, ...lenient];
}

const soundOf = (from: Word) => (from.length === 0 ? "new sounds" : `*${from.map(withoutStress).join(" ")}`);

/** How often each segment stands in the outputs. */
function segmentCounts({ residual, shown }: MoveContext): Map<Segment, number> {
  const { outputs, inventory } = residual.derivation;
  const counts = new Int32Array(inventory.segments.length);
  outputs.forEach((output, word) => {
    if (residual.counts(word)) for (let at = 0; at < output.length; at++) counts[output.charCodeAt(at)]!++;
  });
  const named = new Map<Segment, number>();
  counts.forEach((count, code) => {
    const [segment] = count > 0 ? inventory.decode(shown(String.fromCharCode(code))) : [];
    if (segment) named.set(segment, (named.get(segment) ?? 0) + count);
  });
  return named;
}

/** The goal tree of what is left: each sound or class, its outcomes, and their environments. */
export function soundGoals(context: MoveContext): Goal[] {
  const { differences, bare, residual } = context;
  const count = (name: string) => differences.get(name)?.length ?? 0;
  const occurrences = segmentCounts(context);
  // The longer a list is, the more often chance repeats a difference.
  const fewest = Math.max(2, Math.floor(residual.derivation.outputs.length / 2000));
  const branches = new Map<string, Goal[]>();
  const add = (sound: string, goals: Goal[]) =>
    branches.set(sound, [...(branches.get(sound) ?? []), ...goals]);
  const vacating = new Map<string, string[]>();
  for (const [name, alike] of differences) {
    const { from, parts } = alike[0]!;
    const isMostOfSound = from.length === 1 && 2 * alike.length > occurrences.get(from[0]!)!;
    if (alike.length < fewest && !isMostOfSound && !bare) continue;
    // Two columns that mostly occur apart are two changes.
    if (parts.length > 1 && parts.every((part) => alike.length < 0.3 * count(part))) continue;
    add(soundOf(from), outcomeGoals(name, soundOf(from), [name], context));
    vacating.set(soundOf(from), [...(vacating.get(soundOf(from)) ?? []), name]);
  }
  for (const names of seriesIn(context)) {
    const total = names.reduce((sum, name) => sum + count(name), 0);
    // Two lone slips often look alike, but seldom as two doubled sounds do.
    const doubled = differences.get(names[0]!)![0]!.from.length === 2;
    if (total <= fewest && !doubled) continue;
    const sound = `*{${[...new Set(names.map((name) => name.split(" > ")[0]))].join(", ")}}`;
    add(sound, outcomeGoals(names.join(", "), sound, names, context, SHARE_OF_SERIES));
  }
  /** x > y waits for the old y to move away, or the two would merge. */
  const waitsOn = ({ detail }: Goal) => {
    const { names } = detail as SoundDetail;
    const [{ to }] = differences.get(names[0]!)! as [Difference];
    const movers = to.length === 1 && names.length === 1 ? (vacating.get(soundOf(to)) ?? []) : [];
    return movers
      .filter((name) => count(name) >= Math.max(2, count(names[0]!) / 4))
      .map((name) => `${name} / …`);
  };
  return [...branches]
    .map(([id, goals]): Goal[] => {
      const outcomes = goals.filter((goal) => goal.level === "outcome");
      const words = [...new Set(outcomes.flatMap((goal) => goal.words))];
      const promise = outcomes.reduce((sum, goal) => sum + goal.promise, 0);
      const below = goals.map((goal) => (goal.detail ? { ...goal, waitsOn: waitsOn(goal) } : goal));
      return [{ id, level: "sound", label: `what became of ${id}`, words, promise }, ...below];
    })
    .sort((a, b) => b[0]!.promise - a[0]!.promise)
    .flat();
}

/** The leaf for a change that was suggested from outside, if any word shows it. */
export function soundGoalFor(from: Word, to: Word, context: MoveContext): Goal | undefined {
  const name = nameOf(from, to);
  if (!context.differences.has(name)) return undefined;
  const { parent, ...leaf } = outcomeGoals(name, "", [name], context)[1]!;
  return leaf;
}
