import progress from "cli-progress";
import { count } from "../src/reports/wording.ts";
import type { TraceEvent } from "../traces/events.ts";
import { printNotices } from "./input-options.ts";

/** Notices on standard error and, where that is a terminal, one line on how the search stands. */
export function searchProgress(signal: AbortSignal, told: Set<string>) {
  let step = 0;
  let best = "";
  /** In place of the search's own standing, once other work follows it. */
  let after = "";
  let lowest = Number.POSITIVE_INFINITY;
  const line = new progress.SingleBar({
    format: () =>
      signal.aborted
        ? "Stopping. Ctrl-C again quits at once."
        : `${after || `Searching: step ${step}${best}`}, ${Math.round(process.uptime())} s`,
    clearOnComplete: true,
    gracefulExit: false,
    // Cuts the line to the terminal's width. The default switches wrapping off, which a kill would leave so.
    linewrap: true,
  });
  line.start(1, 0);
  return {
    onEvent(event: TraceEvent) {
      step = event.step;
      if (event.type === "node" && event.cost < lowest) {
        lowest = event.cost;
        best = `, ${count(event.laws, "law")}, ${event.derived} derived, reward ${event.reward.toFixed(3)}`;
      }
      if (event.type !== "notice") return;
      line.stop();
      told.add(event.message);
      printNotices([event.message]);
      line.start(1, 0);
    },
    status(text: string) {
      after = text;
    },
    stop: () => line.stop(),
  };
}
