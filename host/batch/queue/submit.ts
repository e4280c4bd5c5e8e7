import { setTimeout as sleep } from "node:timers/promises";
import type { Executor, SearchOrder } from "../order.ts";
import { fullKeyOf } from "../order.ts";
import { Database, type Waiting } from "./database.ts";
import { Jobs } from "./jobs.ts";
import { TaskTable } from "./task-table.ts";

const TASKS_A_TRANSACTION = 100;
const POLL_MS = 200;
const SILENCE_MS = 30_000;

/** Jobs are handed out in order, so it is enough to watch the first of the open tasks. */
const WATCHED = 500;

/** A task and its job are added together or not at all. */
const enqueue = (database: Database, jobs: Jobs, orders: readonly SearchOrder[]) =>
  database.session(async (client) => {
    await client.query("BEGIN");
    const opened = await new TaskTable(client).open(orders);
    await jobs.add(
      orders.map(fullKeyOf).filter((key) => opened.has(key)),
      client,
    );
    await client.query("COMMIT");
    return opened;
  });

/** Leaves the orders to a queue's workers. One that was submitted before is only waited for. */
export const throughQueue =
  (url: string, waiting: Waiting): Executor =>
  async (orders, settle) => {
    const { signal, onNotice } = waiting;
    const database = new Database(url, 2);
    const table = new TaskTable(database.pool);
    const jobs = new Jobs(database, false);
    const open = new Map<string, SearchOrder>();
    const collect = async (keys: string[], earlier: boolean) => {
      const endings = await database.persist(() => table.endings(keys), waiting);
      for (const [key, ending] of endings) {
        settle(open.get(key)!, ending, earlier && "result" in ending);
        open.delete(key);
      }
      return endings.size;
    };
    try {
      await jobs.start();
      for (let at = 0; at < orders.length && !signal?.aborted; at += TASKS_A_TRANSACTION) {
        const some = orders.slice(at, at + TASKS_A_TRANSACTION);
        const opened = await database.persist(() => enqueue(database, jobs, some), waiting);
        for (const order of some) open.set(fullKeyOf(order), order);
        const known = some.map(fullKeyOf).filter((key) => !opened.has(key));
        if (known.length > 0) await collect(known, true);
      }
      let hintAt = performance.now() + SILENCE_MS;
      while (open.size > 0 && !signal?.aborted) {
        const keys: string[] = [];
        for (const key of open.keys()) if (keys.push(key) === WATCHED) break;
        const found = await collect(keys, false);
        if (found > 0) hintAt = Infinity;
        if (performance.now() > hintAt) {
          onNotice?.("No task has ended yet. Tasks wait in the queue until a `verner worker` takes them.");
          hintAt = Infinity;
        }
        if (found < keys.length / 2) await sleep(POLL_MS);
      }
    } catch (error) {
      if (!signal?.aborted) throw error;
    } finally {
      await jobs.stop();
      await database.close();
    }
  };
