import type { Reading } from "../../formats/reading.ts";
import type { Json } from "../../json.ts";
import type { Word } from "../../phonology/word.ts";
import type { TaskSpec } from "../task.ts";
import type { Tree } from "./tree.ts";

/** Words of several languages that descend from one word. */
export interface CognateSet {
  /** One for each daughter, or null. They keep their boundaries. */
  readonly forms: readonly (Word | null)[];
  /** The user's own reconstruction. */
  readonly protoform?: Word;
  /** The row of the user's table that it comes from, counted from 0. */
  readonly row: number;
  readonly gloss?: string;
  readonly line?: number;
  /** The line of each form, and last that of the protoform. They differ in a table with a row for each word. */
  readonly lines?: readonly (number | null)[];
}

/** A table of related languages: the data of the task. */
export interface FamilyTable {
  readonly daughters: readonly { readonly name: string; readonly reading: Reading }[];
  /** The column with the user's reconstructions, if there is one. */
  readonly ancestor?: string;
  /** How protoforms and laws are written. */
  readonly reading: Reading;
  readonly sets: readonly CognateSet[];
  /** How many rows the user's table has. */
  readonly rows: number;
  /** Whether Verner judged which words are cognate. */
  readonly judged?: boolean;
  /** The user's tree, of all the daughters or of some. */
  readonly tree?: Tree;
}

export const familySpec = (table: FamilyTable): TaskSpec => ({
  kind: "family",
  data: table as unknown as Json,
});
