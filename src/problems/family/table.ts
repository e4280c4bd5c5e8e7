import type { Aside } from "../../formats/pair.ts";
import type { Reading } from "../../formats/reading.ts";
import type { Json } from "../../json.ts";
import type { Segment, Word } from "../../phonology/word.ts";
import { lawPrinter } from "../../rules/print.ts";
import type { Rule } from "../../rules/rule.ts";
import type { TaskSpec } from "../task.ts";
import type { Tree } from "./tree.ts";

/**
 * What the user's file says of one language in one set. An `absent` word is lost or replaced. Of one that is `unasked`
 * nothing is known, and a `loan` or an `analogy` says nothing of the inherited word either.
 */
export interface Witness {
  readonly standing: "cognate" | "absent" | "unasked" | Aside;
  /** The whole word, where it is not the form that is compared: a loan, or a word with a part in brackets. */
  readonly word?: Word;
  /** The user's alignment as typed, with its gaps and brackets. */
  readonly alignment?: string;
  /** Its own meaning, where that is not the set's. */
  readonly gloss?: string;
}

/** Words of several languages that descend from one word. */
export interface CognateSet {
  /** What is compared of each daughter, or null. Forms keep their boundaries, and lose what an alignment has in brackets. */
  readonly forms: readonly (Word | null)[];
  /** One for each daughter. A run of Verner 0.2 has neither these nor ranks. */
  readonly witnesses?: readonly Witness[];
  /** The user's own reconstruction. */
  readonly protoform?: Word;
  /** The row of the user's table that it comes from, counted from 0. */
  readonly row: number;
  /** Its place in an order that follows from the words alone. */
  readonly rank?: number;
  readonly gloss?: string;
  readonly line?: number;
  /** The line of each form, and last that of the protoform. They differ in a table with a row for each word. */
  readonly lines?: readonly (number | null)[];
}

/** Whether it has at most one word, and so nothing to compare. */
export const isIsolated = ({ forms, protoform }: CognateSet): boolean =>
  !protoform && forms.filter(Boolean).length < 2;

/** Whether it is open if a daughter has kept the word or lost it. */
export const isUnknownIn = ({ forms, witnesses }: CognateSet, language: number): boolean =>
  !forms[language] && (witnesses?.[language]?.standing ?? "absent") !== "absent";

/** The user's proto-sound for the places where some daughters have these reflexes. "" is no sound. */
export interface Pin {
  readonly text: string;
  readonly sound: Segment;
  readonly reflexes: readonly { readonly daughter: string; readonly sound: Segment }[];
}

/** The user's laws on the branch that leads to some daughters. */
export interface GivenLaws {
  readonly daughters: readonly string[];
  readonly rules: readonly Rule[];
  /** The search may neither change nor reorder them. */
  readonly fixed: boolean;
}

/** A table of related languages: the data of the task. */
export interface FamilyTable {
  readonly daughters: readonly { readonly name: string; readonly reading: Reading; readonly rank?: number }[];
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
  readonly pins?: readonly Pin[];
  readonly laws?: readonly GivenLaws[];
}

export const familySpec = (table: FamilyTable): TaskSpec => ({
  kind: "family",
  data: table as unknown as Json,
});

/** What the user gave for the branch that leads to just these daughters. A law that a project has is not given again. */
export function lawsGivenOn(
  table: Pick<FamilyTable, "daughters" | "laws" | "reading">,
  languages: readonly number[],
): { rule: Rule; fixed: boolean }[] {
  const names = `${languages.map((language) => table.daughters[language]!.name).sort()}`;
  const given = table.laws?.filter(({ daughters }) => `${daughters}` === names) ?? [];
  const print = lawPrinter(table.reading);
  return given.flatMap(({ rules, fixed }, nth) => {
    const earlier = given.slice(0, nth).flatMap(({ rules }) => rules.map((rule) => print(rule)));
    return rules.flatMap((rule) => (earlier.includes(print(rule)) ? [] : { rule, fixed }));
  });
}
