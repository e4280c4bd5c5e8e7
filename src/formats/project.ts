import { z } from "zod";
import type { Transcription } from "./transcriptions.ts";
import { TRANSCRIPTIONS } from "./transcriptions.ts";

// A project is the workbench's one document. Its parts refer to each other by id, never by position.
// A field that is not named here is kept as it is, so a later Verner can add optional ones to this version.

export const FORMAT = "verner-workbench";
export const VERSION = 2;

const Id = z.string();

/** The id of a language's column or, where the table has a row for each word, its name. */
const Language = z.string();

const Kind = z.enum(["reflexes", "family", "paradigm"]);

/** The options of the command line, under the same names. */
const Options = z.object({
  from: Language.optional(),
  to: Language.optional(),
  transcription: z.custom<Transcription>((name) => Object.hasOwn(TRANSCRIPTIONS, name as string)).optional(),
  byMeaning: z.boolean().optional(),
  fold: z.boolean().optional(),
  sounds: z.string().optional(),
  stress: z.enum(["compare", "ignore"]).optional(),
  letters: z
    .array(z.tuple([z.string(), z.string()]).readonly())
    .readonly()
    .optional(),
});

const hasUniqueIds = (items: readonly { id: string }[]) =>
  new Set(items.map(({ id }) => id)).size === items.length;
const listOf = <Item extends z.ZodType<{ id: string }>>(item: Item) =>
  z.array(item).refine(hasUniqueIds, "an id occurs twice");

const Table = z
  .object({
    columns: listOf(z.object({ id: Id, name: z.string() })),
    rows: listOf(z.object({ id: Id, cells: z.array(z.string()) })),
  })
  .refine(
    ({ columns, rows }) => rows.every(({ cells }) => cells.length === columns.length),
    "a row does not have one cell for each column",
  );

/** What the other chains of a search said of a law that it found. It holds for as long as the line has that law. */
const Grade = z.object({
  rule: z.string(),
  chains: z.object({
    agree: z.number(),
    of: z.number(),
    margin: z.number().optional(),
    rival: z.string().optional(),
  }),
});

/** A line of the editor: a law, a comment, a class or a stage. A search keeps a `locked` law, and none sees one that is `off`. */
const Line = z.object({
  id: Id,
  text: z.string().regex(/^[^\r\n]*$/, "a law is one line"),
  locked: z.boolean().optional(),
  off: z.boolean().optional(),
  found: Grade.optional(),
});

/** The laws of one daughter, of the branch of a family that leads to these daughters, or of a table of inflections. */
const Cascade = z.object({ kind: Kind, daughters: z.array(Language), lines: listOf(Line) });

/** A word of a cognate set. Its form is in IPA, with spaces between the segments. */
const SetWord = z.object({ language: Language, row: Id, form: z.string() });

/** A cognate set as it once was, by which it is found again after the table has been edited. */
const SetRef = z.object({ gloss: z.string().optional(), words: z.array(SetWord) });

/** The user takes a set's one word out of its cognate set, and puts it in the set `to` or else in one of its own. */
const MovedWord = SetRef.extend({ id: Id, to: SetRef.optional() });

/** The user's protoform for a set, as typed. */
const KeptProtoform = SetRef.extend({ id: Id, text: z.string() });

/** The user's proto-sound, as typed, for the places where these daughters have these reflexes. "" is a loss. */
const Pin = z.object({
  id: Id,
  text: z.string(),
  reflexes: z.array(z.object({ language: Language, sound: z.string() })),
});

/** An alignment has a cell for each place of the set, in the user's letters, and "" for a gap. */
const Alignment = z.array(z.string());

const Reconstruction = z.object({
  /** A digest of the words and decisions that it was made from. */
  madeFrom: z.string(),
  /** Whether it was stopped before its end. */
  partial: z.boolean().optional(),
  daughters: z.array(Language),
  /** The branches that had locked laws, as they were then. The search had to keep those laws, and their subgroups. */
  given: z.array(Cascade).optional(),
  /** The tree. Support and confidences are shares, from 0 to 1. */
  subgroups: z.array(z.object({ daughters: z.array(Language), support: z.number().optional() })),
  sets: listOf(
    SetRef.extend({
      id: Id,
      /** A word that does not seem to belong to the set has no alignment. A likely loan has the reflexes of its `donors`. */
      words: z.array(
        SetWord.extend({ alignment: Alignment.optional(), donors: z.array(Language).optional() }),
      ),
      protoform: z.string(),
      alignment: Alignment,
      /** The protoform in the user's letters, with its rivals. */
      cited: z.string(),
      /** That of the protoform, and those of the places of its alignment. */
      confidence: z.number().optional(),
      confidences: z.array(z.number()).optional(),
      /** Whether the protoform was the user's, and what the daughters point to if they speak against it. */
      given: z.boolean().optional(),
      instead: z.string().optional(),
    }),
  ),
  /** `reflexes` has one for each daughter: "" for a loss, and null where no word shows it. */
  correspondences: z.array(
    z.object({
      sound: z.string(),
      reflexes: z.array(z.string().nullable()),
      /** The places that attest all its reflexes, and those that attest only some. */
      places: z.number(),
      partial: z.number().optional(),
      environment: z.string().optional(),
      irregular: z.boolean().optional(),
    }),
  ),
  /** Proto-sounds for which the `other` fits the words as well, with the ids of some sets that have them. */
  directions: z
    .array(z.object({ sound: z.string(), other: z.string(), places: z.number(), examples: z.array(Id) }))
    .optional(),
});

export const Project = z.object({
  format: z.literal(FORMAT),
  version: z.literal(VERSION),
  name: z.string(),
  kind: Kind,
  options: Options,
  cascades: z.array(Cascade),
  /** Those that were found for a table of inflections. */
  affixes: z.array(z.object({ column: Id, prefix: z.string(), suffix: z.string() })).optional(),
  /** In the order in which they were decided. */
  movedWords: listOf(MovedWord).optional(),
  keptProtoforms: listOf(KeptProtoform).optional(),
  pins: listOf(Pin).optional(),
  /** Lists as they were pasted, in which etymologies are sought: the ancestor's words, and those of each daughter. */
  dictionaries: z.array(z.object({ language: Language, text: z.string() })).optional(),
  table: Table,
  reconstruction: Reconstruction.optional(),
});

export type Project = z.output<typeof Project>;
export type Line = z.output<typeof Line>;
export type Cascade = z.output<typeof Cascade>;
export type CascadeKey = Omit<Cascade, "lines">;
export type SetWord = z.output<typeof SetWord>;
export type Pin = z.output<typeof Pin>;
export type SetRef = z.output<typeof SetRef>;
export type SavedReconstruction = z.output<typeof Reconstruction>;

/** An id for something that the user or a search adds. Those of a new project are counted, so that one file gives one project. */
export const newId = () => Math.random().toString(36).slice(2, 12);

export interface PlainTable {
  readonly header: readonly string[];
  readonly rows: readonly (readonly string[])[];
}

/** `from` and `to` in its options are names, as on the command line. */
export function newProject(
  name: string,
  { header, rows }: PlainTable,
  { kind = "reflexes", options = {} }: Partial<Pick<Project, "kind" | "options">> = {},
): Project {
  const width = rows.reduce((most, { length }) => Math.max(most, length), header.length);
  const padded = (cells: readonly string[]) => Array.from({ length: width }, (_, at) => cells[at] ?? "");
  const table = {
    columns: padded(header).map((name, at) => ({ id: `column-${at + 1}`, name })),
    rows: rows.map((cells, at) => ({ id: `r${at + 1}`, cells: padded(cells) })),
  };
  const [from, to] = [options.from, options.to].map((name) => name && languageCalled({ table }, name));
  return {
    format: FORMAT,
    version: VERSION,
    name,
    kind,
    options: { ...options, from, to },
    cascades: [],
    table,
  };
}

const namesOfColumns = ({ table }: Pick<Project, "table">) =>
  table.columns.map(({ name }, at) => name || String(at + 1));

export const languageCalled = (project: Pick<Project, "table">, name: string): string =>
  project.table.columns[namesOfColumns(project).indexOf(name)]?.id ?? name;

export const nameOfLanguage = (project: Pick<Project, "table">, language: string): string =>
  namesOfColumns(project)[project.table.columns.findIndex(({ id }) => id === language)] ?? language;

/** Its options as the readers of tables take them. */
export function optionsOf(project: Project): Project["options"] {
  const { from, to } = project.options;
  return {
    ...project.options,
    from: from && nameOfLanguage(project, from),
    to: to && nameOfLanguage(project, to),
  };
}

/** The one cascade of a list of pairs or a table of inflections. A family has one for each branch. */
export const cascadeKeyOf = ({ kind, options: { to } }: Project): CascadeKey => ({
  kind,
  daughters: kind === "reflexes" && to !== undefined ? [to] : [],
});

export const cascadeId = ({ kind, daughters }: CascadeKey) => JSON.stringify([kind, ...daughters.toSorted()]);

const NO_LINES: readonly Line[] = [];

export const linesOf = ({ cascades }: Pick<Project, "cascades">, key: CascadeKey): readonly Line[] =>
  cascades.find((cascade) => cascadeId(cascade) === cascadeId(key))?.lines ?? NO_LINES;

export function withLines(project: Project, key: CascadeKey, lines: readonly Line[]): Project {
  const { cascades } = project;
  const at = cascades.findIndex((cascade) => cascadeId(cascade) === cascadeId(key));
  if (JSON.stringify(lines) === JSON.stringify(cascades[at]?.lines ?? [])) return project;
  const cascade = { ...cascades[at], kind: key.kind, daughters: key.daughters, lines: [...lines] };
  return { ...project, cascades: at < 0 ? [...cascades, cascade] : cascades.with(at, cascade) };
}

export const gradesIn = (lines: readonly Line[]) => lines.flatMap(({ found }) => found ?? []);

/** The lines with what a search says of their laws. One that it says nothing of keeps what it had. */
export const withGrades = (
  lines: readonly Line[],
  laws: readonly { readonly rule: string; readonly chains?: z.output<typeof Grade>["chains"] }[] = [],
): Line[] =>
  lines.map((line) => {
    const chains = laws.find(({ rule }) => rule === line.text)?.chains;
    return chains ? { ...line, found: { rule: line.text, chains } } : line;
  });

/** Lines with counted ids, for a new project. */
export const linesIn = (texts: readonly string[]): Line[] =>
  texts.map((text, at) => ({ id: `l${at + 1}`, text }));
