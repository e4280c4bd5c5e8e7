import type { ComponentProps } from "preact";
import { headingOf } from "../../src/formats/header.ts";
import type { Project } from "../../src/formats/project.ts";
import { cellOf, withCell, withRow } from "../document/table-edits.ts";
import { TextField } from "../parts/text-field.tsx";

export const fieldOfCell = (row: string, column: string) => `cell ${row} ${column}`;

type Props = { readonly row: string; readonly column: string; readonly value: string } & Partial<
  ComponentProps<typeof TextField>
>;

/** An input would drop a line break, which in a spreadsheet's cell divides variants. */
const LINE_BREAK = "↵";

/** Typing makes the row, if the table does not have it. */
export const CellField = ({ row, column, value, ...rest }: Props) => (
  <TextField
    class="form"
    data-ipa
    field={fieldOfCell(row, column)}
    action="the typing in a cell"
    value={value.replaceAll("\n", LINE_BREAK)}
    change={(before, text) => withCell(withRow(before, row), row, column, text.replaceAll(LINE_BREAK, "\n"))}
    {...rest}
  />
);

/** The columns that hold the forms of these languages. In a table with a row for each word, all share theirs. */
export function columnsOfForms({ table: { columns } }: Project, languages: readonly (string | undefined)[]) {
  const own = columns.filter(({ id }) => languages.includes(id));
  const holdsForms = (name: string) => ["form", "segments", "protoform", "reflex"].includes(headingOf(name)!);
  return own.length > 0 ? own : columns.filter(({ name }) => holdsForms(name));
}

/** The cells of one row that hold the forms of these languages, to edit where they are shown. */
export const FormFields = ({
  project,
  row,
  languages,
}: {
  project: Project;
  row: string;
  languages: readonly (string | undefined)[];
}) => (
  <>
    {(project.table.rows.some(({ id }) => id === row) ? columnsOfForms(project, languages) : []).map(
      ({ id, name }) => (
        // biome-ignore lint/a11y/noLabelWithoutControl: the field is an input
        <label key={id}>
          {name}
          <CellField row={row} column={id} value={cellOf(project, row, id) ?? ""} />
        </label>
      ),
    )}
  </>
);
