import type { Trace } from "../reading/trace.ts";
import { timelineOf } from "./calls.ts";

/** A run in figures. `cost`, `reward`, `derived` and `laws` are those of the best node. */
export function summaryOf(trace: Trace, timeline = timelineOf(trace)) {
  const { best, events } = trace;
  const usages = events.flatMap((event) => (event.type === "model_call" && event.usage) || []);
  return {
    run: trace.name,
    kind: trace.task.kind,
    /** Null while the run goes on, or if it was killed. */
    stopReason: trace.stopReason ?? null,
    best: best.id,
    cost: best.cost,
    reward: best.reward,
    derived: best.derived,
    laws: best.laws,
    steps: trace.steps.at(-1)!.number,
    nodes: trace.nodes.length,
    proposals: trace.proposals.size,
    backtracks: trace.backtracks.length,
    ms: timeline.reduce((sum, { ms }) => sum + ms, 0),
    inputTokens: usages.reduce((sum, { inputTokens }) => sum + inputTokens, 0),
    outputTokens: usages.reduce((sum, { outputTokens }) => sum + outputTokens, 0),
    cutOff: trace.cutOff,
    notices: [
      ...events.flatMap((event) => {
        if (event.type === "resume") return `The run was resumed in step ${event.step}.`;
        return event.type === "notice" ? event.message : [];
      }),
      ...(trace.cutOff ? ["The last line of the trace is cut off, and was left out."] : []),
    ],
  };
}

export type TraceSummary = ReturnType<typeof summaryOf>;
