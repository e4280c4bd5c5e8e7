import { platform } from "#platform";
import type { SandboxThread } from "../../platform/platform.ts";
import type { Reply, Request } from "./quickjs.ts";

/** QuickJS's interrupts miss loops inside built-ins such as `sort`, so the clock has the last word. */
const WATCHDOG_MS = 1000;

let running: { readonly thread: SandboxThread; readonly ready: Promise<unknown> } | undefined;
let queue: Promise<unknown> = Promise.resolve();

/** Starts this thread's sandbox ahead of its first program. An idle sandbox never keeps a process alive. */
export function startSandbox(): void {
  if (running) return;
  const thread = platform.startSandboxThread();
  running = { thread, ready: thread.receive() };
  // A failure to start is reported to whoever first needs the thread.
  running.ready.catch(() => {});
  thread.keepAlive(false);
}

async function exchange(request: Request): Promise<Reply> {
  startSandbox();
  const { thread, ready } = running!;
  let watchdog: ReturnType<typeof setInterval> | undefined;
  thread.keepAlive(true);
  try {
    await ready;
    const answer = thread.receive() as Promise<Reply>;
    thread.post(request);
    // Declarations always end, and a busy machine must not be able to fail them.
    if (!request.sounds) return await answer;
    const overdue = new Promise<Reply>((resolve) => {
      const before = platform.cpuTime();
      watchdog = setInterval(async () => {
        // A busy machine may not have let the program run yet.
        if (platform.cpuTime() - before < 0.9 * WATCHDOG_MS) return;
        // If it was this thread that was held up, the answer is already waiting to be read.
        await platform.yieldToEvents();
        resolve({ fault: "time" });
      }, WATCHDOG_MS);
    });
    const reply = await Promise.race([answer.catch((): Reply => ({ fault: "memory" })), overdue]);
    if ("fault" in reply) {
      running = undefined;
      await thread.terminate();
    }
    return reply;
  } catch (error) {
    running = undefined;
    throw error;
  } finally {
    clearInterval(watchdog);
    thread.keepAlive(false);
  }
}

/** Runs programs in QuickJS, on a thread that is replaced after any fault. Requests take turns. */
export function runInSandbox(request: Request): Promise<Reply> {
  const reply = queue.then(() => exchange(request));
  queue = reply.catch(() => {});
  return reply;
}
