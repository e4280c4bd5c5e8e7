import { dirname } from "node:path";
import { settingsOf } from "../../graphs/options.ts";
import { InputError } from "../../src/input-error.ts";
import { objectIn } from "../../src/json.ts";
import { checkLimit } from "../../src/limits.ts";
import { nameOf, readText } from "../files.ts";
import type { TaskId } from "./order.ts";
import type { Search, SearchOptions } from "./searches.ts";
import { readTask, type TaskDefaults } from "./task-line.ts";

/** They hold for every task that does not set its own. */
export type TaskFileOptions = SearchOptions & Omit<TaskDefaults, "folder">;

const isId = (id: unknown): id is TaskId => (typeof id === "string" && id !== "") || Number.isSafeInteger(id);

/** A search for each line that is not blank. A line that cannot be read becomes a search that has failed. */
export async function readTaskFile(path: string, options: TaskFileOptions): Promise<Search[]> {
  const { language, reading, ...common } = options;
  settingsOf(common);
  const lines = (await readText(path, reading?.encoding))
    .split("\n")
    .flatMap((text, at) => (text.trim() ? { text: text.trim(), line: at + 1 } : []));
  checkLimit("tasks", lines.length, nameOf(path));
  const tasks = lines.map(({ text, line }) => ({ json: objectIn(text), line }));
  if (!tasks.some(({ json }) => json))
    throw new InputError(
      `${nameOf(path)} has no task. Each line must be a whole JSON object, such as ` +
        '{"id": 1, "inputs": ["kutu"], "outputs": ["ʔuku"]}.',
    );

  const searches: Search[] = [];
  const firstLines = new Map<string, number>();
  for (const { json, line } of tasks) {
    const id = isId(json?.id) ? json.id : `line-${line}`;
    try {
      if (!json) throw new InputError("it is not a JSON object");
      if (json.id !== undefined && !isId(json.id))
        throw new InputError("id must be a string or a whole number");
      const first = firstLines.get(String(id));
      if (first) throw new InputError(`line ${first} has the same id`);
      firstLines.set(String(id), line);
      const { spec, notices, settings } = await readTask(json, { language, reading, folder: dirname(path) });
      const grammar = { ...common.grammar, ...settings.grammar };
      searches.push({ id, spec, options: { ...common, ...settings, grammar, notices } });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      searches.push({ id, error: `Line ${line}: ${error.message}` });
    }
  }
  return searches;
}
