import { z } from "zod";
import { InputError } from "../input-error.ts";
import { objectIn } from "../json.ts";
import type { Transcription } from "./transcriptions.ts";
import { TRANSCRIPTIONS } from "./transcriptions.ts";

const FORMAT = "verner-workbench";
const VERSION = 1;

const pairs = z.array(z.tuple([z.string(), z.string()]).readonly()).readonly();

/** What the workbench saves: the user's table as typed, how to read it, and the laws as typed. */
const Project = z.object({
  format: z.literal(FORMAT),
  version: z.literal(VERSION),
  name: z.string(),
  kind: z.enum(["reflexes", "family", "paradigm"]),
  /** The options of the command line, under the same names. */
  options: z.object({
    from: z.string().optional(),
    to: z.string().optional(),
    transcription: z
      .custom<Transcription>((name) => Object.hasOwn(TRANSCRIPTIONS, name as string))
      .optional(),
    byMeaning: z.boolean().optional(),
    fold: z.boolean().optional(),
    sounds: z.string().optional(),
    stress: z.enum(["compare", "ignore"]).optional(),
    letters: pairs.optional(),
  }),
  /** The laws of each daughter, a law on each line. Those of a table of inflections have the language "". */
  cascades: z.array(z.object({ language: z.string(), text: z.string() })),
  /** The affixes that were found for a table of inflections. */
  affixes: z.record(z.string(), z.string()).optional(),
  table: z.object({ header: z.array(z.string()), rows: z.array(z.array(z.string())) }),
});
export type Project = z.output<typeof Project>;

export const newProject = (name: string, table: Project["table"], rest: Partial<Project> = {}): Project => ({
  format: FORMAT,
  version: VERSION,
  name,
  kind: "reflexes",
  options: {},
  cascades: [],
  ...rest,
  table,
});

/** `name` is the file as messages name it. */
export function parseProject(text: string, name: string): Project {
  const data = objectIn(text);
  if (data?.format !== FORMAT)
    throw new InputError(`${name} is damaged, or is not a project of Verner's workbench.`);
  if (Number(data.version) > VERSION)
    throw new InputError(`${name} is a project of version ${data.version}. Open it with a later Verner.`);
  const { data: project, error } = Project.safeParse(data);
  if (project) return project;
  throw new InputError(
    `${name} is damaged at ${error.issues[0]!.path.join(".")}: ${error.issues[0]!.message}.`,
  );
}

/** A row of the table to a line, so that two versions of a project can be compared. */
export function printProject({ table, ...rest }: Project): string {
  const rows = table.rows.map((row) => `\n      ${JSON.stringify(row)}`).join(",");
  const printed = `{\n    "header": ${JSON.stringify(table.header)},\n    "rows": [${rows}\n    ]\n  }`;
  return `${JSON.stringify(rest, null, 2).slice(0, -2)},\n  "table": ${printed}\n}\n`;
}

/** The language whose laws are at work. */
export const languageOf = ({ kind, options }: Project): string =>
  kind === "paradigm" ? "" : (options.to ?? "");

export const lawTextOf = (project: Project): string =>
  project.cascades.find(({ language }) => language === languageOf(project))?.text ?? "";

export function withLawText(project: Project, text: string): Project {
  const language = languageOf(project);
  return {
    ...project,
    cascades: [...project.cascades.filter((other) => other.language !== language), { language, text }],
  };
}
