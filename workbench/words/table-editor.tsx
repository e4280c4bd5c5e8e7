import { useLayoutEffect, useState } from "preact/hooks";
import { parseCells } from "../../src/formats/delimited.ts";
import type { Project } from "../../src/formats/project.ts";
import { newId } from "../../src/formats/project.ts";
import { lineOfRow } from "../../src/formats/table.ts";
import { useVirtualizer } from "../../traces/ui/virtualizer.ts";
import { withHeading, withPasted, withRow } from "../document/table-edits.ts";
import { TextField } from "../parts/text-field.tsx";
import { edit, message, select, selection } from "../state.ts";
import { CellField, fieldOfCell } from "./cell-field.tsx";

const ROW_HEIGHT = 32;
const STEPS: Readonly<Record<string, number>> = { ArrowDown: 1, Enter: 1, ArrowUp: -1 };

interface Props {
  readonly project: Project;
  /** How each row was read, by its id. */
  readonly readings?: ReadonlyMap<string, string>;
  readonly isCurrent: boolean;
}

function paste(event: ClipboardEvent, row: string, column: string) {
  const text = event.clipboardData!.getData("text/plain").replace(/\r\n?/g, "\n").replace(/\n$/, "");
  if (!/[\t\n]/.test(text)) return;
  event.preventDefault();
  try {
    const cells = parseCells(text, "\t", "The pasted text").map(({ cells }) => cells);
    edit({ label: "the paste", field: fieldOfCell(row, column) }, (before) =>
      withPasted(withRow(before, row), row, column, cells),
    );
  } catch (error) {
    message.value = (error as Error).message;
  }
}

/** The user's table, of which only the rows in view are drawn. The last row is empty, for a new word. */
export function TableEditor({ project, readings, isCurrent }: Props) {
  const { columns, rows } = project.table;
  const { row: chosen } = selection.value;
  // The empty row has its id before anything is typed in it, so that its field keeps the cursor, through undo too.
  const [blanks] = useState<string[]>([]);
  const isUsed = (blank: string) => rows.some(({ id }) => id === blank);
  while (blanks.length > 1 && !isUsed(blanks.at(-2)!)) blanks.pop();
  if (blanks.length === 0 || isUsed(blanks.at(-1)!)) blanks.push(newId());
  const blank = blanks.at(-1)!;
  const { scroller, virtualizer } = useVirtualizer(rows.length + 1, ROW_HEIGHT);
  const chosenAt = rows.findIndex(({ id }) => id === chosen);
  useLayoutEffect(() => {
    const isDrawn = virtualizer.getVirtualItems().some(({ index }) => index === chosenAt);
    if (chosenAt >= 0 && !isDrawn) virtualizer.scrollToIndex(chosenAt, { align: "center" });
  }, [chosenAt]);
  const grid = {
    gridTemplateColumns: `48px repeat(${columns.length}, minmax(120px, 1fr)) minmax(240px, 2fr)`,
    minWidth: `${288 + 120 * columns.length}px`,
  };
  const moveOn = (event: KeyboardEvent, at: number, column: string) => {
    const by = STEPS[event.key];
    if (!by || event.isComposing) return;
    event.preventDefault();
    const field = at + by < 0 ? `heading ${column}` : fieldOfCell(rows[at + by]?.id ?? blank, column);
    scroller.current!.querySelector<HTMLElement>(`[data-field="${CSS.escape(field)}"]`)?.focus();
  };
  return (
    <div class={isCurrent ? "sheet" : "sheet behind"} ref={scroller} data-region tabIndex={-1}>
      <div class="cells headings" style={grid}>
        <span />
        {columns.map(({ id, name }, at) => (
          <TextField
            key={id}
            aria-label={`Heading of column ${at + 1}`}
            field={`heading ${id}`}
            action="the change of a heading"
            value={name}
            change={(before, text) => withHeading(before, id, text)}
            onFocus={() => select({ row: undefined, column: id })}
            onKeyDown={(event) => moveOn(event, -1, id)}
          />
        ))}
        <span class="quiet">Read as</span>
      </div>
      <div style={{ height: `${virtualizer.getTotalSize()}px` }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => {
          const { id: row = blank, cells = [] } = rows[index] ?? {};
          const line = index < rows.length ? lineOfRow(index) : undefined;
          return (
            <div
              key={row}
              class={row === chosen ? "cells chosen" : "cells"}
              style={{ ...grid, top: `${start}px`, height: `${ROW_HEIGHT}px` }}
            >
              <span class="figure quiet">{line ?? "+"}</span>
              {columns.map(({ id: column, name }, at) => (
                <CellField
                  key={column}
                  row={row}
                  column={column}
                  aria-label={`${name}, ${line ? `line ${line}` : "new line"}`}
                  value={cells[at] ?? ""}
                  onFocus={() => select({ row, column })}
                  onKeyDown={(event) => moveOn(event, index, column)}
                  onPaste={(event) => paste(event, row, column)}
                />
              ))}
              <bdi class="form quiet clipped">{readings?.get(row)}</bdi>
            </div>
          );
        })}
      </div>
    </div>
  );
}
