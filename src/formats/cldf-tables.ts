import { unzipSync } from "fflate";
import { z } from "zod";
import { InputError } from "../input-error.ts";
import { checkLimit, LIMITS } from "../limits.ts";
import type { Row } from "./delimited.ts";
import { nameKey, TITLE_ROWS } from "./header.ts";
import { CLDF_FILES, type Source, textOf } from "./source.ts";
import { parseTable } from "./table.ts";

type Component = keyof typeof CLDF_FILES;

const Dialect = z.object({ header: z.boolean().optional(), delimiter: z.string().length(1).optional() });

const Metadata = z.object({
  dialect: Dialect.optional(),
  tables: z.array(
    z.object({
      url: z.string(),
      "dc:conformsTo": z.string().optional(),
      dialect: Dialect.optional(),
      tableSchema: z.object({
        columns: z
          .array(
            z.object({
              name: z.string(),
              titles: z.unknown().optional(),
              propertyUrl: z.string().optional(),
              separator: z.string().nullish(),
            }),
          )
          .max(LIMITS.columns),
      }),
    }),
  ),
});
type Metadata = z.infer<typeof Metadata>;
type CldfTable = Metadata["tables"][number];

/** A row, asked for its cells by the terms of the CLDF ontology, since a dataset names its columns as it likes. */
export interface CldfRow {
  readonly line: number;
  /** The items of a cell that holds a list have spaces between them. */
  get(term: string): string;
}

/** The columns that stand for a term where no metadata says otherwise. Any other term is its column's name. */
const USUAL_NAMES: Readonly<Record<string, string>> = {
  languageReference: "Language_ID",
  parameterReference: "Parameter_ID",
  formReference: "Form_ID",
  cognatesetReference: "Cognateset_ID",
  targetFormReference: "Target_Form_ID",
};

/** A column that each table must have. */
const KEY_COLUMNS: Record<Component, string> = {
  FormTable: "Language_ID",
  CognateTable: "Form_ID",
  BorrowingTable: "Target_Form_ID",
  LanguageTable: "ID",
  ParameterTable: "ID",
};

/** The metadata that the standard implies for a table of forms and those beside it. */
async function usualMetadata(source: Source): Promise<Metadata> {
  const tables: CldfTable[] = [];
  for (const [component, url] of Object.entries(CLDF_FILES))
    if (await source.sibling?.(url))
      tables.push({
        url,
        "dc:conformsTo": `#${component}`,
        tableSchema: { columns: [{ name: KEY_COLUMNS[component as Component] }] },
      });
  return { tables };
}

function metadataIn(source: Source): Metadata {
  const text = textOf(source);
  try {
    return Metadata.parse(JSON.parse(text));
  } catch (error) {
    const cause =
      error instanceof z.ZodError
        ? `${error.issues[0]!.path.join(".") || "tables"} is missing or malformed`
        : (error as Error).message;
    throw new InputError(`${source.name} is not CLDF metadata: ${cause}.`);
  }
}

/** A table's file, which CLDF allows to be zipped. */
async function fileOf(source: Source, { url }: CldfTable): Promise<Source> {
  if (/^[\\/]|:|(?:^|[\\/])\.\.[\\/]/u.test(url))
    throw new InputError(`${source.name} names the table ${url}, which is outside the dataset's folder.`);
  const found = (await source.sibling?.(url)) ?? (await source.sibling?.(`${url}.zip`));
  if (!found) throw new InputError(`${source.name} names the table ${url}, which is not beside it.`);
  if (!found.name.endsWith(".zip")) return found;
  let taken = false;
  try {
    const files = unzipSync(found.bytes, {
      filter({ name, originalSize }) {
        checkLimit("fileBytes", originalSize, found.name);
        if (taken || name.endsWith("/") || name.startsWith("__MACOSX")) return false;
        taken = true;
        return true;
      },
    });
    return { name: found.name, bytes: Object.values(files)[0] ?? new Uint8Array() };
  } catch (error) {
    throw error instanceof InputError
      ? error
      : new InputError(`${found.name} is not a zip file that can be read.`);
  }
}

/** CSVW gives a column's titles as a string, a list, or either of those for each language. */
const titlesIn = (titles: unknown): string[] =>
  typeof titles === "string" ? [titles] : Object.values(titles ?? {}).flatMap(titlesIn);

async function rowsIn(source: Source, table: CldfTable, dialect = table.dialect): Promise<CldfRow[]> {
  const { name: file, rows } = await parseTable(
    await fileOf(source, table),
    { delimiter: dialect?.delimiter },
    "listRows",
  );
  const { columns } = table.tableSchema;
  const placesIn = ({ cells }: Row) =>
    columns.map(({ name, titles }) => {
      const keys = [name, ...titlesIn(titles)].map(nameKey);
      return cells.findIndex((cell) => keys.includes(nameKey(cell)));
    });
  const isHeader = (row: Row) => 2 * placesIn(row).filter((at) => at >= 0).length > columns.length;
  const headless = dialect?.header === false;
  const top = headless ? -1 : rows.slice(0, TITLE_ROWS).findIndex(isHeader);
  if (top < 0 && !headless)
    throw new InputError(
      `${file} lacks the header that its dataset needs: ${columns.map(({ name }) => name).join(", ")}.`,
    );
  const places = headless ? [...columns.keys()] : placesIn(rows[top]!);
  const header = rows[top]?.cells.map(nameKey) ?? [];
  const terms = new Map(
    columns.flatMap(({ name, propertyUrl, separator }, i) =>
      [name, propertyUrl?.split("#")[1] ?? name].map(
        (term) => [term, { at: places[i]!, separator }] as const,
      ),
    ),
  );
  return rows.slice(top + 1).map(({ line, cells }) => ({
    line,
    get(term) {
      if (!terms.has(term))
        terms.set(term, { at: header.indexOf(nameKey(USUAL_NAMES[term] ?? term)), separator: undefined });
      const { at, separator } = terms.get(term)!;
      const cell = cells[at]?.trim() ?? "";
      // Where the items are morphemes, the sign between them is their boundary.
      return separator && separator.trim() !== "+" ? cell.replaceAll(separator, " ") : cell;
    },
  }));
}

/** The tables of a dataset, from its metadata or from its table of forms. `name` is that of the latter. */
export async function cldfTables(source: Source) {
  const metadata = source.name.endsWith(".json") ? metadataIn(source) : await usualMetadata(source);
  const tableOf = (component: Component) =>
    metadata.tables.find((table) => table["dc:conformsTo"]?.endsWith(`#${component}`));
  const forms = tableOf("FormTable");
  if (!forms) throw new InputError(`${source.name} describes no table of forms.`);
  return {
    name: source.name.replace(/[^\\/]*$/u, () => forms.url),
    async rowsOf(component: Component): Promise<CldfRow[]> {
      const table = tableOf(component);
      return table ? rowsIn(source, table, table.dialect ?? metadata.dialect) : [];
    },
  };
}
