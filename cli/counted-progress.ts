import progress from "cli-progress";
import { interruptible } from "./interruption.ts";

type OnProgress = (done: number, total: number) => void;

/** Shows a bar over work that has no best so far, and so gives nothing after Ctrl-C. */
export async function withProgressBar<T>(
  units: string,
  work: (signal: AbortSignal, onProgress: OnProgress) => Promise<T>,
): Promise<T | undefined> {
  const bar = new progress.SingleBar({ format: `{bar} {value} of {total} ${units}`, clearOnComplete: true });
  const onProgress: OnProgress = (done, total) => (done === 0 ? bar.start(total, 0) : bar.update(done));
  return interruptible(async (signal) => {
    try {
      return await work(signal, onProgress);
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      bar.stop();
    }
  });
}
