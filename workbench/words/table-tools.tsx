import { useState } from "preact/hooks";
import type { Project } from "../../src/formats/project.ts";
import { newId } from "../../src/formats/project.ts";
import { lineOfRow } from "../../src/formats/table.ts";
import { withColumn, withoutColumn, withoutRow, withRow, withRowAsHeader } from "../document/table-edits.ts";
import { Button } from "../parts/button.tsx";
import { matches, SearchBox } from "../parts/search-box.tsx";
import { edit, running, select, selection, status } from "../state.ts";

/** What can be done to the row and the column that the cursor was last in. */
export function TableTools({ project: { table } }: { project: Project }) {
  const [query, setQuery] = useState("");
  const at = table.rows.findIndex(({ id }) => id === selection.value.row);
  const row = table.rows[at]?.id;
  const column = table.columns.find(({ id }) => id === selection.value.column);
  const tool = (name: string, label: string, enabled: boolean, change: (before: Project) => Project) => (
    <Button enabled={enabled && !running.value} onPress={() => edit({ label }, change)}>
      {name}
    </Button>
  );
  const find = (text: string, from: number) => {
    setQuery(text);
    const found = [...table.rows.keys()].filter(
      (one) => text !== "" && matches(text, table.rows[one]!.cells),
    );
    const next = found.find((one) => one >= from) ?? found[0];
    if (next !== undefined) select({ row: table.rows[next]!.id });
    const place =
      next === undefined
        ? "No row has it."
        : `Row ${found.indexOf(next) + 1} of ${found.length} that have it. Enter finds the next.`;
    status.value = text === "" ? "" : place;
  };
  return (
    <div class="bar table-tools">
      <span class="tools">
        <span class="quiet">{row ? `Line ${lineOfRow(at)}` : "Row"}</span>
        {tool("Insert above", "the new row", !!row, (before) => withRow(before, newId(), row))}
        {tool("Delete row", "the deletion of a row", !!row, (before) => withoutRow(before, row!))}
        {tool("Make it the header", "the new header", !!row, (before) => withRowAsHeader(before, row!))}
      </span>
      <span class="tools">
        <span class="quiet clipped">{column?.name || "Column"}</span>
        {tool("Delete column", "the deletion of a column", !!column && table.columns.length > 1, (before) =>
          withoutColumn(before, column!.id),
        )}
        {tool("Add a column", "the new column", true, (before) => withColumn(before, newId()))}
      </span>
      <SearchBox
        label="Find a row"
        query={query}
        onQuery={(text) => find(text, 0)}
        onEnter={() => find(query, at + 1)}
      />
    </div>
  );
}
