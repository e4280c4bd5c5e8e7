import { z } from "zod";
import { InputError } from "../input-error.ts";
import { objectIn } from "../json.ts";
import type { Line } from "./project.ts";
import { FORMAT, languageCalled, linesIn, newProject, Project, VERSION } from "./project.ts";

const Version1 = Project.pick({ name: true, kind: true, options: true }).extend({
  /** Those of a table of inflections have the language "". */
  cascades: z.array(z.object({ language: z.string(), text: z.string() })),
  /** Under keys such as "suffix 2", which count the columns that hold inflections. */
  affixes: z.record(z.string(), z.string()).optional(),
  table: z.object({ header: z.array(z.string()), rows: z.array(z.array(z.string())) }),
});

/** Version 1 wrote a lock and a switch into the law, as comments. */
function lineOfVersion1({ id, text: marked }: Line): Line {
  const [, off, text, locked] = /^(\s*; off: )?(.*?)(\s*; locked\s*)?$/s.exec(marked)!;
  return { id, text: text!, ...(locked && { locked: true }), ...(off && { off: true }) };
}

/** The headings under which version 1 saw no inflection, without case and punctuation. They stay as they were then. */
const GLOSS = /^(?:.*gloss(?:es)?|.*meanings?|concepts?|translations?|definitions?|senses?|parameterid)$/;
const ASIDE = /^(?:english|id|notes?|comments?|remarks?|sources?)$/;

const keyOf = (heading: string) => heading.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

const inflectionsOfVersion1 = ({ table: { columns, rows } }: Project) =>
  columns.filter(({ name }, at) =>
    name === ""
      ? at > 0 && rows.some(({ cells }) => keyOf(cells[at]!) !== "")
      : !GLOSS.test(keyOf(name.replace(/ \([^()]*\)\s*$/, ""))) && !ASIDE.test(keyOf(name)),
  );

function fromVersion1({ name, kind, options, cascades, affixes, table }: z.output<typeof Version1>): Project {
  const project = newProject(name, table, { kind, options });
  // A list with no daughter chosen had the language "" too.
  const unnamed = kind === "reflexes" && options.to === undefined ? "reflexes" : "paradigm";
  return {
    ...project,
    cascades: cascades.map(({ language, text }) => ({
      kind: language === "" ? unnamed : "reflexes",
      daughters: language === "" ? [] : [languageCalled(project, language)],
      lines: linesIn(text.split(/\r\n?|\n/)).map(lineOfVersion1),
    })),
    ...(affixes && {
      affixes: inflectionsOfVersion1(project).flatMap(({ id }, at) => {
        const [prefix, suffix] = [affixes[`prefix ${at + 1}`], affixes[`suffix ${at + 1}`]];
        return prefix === undefined || suffix === undefined ? [] : { column: id, prefix, suffix };
      }),
    }),
  };
}

/** The project that some data of any version holds. `name` is the file as messages name it. */
export function projectOf(data: Record<string, unknown> | undefined, name: string): Project {
  if (data?.format !== FORMAT)
    throw new InputError(`${name} is damaged, or is not a project of Verner's workbench.`);
  if (Number(data.version) > VERSION)
    throw new InputError(`${name} is a project of version ${data.version}. Open it with a later Verner.`);
  const [issue] = (data.version === 1 ? Version1 : Project).safeParse(data).error?.issues ?? [];
  if (issue) throw new InputError(`${name} is damaged at ${issue.path.join(".")}: ${issue.message}.`);
  // The data itself, since parsing would drop the fields that a later Verner added.
  return data.version === 1 ? fromVersion1(data as z.output<typeof Version1>) : (data as Project);
}

export const parseProject = (text: string, name: string): Project => projectOf(objectIn(text), name);

/** JSON with a row, a law or a set to a line, so that two versions of a project can be compared. */
export function printProject(project: Project): string {
  const print = (value: unknown, indent: string): string => {
    if (typeof value !== "object" || value === null || "id" in value) return JSON.stringify(value);
    const parts = Object.entries(value).filter(([, part]) => part !== undefined);
    if (parts.every(([, part]) => typeof part !== "object" || part === null)) return JSON.stringify(value);
    const isList = Array.isArray(value);
    const lines = parts.map(
      ([key, part]) => `${indent}  ${isList ? "" : `${JSON.stringify(key)}: `}${print(part, `${indent}  `)}`,
    );
    return `${isList ? "[" : "{"}\n${lines.join(",\n")}\n${indent}${isList ? "]" : "}"}`;
  };
  return `${print(project, "")}\n`;
}
