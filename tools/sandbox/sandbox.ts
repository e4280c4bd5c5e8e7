import { once } from "node:events";
import { createRequire } from "node:module";
import { setImmediate as yieldToEvents } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import type { Reply, Request } from "./sandbox.worker.ts";

/** QuickJS's interrupts miss loops inside built-ins such as `sort`, so the clock has the last word. */
const WATCHDOG_MS = 1000;

let thread: { readonly worker: Worker; readonly ready: Promise<unknown> } | undefined;
let queue: Promise<unknown> = Promise.resolve();

function launch() {
  const worker = new Worker(createRequire(import.meta.url).resolve("#dist/cli/sandbox.worker.js"), {
    resourceLimits: { stackSizeMb: 4 },
    env: {},
    execArgv: [],
  });
  const ready = once(worker, "message");
  // A failure to start is reported to whoever first needs the thread.
  ready.catch(() => {});
  worker.unref();
  return { worker, ready };
}

/** Starts this thread's sandbox ahead of its first program. An idle sandbox never keeps a process alive. */
export function startSandbox(): void {
  thread ??= launch();
}

async function exchange(request: Request): Promise<Reply> {
  startSandbox();
  const { worker, ready } = thread!;
  let watchdog: NodeJS.Timeout | undefined;
  worker.ref();
  try {
    await ready;
    const answer = once(worker, "message").then(([reply]) => reply as Reply);
    worker.postMessage(request);
    // Declarations always end, and a busy machine must not be able to fail them.
    if (!request.sounds) return await answer;
    const overdue = new Promise<Reply>((resolve) => {
      const before = process.cpuUsage();
      watchdog = setInterval(() => {
        // A busy machine may not have let the program run yet.
        const { user, system } = process.cpuUsage(before);
        if ((user + system) / 1000 < 0.9 * WATCHDOG_MS) return;
        // If it was this thread that was held up, the answer is already waiting to be read.
        resolve(yieldToEvents({ fault: "time" }));
      }, WATCHDOG_MS);
    });
    const reply = await Promise.race([answer.catch((): Reply => ({ fault: "memory" })), overdue]);
    if ("fault" in reply) {
      thread = undefined;
      await worker.terminate();
    }
    return reply;
  } catch (error) {
    thread = undefined;
    throw error;
  } finally {
    clearInterval(watchdog);
    worker.unref();
  }
}

/** Runs programs in QuickJS, on a thread that is replaced after any fault. Requests take turns. */
export function runInSandbox(request: Request): Promise<Reply> {
  const reply = queue.then(() => exchange(request));
  queue = reply.catch(() => {});
  return reply;
}
