import { groupBy } from "../grouping.ts";
import { InputError } from "../input-error.ts";
import { count } from "../wording.ts";
import { asideBeside, asidesIn, asideUnder, strongest } from "./asides.ts";
import { isMissing, isUnasked, visible } from "./cell.ts";
import type { Row } from "./delimited.ts";
import type { HeadedTable } from "./header.ts";
import { judgementsIn } from "./judgements.ts";
import { isCompared, type Lexicon, type WrittenSet, type WrittenWord } from "./lexicon.ts";
import { strataIn } from "./stratum-names.ts";
import { type Column, columnsOf, noLanguageIn, widthOf } from "./wide-columns.ts";

const SAMPLE_ROWS = 200;
const MOST_NAMED = 10;

const hasSpace = (cell = "") => /\S\s+\S/u.test(cell);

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

/** The sets of a row whose words have cognate classes. A language with no column of them joins the largest. */
function byClass(row: WrittenSet, columns: readonly Column[], cells: readonly string[]): WrittenSet[] {
  const classOf = ({ language }: WrittenWord) => cells[columns[language]!.classesAt ?? -1];
  const classed = row.words.filter(({ language }) => columns[language]!.classesAt !== undefined);
  const members = classed.flatMap((word) => {
    const judgements = judgementsIn(classOf(word) ?? "");
    return (judgements.length > 0 ? judgements : [{}]).map(({ set, aside }) => ({
      set,
      word: { ...word, aside: strongest(word.aside, aside) },
    }));
  });
  const groups = [...groupBy(members, (member) => member.set ?? member)]
    .sort(([a, first], [b, second]) => second.length - first.length || (String(a) < String(b) ? -1 : 1))
    .map(([, group]) => group.map(({ word }) => word));
  const unasked = [...columns.keys()].filter(
    (language) => !members.some(({ set, word }) => set && word.language === language && isCompared(word)),
  );
  const [largest = [], ...others] = groups;
  return [[...largest, ...row.words.filter((word) => !classed.includes(word))], ...others].map((words) => ({
    ...row,
    isUndivided: false,
    words,
    unasked,
  }));
}

/** A table with a row for each cognate set or meaning, and a column for each language. */
export function wideLexicon(table: HeadedTable): Lexicon {
  const { name, header, rows, notices } = table;
  const { columns: found, glossAt } = columnsOf(table);
  const [first, ...others] = found.filter(({ role }) => role !== "aside");
  const isBarePair = !header && others.length === 1 && ![first, ...others].some((column) => column?.role);
  const columns = found.map(
    (column): Column => (isBarePair && column === first ? { ...column, role: "ancestor" } : column),
  );
  const asideOfRow = asidesIn(header);
  const stratumOf = strataIn(header);
  const asideOf = ({ at, marks }: Column, cells: readonly string[]) =>
    strongest(
      asideOfRow(cells),
      asideBeside(cells[at] ?? ""),
      ...marks.map((mark) => asideUnder(mark.heading, cells[mark.at] ?? "")),
    );
  const glossOf = (cells: readonly string[], chosen: readonly Column[]) =>
    glossAt === undefined || chosen.some(({ at }) => at === glossAt) ? undefined : cells[glossAt];

  return {
    name,
    notices,
    languages: columns,
    segmented: false,
    formsOf(language) {
      const column = language as Column;
      checkShape(table, [column.at]);
      return rows.map(({ line, cells }) => ({
        line,
        text: cells[column.at] ?? "",
        gloss: glossOf(cells, [column]),
        aside: asideOf(column, cells),
        stratum: stratumOf(cells),
      }));
    },
    pair(...languages) {
      const [from, to] = languages as [Column, Column];
      checkShape(table, [from.at, to.at]);
      if (!header)
        notices.add(
          `Found no header, so read column ${from.at + 1} as protoforms and column ${to.at + 1} as reflexes`,
        );
      return rows.flatMap(({ line, cells }) => {
        const [ofAncestor, own] = [from, to].map(({ classesAt }) =>
          classesAt === undefined ? undefined : judgementsIn(cells[classesAt] ?? ""),
        );
        const shared = own?.find(
          ({ set }) => !set || (ofAncestor?.some((other) => other.set === set) ?? true),
        );
        if (own && ofAncestor && !shared) {
          notices.add("Skipped rows whose two words have no cognate class in common", line);
          return [];
        }
        return {
          aside: strongest(asideOf(to, cells), shared?.aside),
          stratum: stratumOf(cells),
          protoform: cells[from.at] ?? "",
          reflex: cells[to.at] ?? "",
          gloss: glossOf(cells, [from, to]),
          line,
        };
      });
    },
    setsOf(languages, byMeaning) {
      const chosen = languages as readonly Column[];
      for (const { at } of chosen) checkShape(table, [at]);
      if (!header) notices.add("Found no header, so named the languages by the numbers of their columns");
      const isUsed = ({ at, name }: Column) =>
        at === glossAt ||
        asideUnder(name, "yes") ||
        chosen.some(({ classesAt, marks }) => at === classesAt || marks.some((mark) => mark.at === at));
      for (const column of columns)
        if (column.role === "aside" && !chosen.includes(column) && !isUsed(column))
          notices.add(noLanguageIn(column));
      const isClassed = chosen.some(({ classesAt }) => classesAt !== undefined);
      if (isClassed) notices.add("Read the column beside each language as its cognate classes");
      const sets = rows.flatMap(({ line, cells }, row) => {
        const set: WrittenSet = {
          row,
          line,
          gloss: visible(glossOf(cells, chosen) ?? ""),
          isUndivided: byMeaning,
          words: chosen.flatMap((column, language) => {
            const text = cells[column.at] ?? "";
            return isMissing(text) ? [] : { language, text, line, aside: asideOf(column, cells) };
          }),
          unasked: [...chosen.keys()].filter(
            (language) =>
              isUnasked(cells[chosen[language]!.at] ?? "") ||
              !isCompared({ aside: asideOf(chosen[language]!, cells) }),
          ),
        };
        return isClassed ? byClass(set, chosen, cells) : set;
      });
      return { sets, rows: rows.length };
    },
  };
}
