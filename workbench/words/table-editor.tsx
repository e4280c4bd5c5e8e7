import { parseCells } from "../../src/formats/delimited.ts";
import type { Project } from "../../src/formats/project.ts";
import { lineOfRow } from "../../src/formats/table.ts";
import { useVirtualizer } from "../../traces/ui/virtualizer.ts";
import { edit, running, withCell } from "../state.ts";

const ROW_HEIGHT = 32;

interface Props {
  readonly project: Project;
  /** How each line was read. */
  readonly readings: ReadonlyMap<number, string>;
}

function withHeading(before: Project, column: number, name: string): Project {
  const { table, options, cascades } = before;
  const renamed = (old?: string) => (old === table.header[column] ? name : old);
  return {
    ...before,
    table: { ...table, header: table.header.with(column, name) },
    options: { ...options, from: renamed(options.from), to: renamed(options.to) },
    cascades: cascades.map((cascade) => ({
      ...cascade,
      language: cascade.language && renamed(cascade.language)!,
    })),
  };
}

/** Cells copied from a spreadsheet, laid over the table from one cell on. The table grows to hold them. */
function withPasted(before: Project, row: number, column: number, text: string): Project {
  const pasted = parseCells(text.replace(/\r\n?/g, "\n").replace(/\n$/, ""), "\t", "The pasted text").map(
    ({ cells }) => cells,
  );
  const { header, rows } = before.table;
  const width = Math.max(header.length, ...pasted.map(({ length }) => column + length));
  const across = <T,>(cell: (at: number) => T) => Array.from({ length: width }, (_, at) => cell(at));
  const table = {
    header: across((at) => header[at] ?? `Column ${at + 1}`),
    rows: Array.from({ length: Math.max(rows.length, row + pasted.length) }, (_, y) =>
      across((x) => pasted[y - row]?.[x - column] ?? rows[y]?.[x] ?? ""),
    ),
  };
  return { ...before, table };
}

/** The user's table, of which only the rows in view are drawn. The last row is empty, for a new word. */
export function TableEditor({ project, readings }: Props) {
  const { header, rows } = project.table;
  const { scroller, virtualizer } = useVirtualizer(rows.length + 1, ROW_HEIGHT);
  const columns = {
    gridTemplateColumns: `48px repeat(${header.length}, minmax(130px, 1fr)) minmax(240px, 2fr)`,
    minWidth: `${288 + 130 * header.length}px`,
  };
  const type = (row: number, column: number, text: string) =>
    edit(
      (before) =>
        row < before.table.rows.length
          ? withCell(before, row, column, text)
          : withPasted(before, row, column, text),
      `cell ${row} ${column}`,
    );
  const step = (event: KeyboardEvent, row: number, column: number) => {
    const by = { ArrowDown: 1, Enter: 1, ArrowUp: -1 }[event.key];
    if (by) scroller.current!.querySelector<HTMLElement>(`[data-cell="${row + by} ${column}"]`)?.focus();
  };
  const paste = (event: ClipboardEvent, row: number, column: number) => {
    const text = event.clipboardData!.getData("text/plain");
    if (!/[\t\n]/.test(text)) return;
    event.preventDefault();
    edit((before) => withPasted(before, row, column, text));
  };
  const readOnly = running.value !== undefined;
  return (
    <div class="sheet" ref={scroller}>
      <div class="cells headings" style={columns}>
        <span />
        {header.map((name, at) => (
          <input
            key={at}
            aria-label={`Heading of column ${at + 1}`}
            value={name}
            readOnly={readOnly}
            onChange={({ currentTarget }) => edit((before) => withHeading(before, at, currentTarget.value))}
          />
        ))}
        <span class="quiet">Read as</span>
      </div>
      <div style={{ height: `${virtualizer.getTotalSize()}px` }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => (
          <div key={index} class="cells" style={{ ...columns, top: `${start}px`, height: `${ROW_HEIGHT}px` }}>
            <span class="figure quiet">{index < rows.length ? lineOfRow(index) : "+"}</span>
            {header.map((name, at) => (
              <input
                key={at}
                class="form"
                data-cell={`${index} ${at}`}
                aria-label={`${name}, ${index < rows.length ? `line ${lineOfRow(index)}` : "new line"}`}
                spellcheck={false}
                readOnly={readOnly}
                value={rows[index]?.[at] ?? ""}
                onInput={({ currentTarget }) => type(index, at, currentTarget.value)}
                onKeyDown={(event) => step(event, index, at)}
                onPaste={(event) => paste(event, index, at)}
              />
            ))}
            <bdi class="form quiet clipped">{readings.get(lineOfRow(index))}</bdi>
          </div>
        ))}
      </div>
    </div>
  );
}
