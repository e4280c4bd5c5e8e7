import progress from "cli-progress";
import { percent } from "../src/reports/wording.ts";

/** With fewer laws the whole check takes about a second. */
const LONG_CASCADE = 100;

/** For a long cascade, the score at once and then a bar, on standard error. */
export function checkProgress() {
  const bar = new progress.SingleBar({
    format: "Testing the order: {bar} {value} of {total} laws",
    clearOnComplete: true,
    synchronousUpdate: true,
  });
  let isLong = false;
  return {
    onScore({ accuracy, reward, laws }: { accuracy: number; reward: number; laws: number }) {
      isLong = laws >= LONG_CASCADE;
      if (isLong)
        console.error(
          `${laws} laws derive ${percent(accuracy)} of the words, reward ${reward.toFixed(3)}. Weighing each law…`,
        );
    },
    onProgress(done: number, laws: number) {
      if (!isLong) return;
      if (done === 0) bar.start(laws, 0);
      else bar.update(done);
    },
    stop: () => bar.stop(),
  };
}
