import { createContext, Script } from "node:vm";
import type { Tool } from "../../tools/define-tool.ts";

const DEFAULT_SECONDS = 10;

const caller = new Script("call()");
const scope = createContext();

/** Settles as `work` does, or rejects as soon as the signal is aborted, whether or not `work` heeds it. */
function until<T>(signal: AbortSignal, work: T | Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => signal.removeEventListener("abort", abort));
  });
}

/**
 * A user's tool with a time limit. Calls take turns, so that none is timed while it waits for another.
 * A tool that has hung once is not called again, or every step would wait for it.
 */
export function withDeadline(tool: Tool): Tool {
  const seconds = tool.timeoutSeconds ?? DEFAULT_SECONDS;
  const timeout = Math.ceil(seconds * 1000);
  let hung: Error | undefined;
  let turn: Promise<unknown> = Promise.resolve();

  const call: Tool["run"] = async (input, context) => {
    if (hung) throw hung;
    context.signal?.throwIfAborted();
    const clock = new AbortController();
    const expire = () => {
      hung = new Error(`no answer in ${seconds} s, so it is not called again`);
      clock.abort(hung);
    };
    const stop = () => clock.abort(context.signal?.reason);
    const timer = setTimeout(expire, timeout);
    context.signal?.addEventListener("abort", stop);
    try {
      // No timer fires during a loop on this thread, but vm's own limit ends one.
      scope.call = () => tool.run(input, { ...context, signal: clock.signal });
      return await until(clock.signal, caller.runInContext(scope, { timeout, displayErrors: false }));
    } catch (error) {
      if ((error as NodeJS.ErrnoException | undefined)?.code === "ERR_SCRIPT_EXECUTION_TIMEOUT") expire();
      throw hung ?? error;
    } finally {
      clearTimeout(timer);
      context.signal?.removeEventListener("abort", stop);
    }
  };

  return {
    ...tool,
    run(input, context) {
      const answer = turn.then(() => call(input, context));
      turn = answer.catch(() => {});
      return answer;
    },
  };
}
