import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { RunResult } from "../../graphs/result.ts";
import { InputError } from "../../src/input-error.ts";
import { objectIn } from "../../src/json.ts";
import { writablePath, writeWhole } from "../output-file.ts";
import type { RunRecord } from "../run-folder.ts";
import { holdsRun, RUN_FILES, readRecord, savedResult } from "../run-folder.ts";
import { hashOf, orderOf, type SearchOrder, type TaskId } from "./order.ts";

const BATCH_FORMAT = 2;
const MANIFEST = "batch.json";
const LOCK = ".lock";
const TASKS = "tasks";
export const RESULTS_FILE = "results.jsonl";

/** The id and key of each task. */
const Manifest = z.object({
  format: z.literal([1, BATCH_FORMAT]),
  tasks: z.array(
    z.object({ id: z.union([z.string(), z.number()]), key: z.string(), code: z.string().optional() }),
  ),
});
const Id = z.union([z.string(), z.number()]);
const ResultLine = z.union([
  z.object({ id: Id, error: z.string() }),
  z.object({ id: Id, stopReason: z.string() }),
]);

type Entry = Pick<SearchOrder, "id" | "key" | "code">;

/** An id names its folder only if every file system keeps it apart from all other ids. */
const PLAIN = /^(?!(con|prn|aux|nul|com\d|lpt\d)$)[a-z0-9][a-z0-9_-]{0,63}$/;

function folderNameOf(id: TaskId): string {
  const text = String(id);
  const readable = text.replace(/[^A-Za-z0-9]+/g, "-").slice(0, 40);
  return PLAIN.test(text) ? text : `_${readable}-${hashOf(text).slice(0, 12)}`;
}

/** Whether some JSON is another with fields left out, or null. */
function isPartOf(part: unknown, whole: unknown): boolean {
  if (part === null) return true;
  if (typeof part !== "object" || typeof whole !== "object" || !whole) return part === whole;
  if (Array.isArray(part) && part.length !== (whole as unknown[]).length) return false;
  return Object.entries(part).every(([key, value]) =>
    isPartOf(value, (whole as Record<string, unknown>)[key]),
  );
}

/** A folder with a run folder for each task of one batch. */
export class BatchFolder {
  constructor(readonly path: string) {}

  runOf(id: TaskId): string {
    return join(this.path, TASKS, folderNameOf(id));
  }

  writableRunOf(id: TaskId): string {
    return writablePath(this.path, TASKS, folderNameOf(id));
  }

  entries(): Entry[] {
    return this.manifest().tasks;
  }

  private manifest(): z.output<typeof Manifest> {
    const path = join(this.path, MANIFEST);
    if (!existsSync(path)) throw new InputError(`${this.path} is not a batch folder: it has no ${MANIFEST}.`);
    try {
      return Manifest.parse(JSON.parse(readFileSync(path, "utf8")));
    } catch {
      throw new InputError(`${path} is damaged, or needs a later version of Verner.`);
    }
  }

  /**
   * Takes the folder for these tasks, and gives the function that lets go of it. More tasks may be added, but one
   * with a run or a result here cannot change.
   */
  async claim(orders: readonly SearchOrder[]): Promise<() => void> {
    if (holdsRun(this.path)) throw new InputError(`${this.path} holds a single run. Name another folder.`);
    this.check(orders);
    try {
      mkdirSync(this.path, { recursive: true });
    } catch (error) {
      throw new InputError(`Cannot make the batch folder ${this.path}: ${(error as Error).message}`);
    }
    const { lockDatabase } = await import("../folder-lock.ts");
    const { release } = lockDatabase(
      writablePath(this.path, LOCK),
      `${this.path} is in use by a batch that is still going.`,
    );
    try {
      // Another batch may have come and gone since the first check.
      this.check(orders);
      for (const { id } of orders) this.writableRunOf(id);
      const tasks = orders.map(({ id, key, code }) => ({ id, key, code }));
      writeWhole(join(this.path, MANIFEST), JSON.stringify({ format: BATCH_FORMAT, tasks }));
    } catch (error) {
      release();
      throw error;
    }
    return release;
  }

  /** The result of a task that ran to its end with nothing failing. */
  resultOf(id: TaskId): RunResult | undefined {
    const result = savedResult(this.runOf(id));
    return !result || result.stopReason === "interrupted" || result.failures?.length
      ? undefined
      : { ...result, run: this.runOf(id) };
  }

  private check(orders: readonly SearchOrder[]): void {
    const isBatch = existsSync(join(this.path, MANIFEST));
    const earlier = isBatch ? this.migrated(orders) : [];
    const answered = this.answered(isBatch);
    const wanted = new Map(orders.map((order) => [order.key, order]));
    // Through a queue, a task's work here is only a line of results.
    const changed = earlier.find(
      ({ id, key, code }) =>
        (!wanted.has(key) || (code !== undefined && code !== wanted.get(key)!.code)) &&
        (answered.has(id) || holdsRun(this.runOf(id))),
    );
    if (changed)
      throw new InputError(
        `${this.path} holds another batch, which is never overwritten: task ${JSON.stringify(changed.id)} ` +
          "is now missing, or has other data, options, tool code or version. Name another folder.",
      );
    const stranger = earlier.length === 0 && orders.find(({ id }) => holdsRun(this.runOf(id)));
    if (stranger)
      throw new InputError(`${this.runOf(stranger.id)} holds an earlier run. Name another folder.`);
  }

  /** Tasks of format 1 were read with fewer fields, so their keys differ. Each is known by its run's record instead. */
  private migrated(orders: readonly SearchOrder[]): Entry[] {
    const { format, tasks } = this.manifest();
    const byId = new Map(orders.map((order) => [order.id, order]));
    return tasks.map((entry) => {
      const order = byId.get(entry.id);
      if (!order || order.key === entry.key || !holdsRun(this.runOf(entry.id))) return entry;
      const { task, settings, models, tools } = readRecord(this.runOf(entry.id));
      const now: RunRecord = JSON.parse(JSON.stringify(order.record));
      const asked = isDeepStrictEqual([settings, models, tools], [now.settings, now.models, now.tools]);
      if (!asked) return entry;
      if (format === 1) return isPartOf(task, now.task) ? order : entry;
      return this.keyAsStored(order) === entry.key ? { ...entry, key: order.key } : entry;
    });
  }

  /** The key of an order with the settings that its run stored, which may hold a prior of an earlier format. */
  private keyAsStored({ id, record }: SearchOrder): string {
    const { settings } = JSON.parse(readFileSync(join(this.runOf(id), RUN_FILES.record), "utf8"));
    return orderOf(id, { ...record, settings }).key;
  }

  /** The tasks that have a line of results. It refuses a file of that name which no batch wrote. */
  private answered(isBatch: boolean): Set<TaskId> {
    const path = join(this.path, RESULTS_FILE);
    const texts = existsSync(path) ? readFileSync(path, "utf8").split("\n").filter(Boolean) : [];
    const lines = texts.map((text) => ResultLine.safeParse(objectIn(text)).data);
    if (lines.some((line) => !isBatch || !line))
      throw new InputError(
        `${path} was not written by a batch, and is never overwritten. Name another folder.`,
      );
    return new Set(lines.flatMap((line) => ("error" in line! ? [] : line!.id)));
  }
}
