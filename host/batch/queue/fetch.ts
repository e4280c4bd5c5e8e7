import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../../src/input-error.ts";
import { writeWhole } from "../../output-file.ts";
import { saveRules } from "../../own-files.ts";
import { holdsRun, RUN_FILES } from "../../run-folder.ts";
import { BatchFolder } from "../batch-folder.ts";
import type { TaskId } from "../order.ts";
import { fullKeyOf } from "../order.ts";
import { Database } from "./database.ts";
import { TaskTable } from "./task-table.ts";

/** A task's run folder, or why it has none. */
export type Fetched = { readonly id: TaskId } & ({ readonly run: string } | { readonly error: string });

async function fetchRun(
  table: TaskTable,
  key: string,
  run: string,
): Promise<{ run: string } | { error: string }> {
  if (holdsRun(run)) return { run };
  const stored = await table.read(key);
  if (!stored) return { error: "It has not ended in this queue." };
  const { record, ending, trace } = stored;
  if ("error" in ending) return { error: ending.error };
  mkdirSync(run, { recursive: true });
  const { result } = ending;
  writeWhole(join(run, RUN_FILES.trace), trace);
  saveRules(run, result.ruleFile);
  writeWhole(join(run, RUN_FILES.result), `${JSON.stringify({ ...result, run })}\n`);
  // The record makes it a run folder, so a fetch that is cut short leaves none.
  writeWhole(join(run, RUN_FILES.record), JSON.stringify(record));
  return { run };
}

/** Copies the runs of a batch, or of some of its tasks, from the queue into the batch folder. */
export async function* fetchRuns(
  batch: string,
  { queue, ids = [] }: { readonly queue: string; readonly ids?: readonly TaskId[] },
): AsyncGenerator<Fetched> {
  const folder = new BatchFolder(batch);
  const entries = new Map(folder.entries().map((entry) => [String(entry.id), entry]));
  const unknown = ids.find((id) => !entries.has(String(id)));
  if (unknown !== undefined) throw new InputError(`${batch} has no task ${JSON.stringify(unknown)}.`);
  const wanted = ids.length > 0 ? ids.map((id) => entries.get(String(id))!) : entries.values();

  const database = new Database(queue, 1);
  const table = new TaskTable(database.pool);
  try {
    await database.reach();
    if (!(await table.exists())) throw new InputError("No batch has been submitted to this database.");
    for (const { id, ...keys } of wanted)
      yield { id, ...(await fetchRun(table, fullKeyOf(keys), folder.writableRunOf(id))) };
  } finally {
    await database.close();
  }
}
