/** A report before it has a format. Every string is plain text, which each format escapes for itself. */
export type Block =
  | { readonly kind: "heading"; readonly text: string; readonly minor?: boolean }
  | { readonly kind: "paragraph"; readonly text: string }
  | Table;

export interface Table {
  readonly kind: "table";
  readonly header: readonly string[];
  readonly rows: readonly (readonly string[])[];
  /** For each column, whether it holds counts. */
  readonly numeric: readonly boolean[];
}

export const heading = (text: string): Block => ({ kind: "heading", text });
export const subheading = (text: string): Block => ({ kind: "heading", text, minor: true });
export const paragraph = (text: string): Block => ({ kind: "paragraph", text });

/** A table of the first `limit` items, without the columns that have nothing in them. */
export function table<Item>(
  items: readonly Item[],
  cells: Record<string, (item: Item, index: number) => string | number | undefined>,
  limit = Number.POSITIVE_INFINITY,
): Block[] {
  if (items.length === 0) return [];
  // A line that says "and 1 more" might as well show it.
  const shown = items.length > limit + 1 ? items.slice(0, limit) : items;
  const filled = Object.entries(cells)
    .map(([title, cell]) => ({ title, values: shown.map((item, index) => cell(item, index) ?? "") }))
    .filter(({ values }) => values.some((value) => value !== ""));
  return [
    {
      kind: "table",
      header: filled.map(({ title }) => title),
      rows: shown.map((_, row) => filled.map(({ values }) => String(values[row]))),
      numeric: filled.map(({ values }) => values.some((value) => typeof value === "number")),
    },
    ...(shown === items ? [] : [paragraph(`… and ${items.length - limit} more.`)]),
  ];
}
