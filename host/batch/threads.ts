import { createRequire } from "node:module";
import { MessageChannel } from "node:worker_threads";
import pLimit from "p-limit";
import { Piscina } from "piscina";
import { type Ending, type Executor, failure, type TaskId } from "./order.ts";
import type { Errand } from "./search.worker.ts";

/** Threads that each run one search at a time, with a sandbox of their own. */
export class Threads {
  private readonly pool: Piscina;

  constructor(count: number) {
    this.pool = new Piscina({
      filename: createRequire(import.meta.url).resolve("#dist/cli/search.worker.js"),
      minThreads: count,
      maxThreads: count,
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
      return await this.pool.run({ ...errand, stop }, { transferList: [stop] });
    } finally {
      signal.removeEventListener("abort", interrupt);
      port1.close();
    }
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }
}

export const onThreads =
  (jobs: number, folderOf: (id: TaskId) => string | undefined, signal: AbortSignal): Executor =>
  async (orders, settle) => {
    const threads = new Threads(Math.min(jobs, orders.length));
    const limit = pLimit(jobs);
    const runs = orders.map((order) =>
      limit(async () => {
        if (signal.aborted) return;
        const errand = { record: order.record, out: folderOf(order.id) };
        settle(order, (await threads.run(errand, signal).catch(failure))!);
      }),
    );
    await Promise.all(runs).finally(() => threads.close());
  };
