import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import type { RunResult } from "../../graphs/result.ts";
import { InputError } from "../../src/input-error.ts";
import { holdsRun, RUN_FILES, replaceFile } from "../run-folder.ts";
import { hashOf, type Order, type TaskId } from "./order.ts";

const BATCH_FORMAT = 1;
const MANIFEST = "batch.json";
export const RESULTS_FILE = "results.jsonl";

/** The id and key of each task. */
const Manifest = z.object({
  format: z.literal(BATCH_FORMAT),
  tasks: z.array(z.object({ id: z.union([z.string(), z.number()]), key: z.string() })),
});
type Entry = Pick<Order, "id" | "key">;

/** An id names its folder only if every file system keeps it apart from all other ids. */
const PLAIN = /^(?!(con|prn|aux|nul|com\d|lpt\d)$)[a-z0-9][a-z0-9_-]{0,63}$/;

/** A folder with a run folder for each task of one batch. */
export class BatchFolder {
  constructor(readonly path: string) {}

  runOf(id: TaskId): string {
    const text = String(id);
    const readable = text.replace(/[^A-Za-z0-9]+/g, "-").slice(0, 40);
    return join(this.path, "tasks", PLAIN.test(text) ? text : `_${readable}-${hashOf(text).slice(0, 12)}`);
  }

  entries(): Entry[] {
    const path = join(this.path, MANIFEST);
    if (!existsSync(path)) throw new InputError(`${this.path} is not a batch folder: it has no ${MANIFEST}.`);
    try {
      return Manifest.parse(JSON.parse(readFileSync(path, "utf8"))).tasks;
    } catch {
      throw new InputError(`${path} is damaged, or needs a later version of Verner.`);
    }
  }

  /** Takes the folder for these tasks. More may be added, but one with a run or a result here cannot change. */
  claim(orders: readonly Entry[]): void {
    if (holdsRun(this.path)) throw new InputError(`${this.path} holds a single run. Name another folder.`);
    const keys = new Set(orders.map(({ key }) => key));
    const earlier = existsSync(join(this.path, MANIFEST)) ? this.entries() : [];
    const changed = this.firstKept(earlier.filter(({ key }) => !keys.has(key)));
    if (changed)
      throw new InputError(
        `${this.path} holds another batch, which is never overwritten: task ${JSON.stringify(changed.id)} ` +
          "is now missing, or has other data, options or version. Name another folder.",
      );
    const stranger = earlier.length === 0 && orders.find(({ id }) => holdsRun(this.runOf(id)));
    if (stranger)
      throw new InputError(`${this.runOf(stranger.id)} holds an earlier run. Name another folder.`);
    try {
      mkdirSync(this.path, { recursive: true });
    } catch (error) {
      throw new InputError(`Cannot make the batch folder ${this.path}: ${(error as Error).message}`);
    }
    const tasks = orders.map(({ id, key }) => ({ id, key }));
    replaceFile(this.path, MANIFEST, JSON.stringify({ format: BATCH_FORMAT, tasks }));
  }

  /** The result of a task that ran to its end. */
  resultOf(id: TaskId): RunResult | undefined {
    try {
      const result: RunResult = JSON.parse(readFileSync(join(this.runOf(id), RUN_FILES.result), "utf8"));
      return result.stopReason === "interrupted" ? undefined : { ...result, run: this.runOf(id) };
    } catch {
      // Missing, or emptied by a power cut: either way the task goes on from its checkpoint.
      return undefined;
    }
  }

  /** The first of these tasks whose work the folder holds. Through a queue, that is only a line of results. */
  private firstKept(entries: readonly Entry[]): Entry | undefined {
    if (entries.length === 0) return undefined;
    const path = join(this.path, RESULTS_FILE);
    const lines = existsSync(path) ? readFileSync(path, "utf8").split("\n").filter(Boolean) : [];
    const answered = new Set(
      lines.map((line) => JSON.parse(line)).flatMap((line) => (line.error ? [] : line.id)),
    );
    return entries.find(({ id }) => answered.has(id) || holdsRun(this.runOf(id)));
  }
}
