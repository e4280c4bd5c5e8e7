import type { FeatureSpec } from "../phonology/features.ts";
import type { Segment } from "../phonology/word.ts";

/** A test on one segment. */
export type Sound =
  /** `a` or `a[-stress]`. Written without a stress mark, it matches the vowel stressed or not. */
  | { readonly kind: "segment"; readonly segment: Segment; readonly features?: FeatureSpec }
  /** `[-son]`. `V` is `[+syl]`, `C` is `[-syl]` and `[]` is any segment. */
  | { readonly kind: "class"; readonly features: FeatureSpec };

/** One place of the part that a rule rewrites. */
export type Target =
  | Sound
  | { readonly kind: "set"; readonly members: readonly Sound[] }
  /** `$1`: the same segment, stress aside, as an earlier place of the target (counted here from 0). */
  | { readonly kind: "same"; readonly place: number };

/** `#` is the edge of the word and `+` a morpheme boundary. */
export type Neighbour = Sound | { readonly kind: "edge" } | { readonly kind: "boundary" };

/** One place of an environment: `a`, `{C, #}`, `(C)` or `C*`. */
export interface Context {
  readonly anyOf: readonly Neighbour[];
  readonly repeat?: "optional" | "star";
}

/** A matched segment: a place of the target, or of the left or right context, each counted from 0 as written. */
export interface Source {
  readonly part: "target" | "left" | "right";
  readonly place: number;
}

/** One place of what a rule writes. The n-th output stands over the n-th place of the target. */
export type Output =
  /** A vowel written without a stress mark keeps the stress of the vowel that it replaces. */
  | { readonly kind: "segment"; readonly segment: Segment; readonly features?: FeatureSpec }
  /** `∅` among other outputs, which keeps those after it over their targets. */
  | { readonly kind: "nothing" }
  /** `[-voice]`: the segment below, changed. */
  | { readonly kind: "features"; readonly features: FeatureSpec }
  /** `{b, d, ɡ}`: what each member of the set below becomes, which may be no segment or several. */
  | { readonly kind: "mapping"; readonly members: readonly (readonly Segment[])[] }
  | { readonly kind: "copy"; readonly of: Source; readonly features?: FeatureSpec }
  /** The segment below, at the place of articulation of another. */
  | { readonly kind: "place"; readonly of: Source };

/**
 * `target > change / left _ right`. An empty target inserts, and an empty change deletes.
 * All sites are found on the input and rewritten together; of overlapping sites the leftmost wins.
 */
export interface Rule {
  readonly target: readonly Target[];
  readonly change: readonly Output[];
  readonly left: readonly Context[];
  readonly right: readonly Context[];
}
