import { setMaxListeners } from "node:events";
import { availableParallelism } from "node:os";
import { InputError } from "../../src/input-error.ts";
import type { TaskSpec } from "../../src/problems/task.ts";
import { codeDigest } from "../plug-ins/code-digest.ts";
import type { Agents, Controls, RunOptions } from "../run-options.ts";
import { recordOf } from "../run-record.ts";
import { BatchFolder } from "./batch-folder.ts";
import {
  type Ending,
  type Executor,
  fullKeyOf,
  hashOf,
  isInterrupted,
  orderOf,
  type SearchOrder,
  type TaskId,
} from "./order.ts";

/** The options of a search that are plain data, and so can reach another thread or machine. */
export type SearchOptions = Omit<RunOptions, keyof Agents | keyof Controls | "out" | "thread" | "tools"> & {
  readonly tools?: readonly string[];
};

/** A search to run or, with `error`, a task that could not be read and keeps its place among the outcomes. */
export type Search = { readonly id: TaskId } & (
  | { readonly spec: TaskSpec; readonly options?: SearchOptions }
  | { readonly error: string }
);

export type Outcome<Findings = unknown> = { readonly id: TaskId } & Ending<Findings>;

export interface BatchProgress {
  readonly total: number;
  /** Tasks with a result, of which `earlier` had it before this call. */
  readonly done: number;
  readonly earlier: number;
  readonly failed: number;
  readonly folder?: string;
}

export interface BatchControls {
  /** How many threads search. By default one for each core. */
  readonly jobs?: number;
  /**
   * The batch folder, which makes the batch resumable. A function is given a digest of all the searches, so
   * that it can name the same folder for the same batch. Without either, nothing is written.
   */
  readonly out?: string | ((digest: string) => string);
  /** The URL of a Postgres database, whose workers search in place of this process. */
  readonly queue?: string;
  /** Aborting it gives the outcomes so far. Threads stop with their best; a queue's workers carry on. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: BatchProgress) => void;
  /** Told when the database goes away or returns, or has no worker. */
  readonly onNotice?: (message: string) => void;
}

async function executorFor(controls: BatchControls, folder: BatchFolder | undefined, signal: AbortSignal) {
  const { queue, onNotice, jobs = availableParallelism() } = controls;
  if (queue !== undefined)
    return (await import("./queue/submit.ts")).throughQueue(queue, { signal, onNotice });
  return (await import("./threads.ts")).onThreads(jobs, (id) => folder?.writableRunOf(id), signal);
}

function ordersOf(searches: readonly Search[]): Map<SearchOrder, number> {
  const orders = new Map<SearchOrder, number>();
  const ids = new Set<string>();
  const digests = new Map<string, string | undefined>();
  searches.forEach((search, place) => {
    if ("error" in search) return;
    if (ids.has(String(search.id))) throw new InputError(`Two searches have the id ${search.id}.`);
    ids.add(String(search.id));
    const record = recordOf(search.spec, search.options ?? {});
    const tools = record.tools.join("\n");
    if (!digests.has(tools)) digests.set(tools, codeDigest(record.tools));
    orders.set(orderOf(search.id, record, digests.get(tools)), place);
  });
  return orders;
}

/** Runs many searches at once, and yields an outcome for each, in their order. One that fails, fails alone. */
export async function* runSearches<Findings = unknown>(
  searches: readonly Search[],
  controls: BatchControls = {},
): AsyncGenerator<Outcome<Findings>> {
  const places = ordersOf(searches);
  const orders = [...places.keys()];
  const { out } = controls;
  const path = typeof out === "function" ? out(hashOf(orders.map(fullKeyOf))) : out;
  const folder = path === undefined ? undefined : new BatchFolder(path);
  const release = await folder?.claim(orders);
  try {
    yield* outcomesOf(searches, places, folder, controls) as AsyncGenerator<Outcome<Findings>>;
  } finally {
    release?.();
  }
}

async function* outcomesOf(
  searches: readonly Search[],
  places: ReadonlyMap<SearchOrder, number>,
  folder: BatchFolder | undefined,
  controls: BatchControls,
): AsyncGenerator<Outcome> {
  const { onProgress } = controls;
  const orders = [...places.keys()];

  // A finished task's result waits on disk for its turn, since a large batch's do not fit in memory.
  const endings = new Map<number, () => Ending>();
  const progress = { total: searches.length, done: 0, earlier: 0, failed: 0, folder: folder?.path };
  searches.forEach((search, place) => {
    if ("error" in search) endings.set(place, () => ({ error: search.error }));
    else if (folder?.resultOf(search.id)) endings.set(place, () => ({ result: folder.resultOf(search.id)! }));
  });
  progress.failed = searches.length - orders.length;
  progress.done = progress.earlier = endings.size - progress.failed;
  onProgress?.({ ...progress });

  let wake = () => {};
  const settle: Parameters<Executor>[1] = (order, ending, earlier = false) => {
    endings.set(places.get(order)!, () => ending);
    if ("error" in ending) progress.failed++;
    else if (!isInterrupted(ending)) progress.done++;
    if (earlier) progress.earlier++;
    onProgress?.({ ...progress });
    wake();
  };
  const abandoned = new AbortController();
  const signal = AbortSignal.any([abandoned.signal, ...(controls.signal ? [controls.signal] : [])]);
  setMaxListeners(0, signal);
  const open = orders.filter((order) => !endings.has(places.get(order)!));
  let working = open.length > 0;
  const work = working ? (await executorFor(controls, folder, signal))(open, settle) : Promise.resolve();
  const ended = work
    .catch(() => {})
    .then(() => {
      working = false;
      wake();
    });

  try {
    for (const [place, { id }] of searches.entries()) {
      while (working && !endings.has(place)) await new Promise<void>((resolve) => (wake = resolve));
      const ending = endings.get(place);
      endings.delete(place);
      if (ending) yield { id, ...ending() };
      else await work;
    }
  } finally {
    abandoned.abort();
    await ended;
  }
}
