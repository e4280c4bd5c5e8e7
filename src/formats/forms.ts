import { InputError } from "../input-error.ts";
import { checkLimit, LIMITS } from "../limits.ts";
import type { Segment, Word } from "../phonology/word.ts";
import { withoutLabels } from "./conventions.ts";
import { ancestorIn, daughterIn, type LanguageChoice, type WrittenForm } from "./lexicon.ts";
import { Notices } from "./notices.ts";
import { parseLexicon } from "./parse-lexicon.ts";
import { type Reading, readSpellings } from "./reading.ts";
import { type Source, textOf } from "./source.ts";
import type { TableOptions } from "./table.ts";

export interface FormsOptions extends TableOptions {
  /** The column to read, where it is not headed `protoform`. */
  readonly from?: string;
}

export interface Forms {
  /** One for each row, in order. A row without a form has an empty word. */
  readonly forms: readonly Word[];
  readonly notices: readonly string[];
}

/** A list of forms as it was typed. */
export interface Cells {
  readonly name: string;
  readonly cells: readonly WrittenForm[];
  readonly segmented?: boolean;
  readonly notices: Notices;
}

const FAR_FROM_IPA = /[\u3000-\uffff]/;

/** Raw strings may hold any character, so only a tab divides their columns. */
function rawCells(source: Source, { encoding }: FormsOptions): Cells {
  const lines = textOf(source, encoding)
    .replace(/\n$/u, "")
    .split("\n", LIMITS.rows + 1);
  checkLimit("rows", lines.length, source.name);
  const at = lines[0]!.split("\t").findIndex((title) => /^(?:protoform|input)s?$/iu.test(title));
  const cells = lines.map((text, i) => ({
    line: i + 1,
    text: text.split("\t", at + 2)[Math.max(at, 0)] ?? "",
  }));
  return { name: source.name, cells: at < 0 ? cells : cells.slice(1), notices: new Notices() };
}

async function tableCells(
  source: Source,
  options: TableOptions & LanguageChoice,
  choose = ancestorIn,
): Promise<Cells> {
  const lexicon = await parseLexicon(source, options, "forms");
  return {
    name: source.name,
    cells: withoutLabels(lexicon.formsOf(choose(lexicon, options)), lexicon.notices),
    segmented: lexicon.segmented,
    notices: lexicon.notices,
  };
}

function withinLimit(found: Cells): Cells {
  checkLimit(
    "formsLength",
    found.cells.reduce((sum, { text }) => sum + text.length, 0),
    found.name,
  );
  return found;
}

/** The cells of a list of forms, or the protoforms of a table. No row is skipped. */
export async function parseCellsOfForms(
  source: Source,
  { raw }: Reading,
  options: FormsOptions = {},
): Promise<Cells> {
  return withinLimit(await (raw ? rawCells : tableCells)(source, options));
}

/** The same for the words of a daughter: a list, or a table's column `form`, its reflexes or the one that `to` names. */
export const parseCellsOfReflexes = async (
  source: Source,
  options: TableOptions & Pick<LanguageChoice, "to">,
): Promise<Cells> => withinLimit(await tableCells(source, options, daughterIn));

/** Forms that a program gives as strings. */
export function cellsOf(forms: readonly string[], name: string): Cells {
  if (!Array.isArray(forms) || !forms.every((form) => typeof form === "string"))
    throw new InputError("The forms must be a path or a list of strings.");
  return { name, cells: forms.map((text, at) => ({ text, line: at + 1 })), notices: new Notices() };
}

export const parseForms = async (
  source: Source,
  reading: Reading,
  options: FormsOptions = {},
): Promise<Forms> => formsIn(await parseCellsOfForms(source, reading, options), reading);

/** Reads each cell as `reading` says. */
export function formsIn({ name, cells, segmented, notices }: Cells, reading: Reading): Forms {
  const asWritten = segmented ? { ...reading, segmented } : reading;
  let line = 0;
  const note = (what: string, remedy?: string) => notices.add(what, line, remedy);
  const read = (cell: WrittenForm) => {
    line = cell.line;
    return readSpellings(cell.text, asWritten, note, `${name}, line ${line}: a form`);
  };
  const inventory = new Map<Segment, Segment>();
  const shared = (segment: Segment) => {
    const known = inventory.get(segment);
    if (known === undefined) checkLimit("inventory", inventory.set(segment, segment).size, name);
    return known ?? segment;
  };
  // The cells likeliest to pass a limit go first, so that a refusal does not wait for a million others.
  for (const cell of cells)
    if (cell.text.length > LIMITS.wordLength || FAR_FROM_IPA.test(cell.text)) read(cell)[0]?.forEach(shared);

  const forms = cells.map((cell) => {
    const spellings = read(cell);
    if (spellings.length === 0) note("Found no form, so the result is empty");
    if (spellings.length > 1) note("Took the first of several spellings");
    return spellings[0]?.map(shared) ?? [];
  });
  return { forms, notices: notices.sentences };
}
