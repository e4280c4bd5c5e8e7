import { InputError } from "../input-error.ts";
import { count } from "../reports/wording.ts";
import { asidesIn } from "./asides.ts";
import { visible } from "./cell.ts";
import type { Row } from "./delimited.ts";
import { type HeadedTable, headingOf } from "./header.ts";
import { isStarred, type Language, type Lexicon } from "./lexicon.ts";

const SAMPLE_ROWS = 200;
const MOST_NAMED = 10;

const hasSpace = (cell = "") => /\S\s+\S/u.test(cell);

function widthOf({ header, rows }: HeadedTable): number {
  if (header) return header.length;
  const widths = rows.slice(0, SAMPLE_ROWS).map(({ cells }) => cells.length);
  return widths.sort((a, b) => a - b)[widths.length >> 1] ?? 0;
}

/**
 * Refuses rows whose cells may have slid into other columns. A row that merely ends early is let through,
 * since editors trim trailing tabs. `needed` are the columns that will be read, the protoform's first.
 */
export function checkShape(table: HeadedTable, needed: readonly number[]): void {
  const width = widthOf(table);
  const sample = table.rows.slice(0, SAMPLE_ROWS);
  const spaced = 2 * sample.filter(({ cells }) => hasSpace(cells[needed[0]!])).length > sample.length;
  const last = Math.max(...needed);
  const isRagged = ({ cells }: Row) => {
    if (cells.length >= width)
      return cells.length > width && cells.slice(width).some((cell) => visible(cell) !== "");
    return cells.length <= last ? cells.some(hasSpace) : !spaced && hasSpace(cells[needed[0]!]);
  };
  const ragged = table.rows.filter(isRagged);
  if (ragged.length === 0) return;
  const faults = ragged
    .slice(0, MOST_NAMED)
    .map(({ line, cells }) => `line ${line} has ${count(cells.length, "cell")}`);
  if (ragged.length > MOST_NAMED) faults.push(`and ${ragged.length - MOST_NAMED} more lines differ`);
  throw new InputError(
    `${table.name} has rows of ${count(width, "cell")}, but ${faults.join(", ")}. ` +
      "Look for a separator that is missing, doubled, or inside a cell without quotes.",
  );
}

interface Column extends Language {
  readonly at: number;
}

/** The columns that hold anything, each with what its heading or its forms show it to be. */
function columnsOf(table: HeadedTable): Column[] {
  const { header, rows } = table;
  const sample = rows.slice(0, SAMPLE_ROWS);
  const columns = Array.from({ length: widthOf(table) }, (_, at): Column[] => {
    const title = header?.[at] ?? "";
    const cells = sample.map((row) => row.cells[at]?.trim() ?? "").filter((cell) => cell !== "");
    if (title === "" && cells.length === 0) return [];
    const heading = title === "" ? undefined : headingOf(title);
    const wordless = cells.length > 0 && cells.every((cell) => !/\p{L}/u.test(cell));
    const quoted = cells.length > 0 && cells.every((cell) => /^['‘“].*['’”]$/u.test(cell));
    const column = { at, name: title || String(at + 1), aliases: [String(at + 1)] };
    if (heading === "reflex") return [{ ...column, role: "daughter" }];
    if (heading === "protoform" || isStarred(cells)) return [{ ...column, role: "ancestor" }];
    const glosses = at === 0 && /^english$/iu.test(title) && widthOf(table) > 2;
    const aside =
      glosses ||
      wordless ||
      quoted ||
      (header && title === "") ||
      ["gloss", "id", "other", "cognacy"].includes(heading!);
    return [aside ? { ...column, role: "aside" } : column];
  }).flat();
  // "Source" is a citation, unless it stands against a target.
  const source = columns.find(({ name }) => /^source$/iu.test(name));
  const paired = source && columns.some(({ name }) => /^target$/iu.test(name));
  return columns.map((column) => (paired && column === source ? { ...column, role: "ancestor" } : column));
}

/** A table with a row for each cognate set and a column for each language. */
export function wideLexicon(table: HeadedTable): Lexicon {
  const { name, header, rows, notices } = table;
  let columns = columnsOf(table);
  const [first, ...others] = columns.filter(({ role }) => role !== "aside");
  if (!header && others.length === 1 && ![first, ...others].some((column) => column?.role))
    columns = columns.map((column) => (column === first ? { ...column, role: "ancestor" } : column));
  const gloss = columns.find(
    (column) => headingOf(column.name) === "gloss" || /^english$/iu.test(column.name),
  );

  return {
    name,
    notices,
    languages: columns,
    segmented: false,
    glosses: gloss && rows.map(({ cells }) => visible(cells[gloss.at] ?? "")),
    formsOf(language) {
      const { at } = language as Column;
      checkShape(table, [at]);
      return rows.map(({ line, cells }) => ({ line, text: cells[at] ?? "" }));
    },
    pair(ancestor, daughter) {
      const [from, to] = [(ancestor as Column).at, (daughter as Column).at];
      checkShape(table, [from, to]);
      if (!header)
        notices.add(
          `Found no header, so read column ${from + 1} as protoforms and column ${to + 1} as reflexes`,
        );
      const glossAt = gloss === ancestor || gloss === daughter ? undefined : gloss?.at;
      const asideOf = asidesIn(header);
      return rows.map(({ line, cells }) => ({
        aside: asideOf(cells),
        protoform: cells[from] ?? "",
        reflex: cells[to] ?? "",
        gloss: glossAt === undefined ? undefined : cells[glossAt],
        line,
      }));
    },
  };
}
