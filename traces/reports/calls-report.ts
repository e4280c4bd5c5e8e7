import { timelineOf, totalsOf, withInner } from "../inspection/calls.ts";
import { callMatcher, type TraceFilter } from "../inspection/filter.ts";
import type { Trace } from "../reading/trace.ts";

/** The calls of agents, tools and models that pass the filter, and the totals of all. `at` is in ms of search. */
export function callsReport(trace: Trace, filter: TraceFilter = {}) {
  const timeline = timelineOf(trace);
  const passes = callMatcher(filter);
  return {
    totals: totalsOf(timeline),
    calls: timeline.flatMap(({ calls, start, elapsed }) =>
      withInner(calls)
        .filter(passes)
        .map((call) => ({
          kind: call.kind,
          name: call.name,
          at: elapsed + call.start - start,
          ...call.event,
        })),
    ),
  };
}

export type CallsReport = ReturnType<typeof callsReport>;
