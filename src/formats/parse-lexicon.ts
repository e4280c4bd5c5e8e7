import { InputError } from "../input-error.ts";
import { type HeadedTable, withHeader } from "./header.ts";
import type { LanguageChoice, Lexicon } from "./lexicon.ts";
import { isLong, longLexicon } from "./long-table.ts";
import type { Source } from "./source.ts";
import { parseTable, projectIn, type Table, type TableOptions, tableOf } from "./table.ts";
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

/** `columns` is how many the caller needs: in a list of single forms, a space never divides two. */
export async function parseWordTable(
  source: Source,
  options: TableOptions & LanguageChoice = {},
  columns: 1 | 2 = 2,
): Promise<HeadedTable> {
  const project = await projectIn(source);
  if (project) return { ...tableOf(project), name: source.name };
  const read = await parseTable(source, options, columns === 1 ? "rows" : "listRows");
  const table = withHeader(columns === 1 ? read : cutAtSpaces(read), [options.from, options.to]);
  if (table.rows.length === 0 && columns > 1)
    throw new InputError(`${table.name} has a header but no words.`);
  return table;
}

export const lexiconOf = (table: HeadedTable): Lexicon =>
  isLong(table) ? longLexicon(table) : wideLexicon(table);

export async function parseLexicon(
  source: Source,
  options: TableOptions & LanguageChoice = {},
  columns: 1 | 2 = 2,
): Promise<Lexicon> {
  if (source.name.endsWith(".json")) return (await import("./cldf.ts")).cldfLexicon(source);
  return lexiconOf(await parseWordTable(source, options, columns));
}
