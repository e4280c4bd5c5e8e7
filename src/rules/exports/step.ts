import type { Segment, Word } from "../../phonology/word.ts";
import { hasMark } from "./signs.ts";

/** What can stand at one place of an environment. */
export interface Members {
  readonly sounds: readonly Segment[];
  /** Symbols that are no sounds: `+`, `.` and the marks of signs.ts. */
  readonly signs?: readonly string[];
  readonly edge?: boolean;
  /** How the law writes it, where its sounds are just those of that test. */
  readonly name?: string;
}

/** One place of an environment, with its members listed. */
export interface ListedPlace extends Members {
  readonly repeat?: "optional" | "star";
  /** The place is found by all its members, nearest first, and must then hold one of these. */
  readonly held?: Members;
}

/** What each symbol that can stand at one place of a target becomes. */
export type Mapping = readonly (readonly [from: Segment, to: Word])[];

/** A mapping for each place of a target. The places do not depend on one another. */
export type Rewrite = readonly Mapping[];

/** Both sides run outward from the target, and neither ends in a repeat. Only a last place has the edge. */
export interface Sides {
  readonly left: readonly ListedPlace[];
  readonly right: readonly ListedPlace[];
}

export const EVERYWHERE: Sides = { left: [], right: [] };

export interface Branch {
  /** No two match the same symbols. None if the branch inserts. */
  readonly rewrites: readonly Rewrite[];
  readonly inserted?: Word;
  /** At least one. They see through nothing that they do not list. */
  readonly environments: readonly Sides[];
  readonly exceptions?: readonly Sides[];
}

/** Branches that apply together, over lists of symbols. Where several match at one place, the first is taken. */
export type Step = readonly Branch[];

/** The steps of one law, or those that read or print a word. */
export interface Part {
  /** A word for a rule's name, such as `law-3`. */
  readonly name: string;
  readonly title: string;
  readonly steps: readonly Step[];
  /** The plan's `syllables` must come before these steps. */
  readonly syllabified?: boolean;
  /** The steps print the word as it is at a stage, and what follows does not see them. */
  readonly stage?: boolean;
}

/** A cascade in terms that every tool has: lists of symbols, with no features, copies, stress or syllables. */
export interface Plan {
  /** What a word may be written with. */
  readonly input: readonly Segment[];
  /** The tones among those. Two in a row spell a contour that the plan does not know. */
  readonly tones: readonly Segment[];
  /** Also all that the steps write. */
  readonly symbols: readonly Segment[];
  /** Those of `+` and `.` that a word may hold. They may stand after any sound of a target. */
  readonly dividers: readonly string[];
  /** Marks the edges of the syllables, if a law needs them. */
  readonly syllables?: Part;
  readonly parts: readonly Part[];
  /** The comment at the head of the export. */
  readonly preface: readonly string[];
}

export interface Tool {
  /** Whether it can say this law as it stands. If not, the sites are marked first, in several steps. */
  says(step: Step): boolean;
  /** A step that moves a mark may test only one side, and no repeat in it may need to give back what it took. */
  readonly oneSided?: boolean;
  write(plan: Plan, separate?: boolean): string[];
}

/** Why a tool cannot say a law. */
export class Unsayable extends Error {}

/** It could be said over fewer segments. */
export class TooManyCases extends Unsayable {
  constructor() {
    super("it has too many cases over these segments; name the words that it is for with --forms");
  }
}

export const inputsOf = (mapping: Mapping): Segment[] => mapping.map(([from]) => from);

export const isKept = ([from, to]: Mapping[number]): boolean => to.length === 1 && to[0] === from;

export const outputsOf = ({ rewrites, inserted = [] }: Pick<Branch, "rewrites" | "inserted">): Segment[] => [
  ...inserted,
  ...rewrites.flat(2).flatMap(([, to]) => to),
];

export function overlap(a: readonly Segment[], b: readonly Segment[]): boolean {
  const set = new Set(b);
  return a.some((segment) => set.has(segment));
}

/** Every symbol that can stand at each place of the target. */
export const targetOf = (rewrites: readonly Rewrite[]): Segment[][] =>
  (rewrites[0] ?? []).map((_, place) => [
    ...new Set(rewrites.flatMap((rewrite) => inputsOf(rewrite[place]!))),
  ]);

/** Whether dividers can stand before this place of a target. A mark is right beside its sound. */
export const followsSound = (rewrite: Rewrite, at: number): boolean =>
  at > 0 && !hasMark(rewrite[at - 1]![0]![0]);

/** Whether one site can begin inside another. */
export function sitesCanOverlap(rewrites: readonly Rewrite[]): boolean {
  const target = targetOf(rewrites);
  return target.some(
    (_, shift) => shift > 0 && target.slice(shift).every((sounds, place) => overlap(sounds, target[place]!)),
  );
}

/** The step that changes single symbols, unless it changes none. */
export function mappingSteps(mapping: Mapping, environments: readonly Sides[] = [EVERYWHERE]): Step[] {
  const changes = mapping.filter((pair) => !isKept(pair));
  return changes.length > 0 && environments.length > 0 ? [[{ rewrites: [[changes]], environments }]] : [];
}
