import progress from "cli-progress";
import { count } from "../src/reports/wording.ts";
import type { TraceEvent } from "../traces/events.ts";

/** Notices on standard error and, where that is a terminal, one line on how the search stands. */
export function searchProgress() {
  const line = new progress.SingleBar({
    format: "Searching: step {value}{best}, {duration} s",
    clearOnComplete: true,
    gracefulExit: false,
    // Cuts the line to the terminal's width. The default switches wrapping off, which a kill would leave so.
    linewrap: true,
  });
  let best = "";
  let lowest = Number.POSITIVE_INFINITY;
  const show = (step: number) => line.start(Number.MAX_SAFE_INTEGER, step, { best });
  show(0);
  return {
    onEvent(event: TraceEvent) {
      if (event.type === "node" && event.cost < lowest) {
        lowest = event.cost;
        best = `, ${count(event.laws, "law")}, ${event.derived} derived, reward ${event.reward.toFixed(3)}`;
      }
      if (event.type === "select" || event.type === "node") line.update(event.step, { best });
      if (event.type !== "notice") return;
      if (process.stderr.isTTY) process.stderr.write("\r\x1b[K");
      console.error(event.message);
    },
    stop: () => line.stop(),
  };
}
