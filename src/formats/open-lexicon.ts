import { readdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { InputError } from "../input-error.ts";
import { withHeader } from "./header.ts";
import type { LanguageChoice, Lexicon } from "./lexicon.ts";
import { isLong, longLexicon } from "./long-table.ts";
import { readTable, type Table, type TableOptions } from "./table.ts";
import { wideLexicon } from "./wide-table.ts";

const metadataIn = async (folder: string) =>
  (await readdir(folder).catch(() => []))
    .filter((name) => name.endsWith("metadata.json"))
    .map((name) => join(folder, name));

/** The metadata of the CLDF dataset that a path means: itself, its folder, the folder above, or its forms.csv. */
async function cldfMetadataFor(path: string): Promise<string | undefined> {
  if (path.endsWith(".json")) return path;
  const inner = await metadataIn(join(path, "cldf"));
  const found =
    inner.length > 0 ? inner : await metadataIn(basename(path) === "forms.csv" ? dirname(path) : path);
  if (found.length > 1) throw new InputError(`${path} has several datasets. Name one: ${found.join(", ")}.`);
  return found[0];
}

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
export async function openLexicon(
  path: string,
  options: TableOptions & LanguageChoice,
  columns: 1 | 2 = 2,
): Promise<Lexicon> {
  const metadata = await cldfMetadataFor(path);
  if (metadata !== undefined) return (await import("./cldf.ts")).cldfLexicon(metadata);
  const read = await readTable(path, options, columns === 1 ? "rows" : "listRows");
  const table = withHeader(columns === 1 ? read : cutAtSpaces(read), [options.from, options.to]);
  if (table.rows.length === 0 && columns > 1)
    throw new InputError(`${table.name} has a header but no words.`);
  return isLong(table) ? longLexicon(table) : wideLexicon(table);
}
