import type { Word } from "../phonology/word.ts";

export type Aside = "loan" | "analogy" | "doubtful";

/** A reflex less some affixes that the user has declared. */
export interface Stem {
  readonly prefix: Word;
  readonly stem: Word;
  readonly suffix: Word;
  /** The end of the protoform, where the suffix has taken its place. */
  readonly replaces?: Word;
}

/** One row of a word list. It is explained if any spelling of its protoform gives any of its reflex. */
export interface Pair {
  readonly protoform: Word;
  readonly reflex: Word;
  /** Further spellings, from variants and optional segments. */
  readonly otherProtoforms?: readonly Word[];
  readonly otherReflexes?: readonly Word[];
  /** The reflex with its boundaries, where it has any. */
  readonly dividedReflex?: Word;
  /** What may be inherited of the reflex, if not all of it is. */
  readonly stems?: readonly Stem[];
  /** The two cells as the user typed them, where their segments do not spell them. */
  readonly typed?: { readonly protoform: string; readonly reflex: string };
  /** The user says that sound laws did not make this reflex, or doubts that it is cognate. It is shown, and not learned from. */
  readonly aside?: Aside;
  /** The layer to which the user says that it belongs: `inherited`, or the name of a layer of loans. */
  readonly stratum?: string;
  readonly gloss?: string;
  /** Where the row stands in the user's file. */
  readonly line?: number;
}
