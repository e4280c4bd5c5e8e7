import { isMissing } from "../../formats/cell.ts";
import type { WrittenForm } from "../../formats/lexicon.ts";
import type { Notices } from "../../formats/notices.ts";
import { type PairOptions, wordListOf } from "../../formats/pairs.ts";
import { readSpellings, shownForm } from "../../formats/reading.ts";
import type { TableOptions } from "../../formats/table.ts";
import { InputError } from "../../input-error.ts";
import type { Word } from "../../phonology/word.ts";

export interface CellOptions extends TableOptions, Omit<PairOptions, "reflexGraphemes" | "declaredAffixes"> {}

/** Reads attested forms as those of a word list are read. A missing form is null. */
export function readCells(
  cells: readonly WrittenForm[],
  { stress = "compare", ...options }: CellOptions,
  { name, notices }: { name: string; notices: Notices },
) {
  const filled = cells.filter(({ text }) => !isMissing(text));
  if (filled.length === 0) throw new InputError(`${name} has no row with a form in it.`);
  const { reading } = wordListOf(
    filled.map(({ text, line }) => ({ protoform: text, reflex: text, line })),
    { ...options, stress },
    { name, notices, segmented: false },
  );
  const forms = cells.map(({ text, line }): Word | null => {
    const [form, ...others] = readSpellings(text, reading);
    if (others.length > 0) notices.add("Took the first of several spellings", line);
    return form ? shownForm(form, reading) : null;
  });
  return { forms, reading };
}
