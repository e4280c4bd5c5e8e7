import type { Segment } from "../../src/phonology/word.ts";

/** A form of a derivation, laid out in columns that all its forms share. */
export interface Stage {
  readonly kind: "input" | "law" | "output" | "target";
  /** For a law, its place in the cascade, from 0, and its text. The entry of a loan has only a text. */
  readonly at?: number;
  readonly law?: string;
  readonly cells: (Segment | null)[];
}
