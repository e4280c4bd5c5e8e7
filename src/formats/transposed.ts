import { evenSample } from "../random.ts";
import { headingOf, nameKey } from "./header.ts";
import { likenessesOf } from "./likeness.ts";
import type { Table } from "./table.ts";

const SAMPLE = 40;
const FEWEST_MEANINGS = 6;
/** How much liker the forms of a column must be than those of a row. */
const MARGIN = 0.15;
/** What such a table says of a language, beside its words. */
const DESCRIPTION = /^(?:id|no|nr|glottocode|iso\w*\d\w*|iso|latitude|longitude|subgroup|notes|comments?|)$/u;

const mean = (numbers: readonly number[]) =>
  numbers.reduce((sum, number) => sum + number, 0) / (numbers.length || 1);

function runsDownColumns(rows: readonly (readonly string[])[]): boolean {
  const likeness = (down: number, across: number) =>
    mean(
      likenessesOf(
        rows.flatMap((cells, row) =>
          cells.map((cell, at) => [cell, rows[row + down]?.[at + across]] as const),
        ),
      ),
    );
  // Cells are compared at a distance, since neighbours in a sorted list are alike too.
  const [down, across] = [rows.length >> 1, rows[0]!.length >> 1];
  return likeness(down, 0) > Math.max(likeness(0, across), likeness(0, across - 1)) + MARGIN;
}

/** A table with a row for each language, turned to have a column for each. Any other comes back as it is. */
export function withLanguagesAcross(table: Table): Table {
  const top = table.rows
    .slice(0, SAMPLE)
    .findIndex(({ cells }) => cells.filter(Boolean).length > FEWEST_MEANINGS / 2);
  const header = table.rows[top]?.cells ?? [];
  const headings = header.map((title) => (title.trim() === "" ? undefined : headingOf(title)));
  const plain = headings.filter((heading) => heading === undefined).length;
  if (plain < FEWEST_MEANINGS || 4 * plain < 3 * header.length) return table;

  const body = table.rows.slice(top + 1);
  const named = headings.slice(0, 3).indexOf("language");
  const nameAt = Math.max(named, 0);
  if (body.length < 2 || new Set(body.map(({ cells }) => cells[nameAt])).size < body.length) return table;
  const meanings = [...header.keys()].filter(
    (at) => at > nameAt && !(DESCRIPTION.test(nameKey(header[at]!)) && header[at]!.trim() !== ""),
  );
  const sample = body
    .slice(0, SAMPLE)
    .map(({ cells }) => evenSample(meanings, SAMPLE).map((at) => cells[at] ?? ""));
  if (named < 0 && (body.length >= header.length || !runsDownColumns(sample))) return table;

  for (const { line } of table.rows.slice(0, top)) table.notices.add("Skipped a title", line);
  table.notices.add("Read each row as a language. From here on, a line is the number of a column");
  const left = header.filter((title, at) => at !== nameAt && !meanings.includes(at) && title.trim() !== "");
  if (left.length > 0) table.notices.add(`Found no words under ${left.join(", ")}`);
  const turned = (at: number, title: string) => ({
    line: at + 1,
    cells: [title, ...body.map(({ cells }) => cells[at] ?? "")],
  });
  const rows = meanings
    .map((at) => turned(at, header[at]!))
    .filter(({ cells }) => cells.some((cell) => cell.trim() !== ""));
  return { ...table, rows: [turned(nameAt, "Gloss"), ...rows] };
}
