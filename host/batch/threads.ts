import { MessageChannel } from "node:worker_threads";
import pLimit from "p-limit";
import { Piscina } from "piscina";
import { threadEntry } from "../thread-entry.ts";
import { type Ending, type Executor, failure, type TaskId } from "./order.ts";
import type { Errand } from "./search.worker.ts";

/** Threads that each run one search at a time, with a sandbox of their own. */
export class Threads {
  private readonly pool: Piscina;

  /** A thread starts when it is needed, and ends after `idleMs` without work. An idle one keeps no process alive. */
  constructor(count: number, idleMs = Number.POSITIVE_INFINITY) {
    this.pool = new Piscina({
      filename: threadEntry("search"),
      minThreads: 0,
      maxThreads: count,
      idleTimeout: idleMs,
      // Waiting on Atomics would keep an idle thread from tending its database connections.
      atomics: "disabled",
    });
    // A thread that dies between searches is replaced, and no search is the worse for it.
    this.pool.on("error", () => {});
  }

  /** Rejects if the thread dies. Piscina's own signal would end the thread, and lose the best so far. */
  async run(errand: Errand, signal: AbortSignal): Promise<Ending | undefined> {
    const { port1, port2: stop } = new MessageChannel();
    const interrupt = () => port1.postMessage(null);
    signal.addEventListener("abort", interrupt);
    if (signal.aborted) interrupt();
    try {
      return await this.pool.run({ ...errand, stop, env: { ...process.env } }, { transferList: [stop] });
    } finally {
      signal.removeEventListener("abort", interrupt);
      port1.close();
    }
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }
}

const IDLE_MS = 10_000;

/**
 * The threads of batches that have ended, by their number. A thread takes most of a second to start, and a
 * reconstruction runs a batch for each level of its tree.
 */
const spare = new Map<number, Threads>();

export const onThreads =
  (jobs: number, folderOf: (id: TaskId) => string | undefined, signal: AbortSignal): Executor =>
  async (orders, settle) => {
    const threads = spare.get(jobs) ?? new Threads(jobs, IDLE_MS);
    spare.delete(jobs);
    const limit = pLimit(jobs);
    const runs = orders.map((order) =>
      limit(async () => {
        if (signal.aborted) return;
        const errand = { record: order.record, out: folderOf(order.id) };
        settle(order, (await threads.run(errand, signal).catch(failure))!);
      }),
    );
    await Promise.all(runs).finally(() => (spare.has(jobs) ? threads.close() : spare.set(jobs, threads)));
  };
