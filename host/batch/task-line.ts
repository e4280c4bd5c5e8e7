import { resolve } from "node:path";
import { z } from "zod";
import { type WordList, wordListOf } from "../../src/formats/word-list.ts";
import { InputError } from "../../src/input-error.ts";
import type { Json } from "../../src/json.ts";
import { meantBy } from "../../src/option-check.ts";
import { readAllophones } from "../../src/problems/allophones/read.ts";
import { readParadigm } from "../../src/problems/paradigm/read.ts";
import { examplesOf } from "../../src/problems/replace/examples.ts";
import type { TaskSpec } from "../../src/problems/task.ts";
import { SearchSettings } from "../../src/search/settings.ts";
import { openWords, readWordList, type WordListOptions, withProfiles } from "../word-files.ts";

export interface TaskDefaults {
  readonly language?: "sounds" | "replace";
  /** How words are read. */
  readonly reading?: WordListOptions;
  /** Where a task's relative paths start. */
  readonly folder: string;
}

const text = z.string().optional();

/** Other fields are the user's own. Models and tools are the command's to name, never a file's. */
const TaskLine = z.object({
  kind: z.enum(["reflexes", "replace", "paradigm", "allophones"]).optional(),
  inputs: z.array(z.string()).optional(),
  outputs: z.array(z.string()).optional(),
  file: text,
  from: text,
  to: text,
  sheet: text,
  header: z.boolean().optional(),
  pairs: z.array(z.union([z.string(), z.array(z.string())])).optional(),
  /** The task as a run folder's run.json has it. */
  data: z.custom<Json>().optional(),
  options: z.partialRecord(SearchSettings.keyof(), z.unknown()).optional(),
});
type TaskLine = z.output<typeof TaskLine>;
type Kind = NonNullable<TaskLine["kind"]>;

interface Read {
  readonly data: unknown;
  readonly notices?: readonly string[];
}

function parse<T>(schema: z.ZodType<T>, json: unknown, prefix = ""): T {
  const parsed = schema.safeParse(json);
  if (parsed.success) return parsed.data;
  const { path, message } = parsed.error.issues[0]!;
  throw new InputError(`${prefix}${path.join(".")}: ${message}`);
}

async function wordsOf({ inputs, outputs, file }: TaskLine, reading: WordListOptions): Promise<WordList> {
  if (file !== undefined) return readWordList(file, reading);
  if (!inputs || !outputs) throw new InputError("a task needs inputs and outputs, or a file");
  if (inputs.length !== outputs.length) throw new InputError("inputs and outputs differ in number");

  return wordListOf(
    inputs.map((protoform, i) => ({ protoform, reflex: outputs[i]! })),
    await withProfiles(reading),
  );
}

async function dataOf(kind: Kind, line: TaskLine, defaults: TaskDefaults): Promise<Read> {
  if (line.data !== undefined) return { data: line.data };
  if (kind === "replace") return { data: examplesOf(line) };
  const file = line.file === undefined ? undefined : resolve(defaults.folder, line.file);
  const { from = defaults.reading?.from, to = defaults.reading?.to, sheet = defaults.reading?.sheet } = line;
  const reading = { ...defaults.reading, from, to, sheet };
  if (kind === "reflexes") {
    const { notices, ...data } = await wordsOf({ ...line, file }, reading);
    return { data, notices };
  }
  if (file === undefined) throw new InputError(`a task of the kind ${kind} needs a file`);
  const [source, options] = [await openWords(file), await withProfiles(reading)];
  if (kind === "allophones") return readAllophones(source, { ...options, pairs: line.pairs });
  const { paradigm: data, notices } = await readParadigm(source, { ...options, header: line.header });
  return { data, notices };
}

/** A field of the user's own is welcome, but one that looks meant for Verner would be ignored in silence. */
function checkFields(json: object): void {
  const [fields, settings] = [Object.keys(TaskLine.shape), Object.keys(SearchSettings.shape)];
  for (const name of Object.keys(json).filter((name) => name !== "id" && !fields.includes(name))) {
    const meant = meantBy(name, [...fields, ...settings, "model", "tool"]);
    if (meant === undefined) continue;
    if (fields.includes(meant)) throw new InputError(`there is no field "${name}". Did you mean "${meant}"?`);
    throw new InputError(
      settings.includes(meant)
        ? `"${name}" would be ignored here. Write "options": {"${meant}": …}`
        : `"${name}" would be ignored here. Name it on the command line, with --${meant}`,
    );
  }
}

/** The task that one line of a batch states, and the settings that it has of its own. */
export async function readTask(json: object, defaults: TaskDefaults) {
  checkFields(json);
  const line = parse(TaskLine, json);
  const settings = (line.options ?? {}) as z.input<typeof SearchSettings>;
  parse(SearchSettings, settings, "options.");
  const kind = line.kind ?? (defaults.language === "replace" ? "replace" : "reflexes");
  const { data, notices } = await dataOf(kind, line, defaults);
  return { spec: { kind, data: data as Json } satisfies TaskSpec, notices, settings };
}
