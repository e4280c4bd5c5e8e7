import { z } from "zod";
import { InputError } from "../input-error.ts";
import { LIMITS } from "../limits.ts";
import { nameKey, TITLE_ROWS } from "./header.ts";
import type { Lexicon } from "./lexicon.ts";
import { cognateLexicon, type Entry } from "./long-table.ts";
import { Notices } from "./notices.ts";
import { type Source, textOf } from "./source.ts";
import { parseTable, type Row } from "./table.ts";

const Metadata = z.object({
  tables: z.array(
    z.object({
      url: z.string(),
      "dc:conformsTo": z.string().optional(),
      tableSchema: z.object({
        columns: z
          .array(z.object({ name: z.string(), propertyUrl: z.string().optional() }))
          .max(LIMITS.columns),
      }),
    }),
  ),
});

/** A row, asked for its cells by the terms of the CLDF ontology, since a dataset names its columns as it likes. */
interface CldfRow {
  readonly line: number;
  get(term: string): string;
}

function metadataIn(source: Source): z.infer<typeof Metadata> {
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

/** A CLDF word list, from its metadata. */
export async function cldfLexicon(source: Source): Promise<Lexicon> {
  const path = source.name;
  const metadata = metadataIn(source);
  const tableOf = (component: string) =>
    metadata.tables.find((table) => table["dc:conformsTo"]?.endsWith(`#${component}`));

  async function rowsOf(component: string): Promise<CldfRow[]> {
    const table = tableOf(component);
    if (table === undefined) return [];
    if (/^[\\/]|:|(?:^|[\\/])\.\.[\\/]/u.test(table.url))
      throw new InputError(`${path} names the table ${table.url}, which is outside the dataset's folder.`);
    const found = await source.sibling?.(table.url);
    if (!found) throw new InputError(`${path} names the table ${table.url}, which is not beside it.`);
    const { name: file, rows } = await parseTable(found, {}, "listRows");
    const { columns } = table.tableSchema;
    const placesIn = ({ cells }: Row) => {
      const titles = cells.map(nameKey);
      return columns.map(({ name }) => titles.indexOf(nameKey(name)));
    };
    const top = rows
      .slice(0, TITLE_ROWS)
      .findIndex((row) => 2 * placesIn(row).filter((at) => at >= 0).length > columns.length);
    if (top < 0)
      throw new InputError(
        `${file} lacks the header that ${path} describes: ${columns.map(({ name }) => name).join(", ")}.`,
      );
    const places = new Map(
      placesIn(rows[top]!).map((at, i) => [columns[i]!.propertyUrl?.split("#")[1] ?? columns[i]!.name, at]),
    );
    return rows
      .slice(top + 1)
      .map(({ line, cells }) => ({ line, get: (term) => cells[places.get(term) ?? -1]?.trim() ?? "" }));
  }

  const namesIn = async (component: string) =>
    new Map(
      (await rowsOf(component)).filter(({ get }) => get("name")).map(({ get }) => [get("id"), get("name")]),
    );
  if (!tableOf("FormTable")) throw new InputError(`${path} describes no table of forms.`);
  const judgements = new Map<string, string[]>();
  for (const { get } of await rowsOf("CognateTable"))
    judgements.set(get("formReference"), [
      ...(judgements.get(get("formReference")) ?? []),
      get("cognatesetReference"),
    ]);
  const concepts = await namesIn("ParameterTable");
  const entries = (await rowsOf("FormTable")).map(
    ({ line, get }): Entry => ({
      line,
      id: get("id"),
      language: get("languageReference"),
      concept: concepts.get(get("parameterReference")) ?? get("parameterReference"),
      form: get("form"),
      segments: get("segments"),
      cognateSets:
        judgements.size > 0
          ? (judgements.get(get("id")) ?? [])
          : [get("cognatesetReference") || get("Cognacy")],
    }),
  );
  if (!entries.some(({ cognateSets }) => cognateSets.some(Boolean)))
    throw new InputError(`${path} has no cognate judgements. Words are never paired by meaning alone.`);
  return cognateLexicon(
    path.replace(/[^\\/]*$/u, () => tableOf("FormTable")!.url),
    entries,
    new Notices(),
    await namesIn("LanguageTable"),
  );
}
