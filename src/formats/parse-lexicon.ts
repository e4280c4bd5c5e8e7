import { InputError } from "../input-error.ts";
import { type HeadedTable, withHeader } from "./header.ts";
import type { LanguageChoice, Lexicon } from "./lexicon.ts";
import { isLong, longLexicon } from "./long-table.ts";
import { isDataset, type Source } from "./source.ts";
import { parseTable, projectIn, type Table, type TableOptions, tableOf } from "./table.ts";
import { withLanguagesAcross } from "./transposed.ts";
import { wideLexicon } from "./wide-table.ts";

/** Columns copied from a page arrive with only spaces between them: one, or several where forms have their own. */
function cutAtSpaces(table: Table): Table {
  const lines = table.rows.slice(0, 100).map(({ cells }) => (cells.length === 1 ? cells[0]!.trim() : ""));
  const gap = [/\s{2,}/u, /\s+/u].find((space, i) => {
    const cut = lines
      .map((line) => line.split(space))
      .filter((parts) => (i === 0 ? parts.length > 1 : parts.length === 2));
    return 2 * cut.filter((parts) => parts.some((part) => part.length > 2)).length > lines.length;
  });
  if (gap === undefined) return table;
  table.notices.add("Found no tab or comma, so took spaces to divide the columns");
  return {
    ...table,
    rows: table.rows.map(({ line, cells }) => ({ line, cells: cells.join(" ").trim().split(gap, 100) })),
  };
}

/** What the caller needs of a file. In a list of single `forms`, a space never divides two. */
export type Shape = "forms" | "pairs" | "languages";

export async function parseWordTable(
  source: Source,
  options: TableOptions & LanguageChoice = {},
  shape: Shape = "pairs",
): Promise<HeadedTable> {
  const project = await projectIn(source);
  if (project) return { ...tableOf(project), name: source.name };
  const read = await parseTable(source, options, shape === "forms" ? "rows" : "listRows");
  const cut = withLanguagesAcross(shape === "forms" ? read : cutAtSpaces(read));
  const table = withHeader(cut, [options.from, options.to], shape === "languages");
  if (table.rows.length === 0 && shape !== "forms")
    throw new InputError(`${table.name} has a header but no words.`);
  return table;
}

export const lexiconOf = (table: HeadedTable): Lexicon =>
  isLong(table) ? longLexicon(table) : wideLexicon(table);

export async function parseLexicon(
  source: Source,
  options: TableOptions & LanguageChoice = {},
  shape: Shape = "pairs",
): Promise<Lexicon> {
  if (await isDataset(source)) return (await import("./cldf.ts")).cldfLexicon(source);
  return lexiconOf(await parseWordTable(source, options, shape));
}
