import { InputError } from "./input-error.ts";

/** The most that Verner accepts of each thing, with the name that a refusal gives it. See docs/limits.md. */
const STATED = {
  fileBytes: [64 * 2 ** 20, "bytes in a file"],
  rows: [2_000_000, "lines in a file"],
  listRows: [500_000, "lines in a word list"],
  columns: [5_000, "columns in a table"],
  cells: [8_000_000, "cells in a table"],
  cellLength: [50_000, "characters in a cell"],
  pairs: [100_000, "pairs in a word list"],
  listSegments: [4_000_000, "segments in a word list with its variants"],
  affixes: [200, "affixes"],
  headwords: [200_000, "rows in a dictionary or in its list of protoforms"],
  formsLength: [32_000_000, "characters in a list of forms"],
  formLength: [1_000, "characters in a form with its variants"],
  wordLength: [200, "segments in a word"],
  spellings: [64, "spellings of one form"],
  inventory: [2_000, "different segments"],
  graphemes: [5_000, "graphemes in an orthography profile"],
  xlsxBytes: [64 * 2 ** 20, "bytes in an unpacked workbook"],
  hiddenForms: [5_000, "forms in a table of inflections or a list for allophones"],
  inflections: [200, "inflections in a table"],
  daughters: [100, "daughters in a reconstruction"],
  familyForms: [200_000, "forms in a reconstruction"],
  ruleLength: [10_000, "characters in a rule"],
  rules: [10_000, "rules in a file"],
  classMembers: [2_000, "members in a class"],
  ruleSounds: [250_000, "sounds in a rule file, with its classes and variables written out"],
  targetSequences: [200_000, "sequences that its target matches, for running it backwards"],
  tasks: [200_000, "tasks in a batch"],
  traceBytes: [256 * 2 ** 20, "bytes in a trace"],
} as const;

export type Limit = keyof typeof STATED;

export const LIMITS = Object.fromEntries(Object.entries(STATED).map(([name, [most]]) => [name, most])) as {
  readonly [name in Limit]: number;
};

/** Refuses an amount past a limit. `where` names the file or line at fault. */
export function checkLimit(limit: Limit, amount: number, where: string): void {
  const [most, what] = STATED[limit];
  if (amount > most)
    throw new InputError(`${where} is over the limit of ${most.toLocaleString("en")} ${what}.`);
}
