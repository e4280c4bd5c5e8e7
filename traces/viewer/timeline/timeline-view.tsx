import { useMemo } from "preact/hooks";
import { count } from "../../../src/reports/wording.ts";
import { type Call, duration, errorOf, type TimedStep, usageOf } from "../../inspection/calls.ts";
import { callMatcher, isFiltering, type TraceFilter } from "../../inspection/filter.ts";
import { route } from "../route.ts";
import { RoutedList } from "../routed-list.tsx";
import { useViewer } from "../viewer.ts";
import { CallDetail, goalLabel, StepDetail } from "./details.tsx";
import { Totals } from "./totals.tsx";

interface TimelineRow {
  /** Its name in the address. */
  readonly id: string;
  readonly timed: TimedStep;
  readonly call?: Call;
  readonly depth: number;
}

function rowsOf(timeline: readonly TimedStep[], filter: TraceFilter): TimelineRow[] {
  const passes = callMatcher(filter);
  return timeline.flatMap((timed) => {
    const row = (call: Call, depth: number) => ({ id: String(call.event.seq), timed, call, depth });
    const calls = timed.calls.flatMap((call) => {
      const inner = call.inner.filter(passes).map((own) => row(own, 2));
      return inner.length > 0 || passes(call) ? [row(call, 1), ...inner] : [];
    });
    const head = { id: `step ${timed.step.number}`, timed, depth: 0 };
    return calls.length > 0 || !isFiltering(filter) ? [head, ...calls] : [];
  });
}

const share = (part: number, whole: number) => `${100 * Math.min(Math.max(part / (whole || 1), 0), 1)}%`;

function StepRow({ timed: { step, ms, elapsed } }: TimelineRow) {
  const on = step.selected.map(({ id }) => id).join(", ");
  return (
    <div class="row call step">
      <b>Step {step.number}</b>
      <span class="quiet clipped">
        {step.backtrack && <span class="backtracked-to">backtrack · </span>}
        {on && `on node ${on} · ${count(step.proposals.length, "proposal")}`}
      </span>
      <span />
      <span class="figure">{duration(ms)}</span>
      <span class="quiet">from {duration(elapsed)}</span>
    </div>
  );
}

function CallRow({ timed, call, depth }: TimelineRow & { call: Call }) {
  const [error, usage] = [errorOf(call), usageOf(call)];
  return (
    <div class="row call">
      <span class={`clipped depth-${depth}`}>
        <span class={`swatch ${call.kind}`} title={call.kind} /> {call.name}
      </span>
      <bdi class={`clipped ${error ? "bad" : "quiet"}`}>
        {error ?? (depth === 1 && goalLabel(timed, call))}
      </bdi>
      <span class="figure quiet">{usage && `${usage.inputTokens} + ${usage.outputTokens}`}</span>
      <span class="figure">{duration(call.event.ms)}</span>
      <span class="track">
        <span
          class={`swatch ${error ? "error" : call.kind}`}
          style={{ left: share(call.start - timed.start, timed.ms), width: share(call.event.ms, timed.ms) }}
        />
      </span>
    </div>
  );
}

export function TimelineView() {
  const { timeline, filter, summary } = useViewer();
  const rows = useMemo(() => rowsOf(timeline, filter.value), [filter.value]);
  const at = rows.findIndex(({ id }) => id === route.value.call);
  const { timed, call } = rows[at] ?? {};
  return (
    <main>
      <section class="primary list" aria-label="Timeline">
        <div class="row call heads">
          <span>call</span>
          <span>goal</span>
          <span class="figure">{summary.inputTokens > 0 && "tokens"}</span>
          <span class="figure">time</span>
          <span>within its step</span>
        </div>
        <RoutedList
          label="Calls"
          rows={rows}
          selected={at}
          routeOf={({ id }) => ({ call: id })}
          empty="No call passes the filter."
        >
          {(row) => (row.call ? <CallRow {...row} call={row.call} /> : <StepRow {...row} />)}
        </RoutedList>
      </section>
      <aside aria-label="The selected call" key={at}>
        {!timed && <Totals />}
        {timed && (call ? <CallDetail timed={timed} call={call} /> : <StepDetail timed={timed} />)}
      </aside>
    </main>
  );
}
