import { headingOf } from "../../src/formats/header.ts";
import type { Project } from "../../src/formats/project.ts";
import { cellOf, withCell, withNamedCell, withRow } from "./table-edits.ts";

export const dictionaryOf = ({ dictionaries = [] }: Project, language: string | undefined): string =>
  dictionaries.find((each) => each.language === language)?.text ?? "";

export function withDictionary(project: Project, language: string, text: string): Project {
  if (dictionaryOf(project, language) === text) return project;
  const others = (project.dictionaries ?? []).filter((each) => each.language !== language);
  return { ...project, dictionaries: [...others, { language, text }] };
}

/** An etymology as the table would hold it. */
export interface NewPair {
  readonly protoform: string;
  readonly reflex: string;
  readonly gloss: string;
  readonly note: string;
  /** The row that has the protoform already, and the id for a new one if that has another reflex. */
  readonly row?: string;
  readonly newRow: string;
}

/** Whether the table has a row for each pair, and so can take one more. */
export const takesPairs = ({ table, options: { from, to } }: Project): boolean =>
  [from, to].every((language) => table.columns.some(({ id }) => id === language));

export const hasPair = (project: Project, { row, newRow, reflex }: NewPair): boolean =>
  cellOf(project, newRow, project.options.to!) !== undefined ||
  (row !== undefined && cellOf(project, row, project.options.to!) === reflex);

/** The note says that it was found by the laws, since it is then weaker evidence for them. */
export function withPair(project: Project, pair: NewPair): Project {
  if (hasPair(project, pair)) return project;
  const { from, to } = project.options as { from: string; to: string };
  const isOpen = pair.row !== undefined && cellOf(project, pair.row, to)?.trim() === "";
  const row = isOpen ? pair.row! : pair.newRow;
  const columnThat = (test: (name: string) => boolean) =>
    project.table.columns.find(({ name }) => test(name))?.id;
  const [glosses, notes] = [
    columnThat((name) => headingOf(name) === "gloss"),
    columnThat((name) => /^notes?$/i.test(name.trim())),
  ];
  const withRest = isOpen
    ? project
    : withNamedCell(
        withCell(withRow(project, row), row, from, pair.protoform),
        row,
        glosses,
        "Gloss",
        pair.gloss,
      );
  const note = [notes && cellOf(project, row, notes), pair.note].filter(Boolean).join("; ");
  return withNamedCell(withCell(withRest, row, to, pair.reflex), row, notes, "Notes", note);
}
