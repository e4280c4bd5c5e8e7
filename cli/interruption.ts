import { constants } from "node:os";

/** npm and npx pass on a Ctrl-C that the terminal has already delivered, so one key press can arrive twice. */
const ECHO_MS = 500;

/** Runs `work` with a signal that Ctrl-C aborts, and sets the exit status. A second Ctrl-C ends the process. */
export async function interruptible<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  let first: number | undefined;
  const stop = (name: NodeJS.Signals) => {
    process.exitCode = 128 + constants.signals[name];
    first ??= performance.now();
    if (performance.now() - first > ECHO_MS) process.exit();
    controller.abort();
  };
  process.on("SIGINT", stop).on("SIGTERM", stop);
  try {
    return await work(controller.signal);
  } finally {
    process.off("SIGINT", stop).off("SIGTERM", stop);
  }
}
