import type { Exception } from "../../src/evidence/exceptions.ts";
import type { Project } from "../../src/formats/project.ts";
import { lineOfRow } from "../../src/formats/table.ts";
import { written } from "../../src/reports/wording.ts";
import { INHERITED } from "../../src/rules/stratum.ts";
import {
  cellOf,
  statusColumnOf,
  stratumColumnOf,
  withCell,
  withStatus,
  withStratum,
} from "../document/table-edits.ts";
import type { WordRef } from "../document/word-ref.ts";
import { Button, Link } from "../parts/button.tsx";
import { edit, running, select } from "../state.ts";
import { columnsOfForms, FormFields } from "../words/cell-field.tsx";

/** A reflex as typed, with a boundary before its suffix and after its prefix where those can be found in it. */
function withAffixesMarked(cell: string, { prefix, suffix }: Partial<Exception> = {}): string {
  if (/[-+]/.test(cell)) return cell;
  const [typed, boundary] = cell.includes(" ") ? [(form: string) => form, " + "] : [written, "-"];
  const [start, end] = [
    prefix && cell.startsWith(typed(prefix)) ? typed(prefix).length : 0,
    suffix && cell.endsWith(typed(suffix)) ? -typed(suffix).length : cell.length,
  ];
  return [cell.slice(0, start), cell.slice(start, end), cell.slice(end)]
    .map((part) => part.trim())
    .filter(Boolean)
    .join(boundary);
}

function Status({ project, row }: { project: Project; row: string }) {
  const status = cellOf(project, row, statusColumnOf(project) ?? "") ?? "";
  const mark = (chosen: string) =>
    edit({ label: "the change of status" }, (before) => withStatus(before, row, chosen));
  return (
    <label>
      Status
      <select
        value={status}
        disabled={!!running.value}
        onChange={({ currentTarget }) => mark(currentTarget.value)}
      >
        {[...new Set(["", "loan", "analogy", status])].map((value) => (
          <option key={value} value={value}>
            {value || "unmarked"}
          </option>
        ))}
      </select>
    </label>
  );
}

function Layer({ project, row, layers }: Pick<Props, "project" | "layers"> & { row: string }) {
  const column = stratumColumnOf(project);
  if (layers.length === 0 && column === undefined) return null;
  const given = cellOf(project, row, column ?? "") ?? "";
  const at = project.table.columns.findIndex(({ id }) => id === column);
  const names = [
    ...layers.map(({ name }) => name),
    ...project.table.rows.map(({ cells }) => cells[at] ?? ""),
  ];
  return (
    <label>
      Layer
      <select
        value={given}
        disabled={!!running.value}
        onChange={({ currentTarget: { value } }) =>
          edit({ label: "the change of layer" }, (before) => withStratum(before, row, value))
        }
      >
        {[...new Set(["", INHERITED, ...names])].map((value) => (
          <option key={value} value={value}>
            {value || "the one that fits best"}
          </option>
        ))}
      </select>
    </label>
  );
}

interface Props {
  readonly project: Project;
  readonly word: WordRef;
  readonly exception?: Exception;
  readonly layers: readonly { readonly name: string }[];
}

/** The word's own row of the table, to mend or to mark. It stays while the row gives no word, as when a form is retyped. */
export function RowEditor({ project, word: { row, language }, exception, layers }: Props) {
  const at = project.table.rows.findIndex(({ id }) => id === row);
  if (at < 0) return null;
  const isOfPairs = project.kind === "reflexes";
  const column = columnsOfForms(project, [language]).at(-1)?.id ?? "";
  const reflex = cellOf(project, row, column) ?? "";
  const marked = project.kind === "paradigm" ? reflex : withAffixesMarked(reflex, exception);
  // In a family with a column for each language, a status would mark the whole set.
  const hasStatus = isOfPairs || (project.kind === "family" && column !== language);
  return (
    <section>
      <h3>
        In your table <Link onPress={() => select({ view: "words", row, column })}>line {lineOfRow(at)}</Link>
      </h3>
      <div class="fields">
        <FormFields
          project={project}
          row={row}
          languages={[isOfPairs ? project.options.from : undefined, language]}
        />
        {hasStatus && <Status project={project} row={row} />}
        {isOfPairs && <Layer project={project} row={row} layers={layers} />}
        {marked !== reflex && (
          <Button
            onPress={() =>
              edit({ label: "the mark of an affix" }, (before) => withCell(before, row, column, marked))
            }
          >
            Mark the affix: {marked}
          </Button>
        )}
        {isOfPairs && (
          <p class="quiet">
            A hyphen in the reflex marks off an affix. No law is learned from an analogy, or from a loan that
            you give no layer.
          </p>
        )}
      </div>
    </section>
  );
}
