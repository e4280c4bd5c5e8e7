import { dirname, isAbsolute, join, normalize } from "node:path";
import { z } from "zod";
import { InputError } from "../input-error.ts";
import { parseCells } from "./delimited.ts";
import { readText } from "./file.ts";
import type { Lexicon } from "./lexicon.ts";
import { cognateLexicon, type Entry } from "./long-table.ts";
import { Notices } from "./notices.ts";

const Dialect = z.object({ delimiter: z.string().min(1).optional() }).nullish();

const Metadata = z.object({
  dialect: Dialect,
  tables: z.array(
    z.object({
      url: z.string(),
      dialect: Dialect,
      "dc:conformsTo": z.string().optional(),
      tableSchema: z.object({
        columns: z.array(z.object({ name: z.string(), propertyUrl: z.string().optional() })),
      }),
    }),
  ),
});

/** A row, asked for its cells by the terms of the CLDF ontology, since a dataset names its columns as it likes. */
interface CldfRow {
  readonly line: number;
  get(term: string): string;
}

async function metadataAt(path: string): Promise<z.infer<typeof Metadata>> {
  const text = await readText(path);
  try {
    return Metadata.parse(JSON.parse(text));
  } catch (error) {
    const cause =
      error instanceof z.ZodError
        ? `${error.issues[0]!.path.join(".") || "tables"} is missing or malformed`
        : (error as Error).message;
    throw new InputError(`${path} is not CLDF metadata: ${cause}.`);
  }
}

/** A CLDF word list, from the path of its metadata. */
export async function cldfLexicon(path: string): Promise<Lexicon> {
  const metadata = await metadataAt(path);
  const tableOf = (component: string) =>
    metadata.tables.find((table) => table["dc:conformsTo"]?.endsWith(`#${component}`));

  async function rowsOf(component: string): Promise<CldfRow[]> {
    const table = tableOf(component);
    if (table === undefined) return [];
    if (isAbsolute(table.url) || normalize(table.url).startsWith("..") || table.url.includes("://"))
      throw new InputError(`${path} names the table ${table.url}, which is outside the dataset's folder.`);
    const file = join(dirname(path), table.url);
    const delimiter = table.dialect?.delimiter ?? metadata.dialect?.delimiter ?? ",";
    const [header, ...rows] = parseCells(await readText(file), delimiter, file).filter(({ cells }) =>
      cells.some((cell) => cell !== ""),
    );
    const columns = new Map(
      table.tableSchema.columns.map(({ name, propertyUrl }) => [
        propertyUrl?.split("#")[1] ?? name,
        header?.cells.indexOf(name) ?? -1,
      ]),
    );
    return rows.map(({ line, cells }) => ({
      line,
      get: (term) => cells[columns.get(term) ?? -1]?.trim() ?? "",
    }));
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
    join(dirname(path), tableOf("FormTable")!.url),
    entries,
    new Notices(),
    await namesIn("LanguageTable"),
  );
}
