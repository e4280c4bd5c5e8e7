import type { Segment, Word } from "../../phonology/word.ts";

/** One place of an environment, with its members listed. */
export interface ListedPlace {
  readonly sounds: readonly Segment[];
  readonly edge?: boolean;
  readonly boundary?: boolean;
  readonly repeat?: "optional" | "star";
  /** How the law writes it, where its sounds are just those of that test. */
  readonly name?: string;
}

/** What each segment that can stand at one place of a target becomes. */
export type Mapping = readonly (readonly [from: Segment, to: Word])[];

/** A mapping for each place of a target. The places do not depend on one another. */
export type Rewrite = readonly Mapping[];

/** Both sides run outward from the target, and neither ends in a repeat. Only a last place has the edge. */
export interface Sides {
  readonly left: readonly ListedPlace[];
  readonly right: readonly ListedPlace[];
}

export interface Branch extends Sides {
  /** No two match the same segments. None if the law inserts. */
  readonly rewrites: readonly Rewrite[];
  readonly inserted?: Word;
}

/** A law in terms that every tool has: lists of segments, with no features, copies or stress. */
export interface Step extends Sides {
  /** A word for a rule's name, such as `law-3`. */
  readonly name: string;
  readonly title: string;
  /** One for each kind of neighbour that the law draws on. They match the same targets, and never the same site. */
  readonly branches: readonly Branch[];
}

/** A cascade as steps, with those that read a word before them and those that print it after. */
export interface Plan {
  /** What a word may be written with. */
  readonly input: readonly Segment[];
  /** Also all that the steps write. */
  readonly symbols: readonly Segment[];
  /** Whether a word may hold `+`, which the steps must then see through. */
  readonly boundaries: boolean;
  readonly steps: readonly Step[];
  /** The comment at the head of the export. */
  readonly preface: readonly string[];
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

export function overlap(a: readonly Segment[], b: readonly Segment[]): boolean {
  const set = new Set(b);
  return a.some((segment) => set.has(segment));
}

/** Every segment that can stand at each place of the target. */
export function targetOf({ branches }: Step): Segment[][] {
  const { rewrites } = branches[0]!;
  return (rewrites[0] ?? []).map((_, place) => [
    ...new Set(rewrites.flatMap((rewrite) => inputsOf(rewrite[place]!))),
  ]);
}

/** Whether one site can begin inside another. */
export function sitesCanOverlap(step: Step): boolean {
  const target = targetOf(step);
  return target.some(
    (_, shift) => shift > 0 && target.slice(shift).every((sounds, place) => overlap(sounds, target[place]!)),
  );
}

/** The branches less what changes nothing. A longer target that stays as it is may still block another site. */
export function changing({ branches }: Step): Branch[] {
  return branches.flatMap((branch) => {
    if (branch.inserted) return branch.inserted.length > 0 ? branch : [];
    if (branch.rewrites[0]!.length > 1) return branch;
    const mapping = branch.rewrites.flat(2).filter((pair) => !isKept(pair));
    return mapping.length > 0 ? { ...branch, rewrites: [[mapping]] } : [];
  });
}
