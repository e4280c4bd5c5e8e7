import { visible } from "../formats/cell.ts";
import { folded } from "../formats/folding.ts";
import type { Note } from "../formats/notices.ts";
import type { Table } from "../formats/table.ts";
import { InputError } from "../input-error.ts";
import { NotationError } from "../notation-error.ts";
import { isKnown } from "../phonology/features.ts";
import type { Segment } from "../phonology/word.ts";
import { parseRule } from "../rules/parse.ts";
import { PRIOR_FIT } from "../tuning.ts";
import { NO_SOUND } from "./change-traits.ts";
import type { ReportedChange } from "./reported-changes.ts";

const COLUMNS = ["from", "to", "where", "branches", "families"] as const;
type Column = (typeof COLUMNS)[number];

const NOTHING = ["∅", "Ø", "0"];

const WHERE_IN_WORDS = new Map([
  ["anywhere", "_"],
  ["initial", "# _"],
  ["final", "_ #"],
  ["between vowels", "V _ V"],
  ["before a vowel", "_ V"],
  ["after a vowel", "V _"],
  ["before a consonant", "_ C"],
  ["after a consonant", "C _"],
  ["before a nasal", "_ [-syl, +nasal]"],
  ["after a nasal", "[-syl, +nasal] _"],
  ["before a front vowel or j", "_ [-cons, -back]"],
]);

function soundIn(cell: string, note: Note): Segment {
  if (cell === "") throw new InputError("a sound is missing. Write ∅ for none.");
  if (NOTHING.includes(cell)) return NO_SOUND;
  // Within one sound ʼ marks an ejective. The remedy that folding offers is an option of word lists alone.
  return folded(cell, cell.length > 1 ? "ʼ" : "", (what) => note(what)).normalize("NFC");
}

function placeIn(cell: string): ReportedChange["where"] {
  const words = cell.toLowerCase();
  if (words === "") return undefined;
  if (words === "other") return words;
  try {
    const { left, right, syllables } = parseRule(`a > e / ${WHERE_IN_WORDS.get(words) ?? cell}`);
    return { left, right, ...(syllables && { syllables }) };
  } catch (error) {
    if (!(error instanceof NotationError)) throw error;
    const known = [...WHERE_IN_WORDS.keys(), "other"].join(", ");
    throw new InputError(`"${cell}" is no environment. Write one such as V _ V, or one of: ${known}.`);
  }
}

function countIn(cell: string, column: Column): number {
  if (!/^([1-9]\d{0,5})?$/u.test(cell))
    throw new InputError(`${column} must be a whole number from 1 to 999999, and is "${cell}".`);
  return Number(cell || 1);
}

/** None where a cell holds something other than one sound. */
function changeIn(cell: (column: Column) => string, note: Note): ReportedChange[] {
  const [from, to] = [soundIn(cell("from"), note), soundIn(cell("to"), note)];
  const where = placeIn(cell("where"));
  // Branches of one family often report one inherited change.
  const witnesses = Math.sqrt(countIn(cell("families"), "families") * countIn(cell("branches"), "branches"));
  if (from === to) note("Skipped a sound that does not change");
  else if (![from, to].every((sound) => sound === NO_SOUND || isKnown(sound)))
    note("Skipped a change that is not of one IPA sound to another");
  else return [{ from, to, where, count: PRIOR_FIT.report * witnesses }];
  return [];
}

/** The changes in a table with the columns `from` and `to`, in an order that does not depend on that of its rows. */
export function changesIn({ name, rows, notices }: Table): ReportedChange[] {
  const [header, ...body] = rows;
  const headings = header!.cells.map((cell) => visible(cell).toLowerCase());
  if (!headings.includes("from") || !headings.includes("to"))
    throw new InputError(
      `${name} is not a table of changes. Its first row must name the columns from and to, and may name where, branches and families.`,
    );
  for (const heading of headings)
    if (heading !== "" && !COLUMNS.includes(heading as Column))
      notices.add(`Ignored the column "${heading}"`);
  const changes = body.flatMap(({ line, cells }) => {
    const note = notices.at(line);
    try {
      if (cells.slice(headings.length).some((cell) => visible(cell) !== ""))
        throw new InputError("it has more cells than the first row has headings.");
      return changeIn((column) => visible(cells[headings.indexOf(column)] ?? "", note), note);
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${name}, line ${line}: ${error.message}`) : error;
    }
  });
  if (changes.length === 0)
    throw new InputError([...notices.sentences, `${name} has no changes.`].join("\n"));
  return changes
    .map((change) => ({ change, key: JSON.stringify(change) }))
    .sort((a, b) => (a.key < b.key ? -1 : 1))
    .map(({ change }) => change);
}
