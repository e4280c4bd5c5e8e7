import type { Word } from "../phonology/word.ts";

/** One row of a word list. It is explained if any spelling of its protoform gives any of its reflex. */
export interface Pair {
  readonly protoform: Word;
  readonly reflex: Word;
  /** Further spellings, from variants and optional segments. */
  readonly otherProtoforms?: readonly Word[];
  readonly otherReflexes?: readonly Word[];
  readonly gloss?: string;
  /** Where the row stands in the user's file. */
  readonly line?: number;
}
