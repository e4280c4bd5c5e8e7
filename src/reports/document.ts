/** A report before it has a format. Every string is plain text, which each format escapes for itself. */
export type Block =
  | { readonly kind: "heading"; readonly text: string; readonly minor?: boolean; readonly anchor?: string }
  | { readonly kind: "paragraph"; readonly text: string }
  | List
  | Table
  | Diagram
  | TreeDrawing;

/** A family tree, a node on each line and each before those below it. The root's `parent` is -1. */
export interface TreeDrawing {
  readonly kind: "tree";
  readonly nodes: readonly { readonly label: string; readonly parent: number }[];
}

export const depthIn = ({ nodes }: TreeDrawing, node: number): number =>
  node <= 0 ? 0 : 1 + depthIn({ kind: "tree", nodes }, nodes[node]!.parent);

/** Words in running text. Paper shows the first `limit`, and a web page folds the rest away. */
export interface List {
  readonly kind: "list";
  readonly label: string;
  readonly items: readonly string[];
  readonly limit: number;
}

export interface Table {
  readonly kind: "table";
  readonly header: readonly string[];
  readonly rows: readonly (readonly string[])[];
  /** For each column, whether it holds counts. */
  readonly numeric: readonly boolean[];
  /** For each row, the heading that one of its cells leads to, where the report has it. */
  readonly links?: { readonly column: number; readonly anchors: readonly string[] };
  /** How many rows were left out. */
  readonly omitted: number;
}

/** Laws one below the other, with a line from each to those that follow it of need. */
export interface Diagram {
  readonly kind: "diagram";
  readonly laws: readonly { readonly number: number; readonly rule: string; readonly note: string }[];
  /** `from` and `to` are places in `laws`. An arc that is not `firm` stands for an order that is not forced. */
  readonly arcs: readonly { readonly from: number; readonly to: number; readonly firm: boolean }[];
}

export interface Report {
  readonly title: string;
  readonly blocks: readonly Block[];
}

export const heading = (text: string): Block => ({ kind: "heading", text });
export const subheading = (text: string, anchor?: string): Block => ({
  kind: "heading",
  text,
  minor: true,
  anchor,
});
export const paragraph = (text: string): Block => ({ kind: "paragraph", text });

/** A heading over its blocks, if there are any. */
export const section = (title: Block, blocks: readonly Block[]): Block[] =>
  blocks.length > 0 ? [title, ...blocks] : [];

export type Cells<Item> = Record<string, (item: Item, index: number) => string | number | undefined>;

/** A table of the first `limit` items, without the columns that have nothing in them. */
export function table<Item>(
  items: readonly Item[],
  cells: Cells<Item>,
  limit = Number.POSITIVE_INFINITY,
): Table[] {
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
      omitted: items.length - shown.length,
    },
  ];
}

export const isAbridged = (blocks: readonly Block[]) =>
  blocks.some((block) => block.kind === "table" && block.omitted > 0);

/** A gloss can hold line breaks and terminal codes, which no format should act on. */
export const oneLine = (text: string) => text.replace(/[\p{Cc}\u2028\u2029]+/gu, " ");
