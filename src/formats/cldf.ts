import { unzipSync } from "fflate";
import { z } from "zod";
import { groupBy } from "../grouping.ts";
import { InputError } from "../input-error.ts";
import { checkLimit, LIMITS } from "../limits.ts";
import type { Row } from "./delimited.ts";
import { nameKey, TITLE_ROWS } from "./header.ts";
import type { Entry, Lexicon } from "./lexicon.ts";
import { cognateLexicon, dividedBySets, formOf, morphemesOf, partOf, setNamed } from "./long-table.ts";
import { Notices } from "./notices.ts";
import type { Source } from "./source.ts";
import { textOf } from "./source.ts";
import { parseTable } from "./table.ts";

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
interface CldfRow {
  readonly line: number;
  /** The items of a cell that holds a list have spaces between them. */
  get(term: string): string;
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
      `${file} lacks the header that ${source.name} describes: ${columns.map(({ name }) => name).join(", ")}.`,
    );
  const places = headless ? [...columns.keys()] : placesIn(rows[top]!);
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
      const { at = -1, separator } = terms.get(term) ?? {};
      const cell = cells[at]?.trim() ?? "";
      return separator ? cell.replaceAll(separator, " ") : cell;
    },
  }));
}

const sliceOf = ({ get }: CldfRow) => get("segmentSlice") || get("Segment_Slice");

/** The items at some positions from 1, written as `2` or `1:3`, with spaces between several. */
const sliced = (items: readonly string[], slices: string) =>
  slices.split(" ").flatMap((slice) => {
    const [first, last = first] = slice.split(":").map(Number);
    return items.slice(first! - 1, last);
  });

/** A word as the parts of it that are judged. */
function judgedParts(entry: Entry, judgements: readonly CldfRow[], slicesCountMorphemes: boolean): Entry[] {
  const textOfPart = (row: CldfRow) => {
    const morpheme = row.get("Morpheme_Index") || (slicesCountMorphemes ? sliceOf(row) : "");
    if (morpheme) return sliced(morphemesOf(entry), morpheme).join(" + ");
    return sliceOf(row) && entry.segments
      ? sliced(entry.segments.split(/ +/u), sliceOf(row)).join(" ")
      : formOf(entry);
  };
  if (judgements.length === 0) return [entry];
  return [...groupBy(judgements, textOfPart)].map(([text, rows]) =>
    partOf(entry, text, rows.map(({ get }) => get("cognatesetReference")).filter(Boolean)),
  );
}

/** A CLDF word list, from its metadata. */
export async function cldfLexicon(source: Source): Promise<Lexicon> {
  const metadata = metadataIn(source);
  const tableOf = (component: string) =>
    metadata.tables.find((table) => table["dc:conformsTo"]?.endsWith(`#${component}`));
  async function rowsOf(component: string): Promise<CldfRow[]> {
    const table = tableOf(component);
    return table ? rowsIn(source, table, table.dialect ?? metadata.dialect) : [];
  }
  const namesIn = async (component: string) =>
    new Map(
      (await rowsOf(component)).filter(({ get }) => get("name")).map(({ get }) => [get("id"), get("name")]),
    );

  if (!tableOf("FormTable")) throw new InputError(`${source.name} describes no table of forms.`);
  const cognates = await rowsOf("CognateTable");
  const judgements = groupBy(cognates, ({ get }) => get("formReference"));
  // The standard counts segments, but datasets made with pylexibank often give a morpheme's number.
  const slicesCountMorphemes = cognates.every((row) => /^\d*$/u.test(sliceOf(row)));
  const hasSlices = cognates.some((row) => sliceOf(row) || row.get("Morpheme_Index"));
  const concepts = await namesIn("ParameterTable");
  const notices = new Notices();
  const entries = (await rowsOf("FormTable")).flatMap(({ line, get }): Entry[] => {
    const entry: Entry = {
      line,
      id: get("id"),
      language: get("languageReference"),
      concept: concepts.get(get("parameterReference")) ?? get("parameterReference"),
      form: get("form"),
      segments: get("segments"),
      cognateSets: [],
      aside: /^(?:true|yes|1)$/iu.test(get("Loan")) ? "loan" : undefined,
    };
    if (get("Partial_Cognacy") && !hasSlices) return dividedBySets(entry, get("Partial_Cognacy"), notices);
    if (judgements.size > 0) return judgedParts(entry, judgements.get(entry.id) ?? [], slicesCountMorphemes);
    const set = get("cognatesetReference");
    return [{ ...entry, cognateSets: set ? [set] : setNamed(get("Cognacy")) }];
  });
  const name = source.name.replace(/[^\\/]*$/u, () => tableOf("FormTable")!.url);
  return cognateLexicon(name, entries, notices, await namesIn("LanguageTable"));
}
