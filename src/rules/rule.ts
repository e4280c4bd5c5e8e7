import type { Qualifiers } from "../phonology/feature-matrix.ts";
import type { FeatureSpec } from "../phonology/feature-vector.ts";
import type { SyllablePart, SyllableProperty } from "../phonology/syllables.ts";
import { SYLLABLE_PARTS } from "../phonology/syllables.ts";
import type { Segment } from "../phonology/word.ts";

/** A test on one segment. */
export type Sound =
  /** `a` or `a[-stress]`. Written without a stress mark, it matches the vowel stressed or not. */
  | { readonly kind: "segment"; readonly segment: Segment; readonly features?: FeatureSpec }
  /** `[-son]`. `V` is `[+syl]`, `C` is `[-syl]` and `[]` is any segment. */
  | { readonly kind: "class"; readonly features: FeatureSpec };

/** One place of the part that a rule rewrites. */
export type Target = Qualifiers &
  (
    | Sound
    | { readonly kind: "set"; readonly members: readonly Sound[] }
    /** `$1`: the same segment, stress aside, as an earlier place of the target (counted here from 0). */
    | { readonly kind: "same"; readonly place: number }
  );

/** `#` is the edge of the word, `+` a morpheme boundary and `.` the edge of a syllable. */
export type Neighbour =
  Sound | { readonly kind: "edge" } | { readonly kind: "boundary" } | { readonly kind: "syllableEdge" };

/** One place of an environment: `a`, `{C, #}`, `(C)` or `C*`. */
export interface Context extends Qualifiers {
  readonly anyOf: readonly Neighbour[];
  readonly repeat?: "optional" | "star";
  /** It holds the same segment, stress aside, as that earlier place. */
  readonly same?: Position;
}

/** `σ(open, initial [+voice])`. All that it names must hold. `∅` says that the syllable lacks a part. */
export type SyllableTest = { readonly [property in SyllableProperty]?: boolean } & {
  readonly [part in SyllablePart]?: readonly (Sound | { readonly kind: "nothing" })[];
};

/** The syllables that an environment can test, each with its distance from the one in which the target begins. */
export const SYLLABLE_OFFSETS = { in: 0, after: -1, before: 1 } as const;
export type SyllableRelation = keyof typeof SYLLABLE_OFFSETS;

export interface Environment {
  readonly left: readonly Context[];
  readonly right: readonly Context[];
  /** An insertion is in the syllable of the segment before it. */
  readonly syllables?: { readonly [relation in SyllableRelation]?: SyllableTest };
}

/** A matched segment: a place of the target, or of the left or right context, each counted from 0 as written. */
export interface Position {
  readonly part: "target" | "left" | "right";
  readonly place: number;
}

/** One place of what a rule writes. The n-th output stands over the n-th place of the target. */
export type Output = Pick<Qualifiers, "variables"> &
  (
    | /** A vowel written without a stress mark keeps the stress of the vowel that it replaces. */
    { readonly kind: "segment"; readonly segment: Segment; readonly features?: FeatureSpec }
    /** `∅` among other outputs, which keeps those after it over their targets. */
    | { readonly kind: "nothing" }
    /** `[-voice]`: the segment below, changed. */
    | { readonly kind: "features"; readonly features: FeatureSpec }
    /** `{b, d, ɡ}`: what each member of the set below becomes, which may be no segment or several. */
    | { readonly kind: "mapping"; readonly members: readonly (readonly Segment[])[] }
    | { readonly kind: "copy"; readonly of: Position; readonly features?: FeatureSpec }
    /** The segment below, at the place of articulation of another. */
    | { readonly kind: "place"; readonly of: Position }
  );

/**
 * `target > change / left _ right`. An empty target inserts, and an empty change deletes.
 * All sites are found on the input and rewritten together; of overlapping sites the leftmost wins.
 */
export interface Rule extends Environment {
  readonly name?: string;
  readonly target: readonly Target[];
  readonly change: readonly Output[];
  /** Further environments in which the rule applies. */
  readonly or?: readonly Environment[];
  /** Environments in which it does not. */
  readonly except?: readonly Environment[];
}

export const isSound = (test: { readonly kind: string }): test is Sound =>
  test.kind === "segment" || test.kind === "class";

export const soundsOfTarget = (place: Target): readonly Sound[] =>
  place.kind === "same" ? [] : place.kind === "set" ? place.members : [place];

/** Every environment that a rule tests, its exceptions too. */
export const environmentsOf = (rule: Rule): Environment[] => [
  rule,
  ...(rule.or ?? []),
  ...(rule.except ?? []),
];

export const contextsOf = (rule: Rule): Context[] =>
  environmentsOf(rule).flatMap(({ left, right }) => [...left, ...right]);

export const syllableTestsOf = ({ syllables = {} }: Environment) =>
  Object.entries(syllables) as [SyllableRelation, SyllableTest][];

/** Everything that a rule tests a segment or an edge for. */
export const testsOf = (rule: Rule): Neighbour[] => [
  ...rule.target.flatMap(soundsOfTarget),
  ...contextsOf(rule).flatMap(({ anyOf }) => anyOf),
  ...environmentsOf(rule)
    .flatMap(syllableTestsOf)
    .flatMap(([, test]) => SYLLABLE_PARTS.flatMap((part) => test[part]?.filter(isSound) ?? [])),
];

/** The segments that a rule writes outright. */
export const writtenBy = ({ change }: Rule): Segment[] =>
  change.flatMap((output) =>
    output.kind === "segment" ? output.segment : output.kind === "mapping" ? output.members.flat() : [],
  );

export const namesSyllables = (rule: Rule): boolean =>
  environmentsOf(rule).some(({ syllables }) => syllables) ||
  rule.target.some(({ role }) => role) ||
  contextsOf(rule).some(({ role, anyOf }) => role || anyOf.some(({ kind }) => kind === "syllableEdge"));
