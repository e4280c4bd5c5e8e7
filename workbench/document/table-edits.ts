import { nameKey, STRATUM_HEADING } from "../../src/formats/header.ts";
import type { Project } from "../../src/formats/project.ts";
import { newId } from "../../src/formats/project.ts";
import { isSupplied } from "../../src/problems/project-opening.ts";

// Each edit names rows and columns by id, and gives the same project if they are gone.

type Table = Project["table"];

const placeOf = (items: readonly { id: string }[], id: string) => items.findIndex((item) => item.id === id);

const withTable = (project: Project, change: Partial<Table>): Project => ({
  ...project,
  table: { ...project.table, ...change },
});

export function cellOf(
  { table: { rows, columns } }: Project,
  row: string,
  column: string,
): string | undefined {
  return rows[placeOf(rows, row)]?.cells[placeOf(columns, column)];
}

export function withCell(project: Project, row: string, column: string, text: string): Project {
  if ((cellOf(project, row, column) ?? text) === text) return project;
  const { rows, columns } = project.table;
  const at = placeOf(rows, row);
  const cells = rows[at]!.cells.with(placeOf(columns, column), text);
  return withTable(project, { rows: rows.with(at, { ...rows[at]!, cells }) });
}

/** The project with an empty row `id`, above another or else last, unless it has that row. */
export function withRow(project: Project, id: string, above?: string): Project {
  const { rows, columns } = project.table;
  if (placeOf(rows, id) >= 0) return project;
  const at = above === undefined ? -1 : placeOf(rows, above);
  const row = { id, cells: columns.map(() => "") };
  return withTable(project, { rows: rows.toSpliced(at < 0 ? rows.length : at, 0, row) });
}

export function withoutRow(project: Project, row: string): Project {
  const { rows } = project.table;
  return placeOf(rows, row) < 0 ? project : withTable(project, { rows: rows.filter(({ id }) => id !== row) });
}

export function withColumn(project: Project, id: string, name?: string): Project {
  const { rows, columns } = project.table;
  return withTable(project, {
    columns: [...columns, { id, name: name ?? `Column ${columns.length + 1}` }],
    rows: rows.map((row) => ({ ...row, cells: [...row.cells, ""] })),
  });
}

export function withoutColumn(project: Project, column: string): Project {
  const { rows, columns } = project.table;
  const at = placeOf(columns, column);
  if (at < 0) return project;
  const [from, to] = [project.options.from, project.options.to].map((id) => (id === column ? undefined : id));
  return withTable(
    { ...project, options: { ...project.options, from, to } },
    {
      columns: columns.toSpliced(at, 1),
      rows: rows.map((row) => ({ ...row, cells: row.cells.toSpliced(at, 1) })),
    },
  );
}

export function withHeading(project: Project, column: string, name: string): Project {
  const { columns } = project.table;
  const at = placeOf(columns, column);
  if (at < 0 || columns[at]!.name === name) return project;
  return withTable(project, { columns: columns.with(at, { ...columns[at]!, name }) });
}

/** The old headings take the row's place, unless Verner supplied them all. */
export function withRowAsHeader(project: Project, row: string): Project {
  const { rows, columns } = project.table;
  const at = placeOf(rows, row);
  if (at < 0) return project;
  const cells = columns.map(({ name }) => name);
  return withTable(project, {
    columns: columns.map((column, x) => ({ ...column, name: rows[at]!.cells[x]! })),
    rows: rows.toSpliced(at, 1, ...(cells.every(isSupplied) ? [] : [{ id: newId(), cells }])),
  });
}

/** Cells copied from a spreadsheet, laid over the table from one cell on. The table grows to hold them. */
export function withPasted(
  project: Project,
  row: string,
  column: string,
  pasted: readonly (readonly string[])[],
): Project {
  const [top, left] = [placeOf(project.table.rows, row), placeOf(project.table.columns, column)];
  if (top < 0 || left < 0) return project;
  const width = pasted.reduce((most, { length }) => Math.max(most, left + length), 0);
  let wide = project;
  while (wide.table.columns.length < width) wide = withColumn(wide, newId());
  const { rows, columns } = wide.table;
  const laid = pasted.map((cells, y) => {
    const under = rows[top + y];
    return { id: newId(), ...under, cells: columns.map((_, x) => cells[x - left] ?? under?.cells[x] ?? "") };
  });
  return withTable(wide, { rows: [...rows.slice(0, top), ...laid, ...rows.slice(top + laid.length)] });
}

export const statusColumnOf = ({ table }: Project) =>
  table.columns.find(({ name }) => name.trim().toLowerCase() === "status")?.id;

/** Writes in a column that is known by its heading. A table without it gets it, under `name`. */
export function withNamedCell(
  project: Project,
  row: string,
  column: string | undefined,
  name: string,
  text: string,
): Project {
  if (column !== undefined) return withCell(project, row, column, text);
  const id = newId();
  return text === "" ? project : withCell(withColumn(project, id, name), row, id, text);
}

/** Marks a row, as a loan for instance, in the column Status. */
export const withStatus = (project: Project, row: string, status: string): Project =>
  withNamedCell(project, row, statusColumnOf(project), "Status", status);

export const stratumColumnOf = ({ table }: Project) =>
  table.columns.find(({ name }) => STRATUM_HEADING.test(nameKey(name)))?.id;

export const withStratum = (project: Project, row: string, stratum: string): Project =>
  withNamedCell(project, row, stratumColumnOf(project), "Stratum", stratum);
