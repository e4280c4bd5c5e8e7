import { type Catalogue, EDGE } from "../learning/catalogue.ts";
import { SLOTS, slotAt, valueAt } from "../learning/slots.ts";
import { BITS } from "../objective/price.ts";
import { withoutStress } from "../phonology/stress.ts";
import type { Word } from "../phonology/word.ts";
import type { Goal } from "../search/goal.ts";
import { type Difference, nameOf } from "./differences.ts";
import { familiesIn } from "./families.ts";
import type { Ground } from "./ground.ts";

/** The broad places by which a frequent outcome is divided, since it is seldom the work of one law. */
export const PLACES = {
  "_ #": { slot: slotAt("right", "segment", 1), holds: "edge" },
  "_ V": { slot: slotAt("right", "segment", 1), holds: "vowel" },
  "_ C": { slot: slotAt("right", "segment", 1), holds: "consonant" },
  "# _": { slot: slotAt("left", "segment", 1), holds: "edge" },
} as const;
export type Place = keyof typeof PLACES;

export type SoundDetail = {
  readonly kind: "sound";
  readonly names: readonly string[];
  readonly place?: Place;
};

const CHEAPEST_LAW = BITS.law + BITS.segment + BITS.deletion;
/** An outcome with this many differences is divided by place. */
const DIVIDED_FROM = 8;
/** The outcomes of a family often turn out to be the work of different laws. */
const SHARE_OF_FAMILY = 0.5;

export const testFor = (place: Place, catalogue: Catalogue) =>
  PLACES[place].holds === "edge" ? catalogue.literalFor(EDGE)! : catalogue[PLACES[place].holds];

export const isAt = (place: Place, difference: Difference, catalogue: Catalogue): boolean =>
  catalogue.passes(testFor(place, catalogue), valueAt(difference, SLOTS[PLACES[place].slot]!, catalogue));

const examplesOf = (differences: readonly Difference[]) =>
  [...new Set(differences.map(({ example }) => example))].sort((a, b) => a - b);

/** A difference in a word that is otherwise right promises more than one of many in a word that may be a loan. */
const promiseOf = (differences: readonly Difference[], { derivation }: Ground) =>
  differences.reduce(
    (sum, { example, parts }) =>
      sum + Math.max(1, parts.length * 0.6) / Math.max(1, derivation.errors[example]!) ** 0.5,
    0,
  );

/** An outcome, and below it the environments to look for. */
function outcomeGoals(
  label: string,
  parent: string,
  names: readonly string[],
  ground: Ground,
  share = 1,
): Goal[] {
  const differences = names.flatMap((name) => ground.differences.get(name) ?? []);
  const leaf = (place: Place | undefined, within: readonly Difference[]): Goal => ({
    id: `${label} / ${place ?? "…"}`,
    parent: label,
    level: "environment",
    label: place ? `${label} / ${place}` : `${label}, wherever it holds`,
    words: examplesOf(within),
    promise: (promiseOf(within, ground) / ground.bit) * share * (place ? 0.7 : 1),
    detail: { kind: "sound", names, ...(place && { place }) } satisfies SoundDetail,
  });
  const whole = leaf(undefined, differences);
  const places = differences.length < DIVIDED_FROM ? [] : (Object.keys(PLACES) as Place[]);
  const parts = places.flatMap((place) => {
    const within = differences.filter((difference) => isAt(place, difference, ground.catalogue));
    return within.length >= 3 && within.length <= 0.75 * differences.length ? leaf(place, within) : [];
  });
  const { words, promise } = whole;
  return [{ id: label, parent, level: "outcome", label, words, promise }, whole, ...parts];
}

const soundOf = (from: Word) => (from.length === 0 ? "new sounds" : `*${from.map(withoutStress).join(" ")}`);

/** In a list this long, the loans alone repeat almost any difference. */
const LONG_LIST = 2000;
/** The error of a word that is an edit or two from right. */
const NEARLY_RIGHT = 1.5;

/** Once a long list is mostly explained, a difference must show in words that are otherwise nearly right. */
function withoutChance(ground: Ground): Ground {
  const { errors, error } = ground.derivation;
  if (errors.length <= LONG_LIST || error > errors.length / 2) return ground;
  const telling = (alike: readonly Difference[]) =>
    alike.filter(({ example }) => errors[example]! <= NEARLY_RIGHT).length > 1;
  return { ...ground, differences: new Map([...ground.differences].filter(([, alike]) => telling(alike))) };
}

/** The goal tree of what is left: each sound or class, its outcomes, and their environments. */
export function soundGoals(whole: Ground): Goal[] {
  const ground = withoutChance(whole);
  const { differences, bit } = ground;
  const count = (name: string) => differences.get(name)?.length ?? 0;
  const branches = new Map<string, Goal[]>();
  const add = (sound: string, goals: Goal[]) =>
    branches.set(sound, [...(branches.get(sound) ?? []), ...goals]);
  const vacating = new Map<string, string[]>();

  for (const [name, alike] of differences) {
    const { from, parts } = alike[0]!;
    if (
      alike.length * Math.max(1, parts.length * 0.8) <= bit * CHEAPEST_LAW ||
      (alike.length < 2 && bit > 0.03)
    )
      continue;
    // Two columns that mostly occur apart are two changes.
    if (parts.length > 1 && parts.every((part) => alike.length < 0.3 * count(part))) continue;
    add(soundOf(from), outcomeGoals(name, soundOf(from), [name], ground));
    vacating.set(soundOf(from), [...(vacating.get(soundOf(from)) ?? []), name]);
  }
  for (const names of familiesIn(ground)) {
    const total = names.reduce((sum, name) => sum + count(name), 0);
    // Two lone slips often look alike, but seldom as two doubled sounds do.
    const doubled = differences.get(names[0]!)![0]!.from.length === 2;
    if ((total < 3 && !doubled) || total <= bit * (CHEAPEST_LAW + BITS.member)) continue;
    const sound = `*{${[...new Set(names.map((name) => name.split(" > ")[0]))].join(", ")}}`;
    add(sound, outcomeGoals(names.join(", "), sound, names, ground, SHARE_OF_FAMILY));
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
export function soundGoalFor(from: Word, to: Word, ground: Ground): Goal | undefined {
  const name = nameOf(from, to);
  if (!ground.differences.has(name)) return undefined;
  const { parent, ...leaf } = outcomeGoals(name, "", [name], ground)[1]!;
  return leaf;
}
