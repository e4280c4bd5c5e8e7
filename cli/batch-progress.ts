import progress from "cli-progress";
import type { BatchProgress } from "../host/batch/searches.ts";

/** In a log, a line this often. */
const LOG_MS = 5000;

/** How a batch stands, on standard error: done, failed and time left. */
export function batchProgress() {
  let latest: BatchProgress | undefined;
  let began = 0;
  const standing = ({ total, done, earlier, failed }: BatchProgress) =>
    `${done} of ${total} done${earlier > 0 ? ` (${earlier} earlier)` : ""}, ${failed} failed`;
  const timeLeft = ({ total, done, earlier, failed }: BatchProgress) => {
    if (done === earlier) return "unknown";
    const seconds = ((performance.now() - began) / 1000 / (done - earlier)) * (total - done - failed);
    return progress.Format.TimeFormat(Math.ceil(seconds), { autopaddingChar: "" }, 1);
  };
  const line = new progress.SingleBar({
    format: () => `${standing(latest!)}, time left: ${timeLeft(latest!)}`,
    noTTYOutput: true,
    notTTYSchedule: LOG_MS,
    clearOnComplete: Boolean(process.stderr.isTTY),
    gracefulExit: false,
    forceRedraw: true,
    linewrap: true,
  });
  /** Makes way for a line of other output. */
  const clear = () => process.stderr.isTTY && process.stderr.write("\r\x1b[K");
  return {
    clear,
    onProgress(now: BatchProgress) {
      const first = !latest;
      latest = now;
      if (!first) return;
      began = performance.now();
      line.start(Number.MAX_SAFE_INTEGER, 0);
    },
    onNotice(message: string) {
      clear();
      console.error(message);
    },
    /** Returns the last progress, with the words for it. */
    stop() {
      line.stop();
      return latest && { ...latest, text: standing(latest) };
    },
  };
}
