import type { Phoneme } from "./conclusions/inventory.ts";
import type { Relatedness } from "./conclusions/relatedness.ts";
import type { Branch, Tree } from "./tree.ts";

/** A word that nothing was learned from, and that the laws are not asked to derive. */
export interface UnusedWord {
  readonly language: number;
  readonly form: string;
  readonly reason: "loan" | "analogy" | "no-cognate";
}

/** One cognate set with its protoform. Forms are segments joined by spaces, in the user's letters. */
export interface Etymon {
  readonly row: number;
  readonly line?: number;
  readonly gloss?: string;
  /** Empty for a set with no two words to compare. */
  readonly protoform: string;
  /** The same with the rivals where the daughters cannot decide, as in `(h,ʔ)ua`. */
  readonly cited: string;
  readonly given: boolean;
  /** How likely the whole form is to be right, but for the choice of symbols. Null for the user's own and for none. */
  readonly confidence: number | null;
  /** The same for each column of the alignment, up to any endings. It is 1 under a prefix. */
  readonly confidences?: readonly number[];
  /** For one of the user's that the daughters speak against, the form that they point to. */
  readonly instead?: string;
  /** The protoform and then each daughter, a cell for each column and "" for a gap. Null where a daughter has no cognate. */
  readonly alignment: readonly (readonly string[] | null)[];
  /** The daughters whose forms do not seem to belong to the set. */
  readonly strangers: readonly number[];
  /** The daughters whose words have the reflexes of some sisters, the `donors`, in place of their own. */
  readonly loans?: readonly { readonly language: number; readonly donors: readonly number[] }[];
  readonly unused?: readonly UnusedWord[];
}

/** A node of the tree with the branch that leads to it, the root first. */
export interface TreeNode extends Pick<Branch, "languages" | "parent"> {
  /** A daughter's name, or those of the daughters below it. */
  readonly name: string;
  /** Its form of each set in IPA, or null. */
  readonly forms: readonly (string | null)[];
  /** The changes on its branch, the commonest first: in how many places, out of how many that the sound has. */
  readonly innovations: readonly {
    readonly from: string;
    readonly to: string;
    readonly places: number;
    readonly outOf: number;
  }[];
  /** How many words of the node above it all its languages are known to lack. */
  readonly lost: number;
  /** For a subgroup, the share of resamplings of the proto-sounds that bear it out. */
  readonly support?: number;
}

/** A proto-sound for which another would explain the daughters as well. Only the prior chose between them. */
export interface OpenDirection {
  /** "" is no sound. */
  readonly sound: string;
  readonly other: string;
  readonly places: number;
  /** Some of the cognate sets that it bears on, by index. */
  readonly examples: readonly number[];
}

/** What a daughter has added to the start or the end of some words, and is left out of the comparison. */
export interface Affix {
  readonly language: number;
  readonly form: string;
  readonly words: number;
}

export interface Ancestry {
  readonly languages: readonly string[];
  /** One for each row of the table. Where a row was divided into sets, it is that of the largest. */
  readonly protoforms: readonly string[];
  readonly tree: string;
  readonly nodes: readonly TreeNode[];
  readonly etyma: readonly Etymon[];
  readonly inventory: readonly Phoneme[];
  readonly directions: readonly OpenDirection[];
  readonly prefixes: readonly Affix[];
  readonly endings: readonly Affix[];
  /** A test across each split of the tree, the weakest first. */
  readonly relatedness: readonly Relatedness[];
}

/** What the method finds, with daughters and sets numbered as in the table that it was given. */
export interface Found extends Omit<Ancestry, "languages" | "protoforms" | "tree"> {
  readonly tree: Tree;
}
