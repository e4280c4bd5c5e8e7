import type { EventOf, Trace, TraceStep } from "../reading/trace.ts";

export type CallEvent = EventOf<"agent_call" | "tool_call" | "model_call">;

/** A call of an agent, a tool or a model. */
export interface Call {
  readonly event: CallEvent;
  readonly kind: "agent" | "tool" | "model";
  readonly name: string;
  /** In ms since the epoch. */
  readonly start: number;
  /** The tools and models that an agent called. */
  readonly inner: Call[];
}

export interface TimedStep {
  readonly step: TraceStep;
  readonly start: number;
  readonly ms: number;
  /** The time of the steps before it. The wait for a resume does not count. */
  readonly elapsed: number;
  readonly calls: readonly Call[];
}

export interface CallTotal {
  readonly kind: Call["kind"];
  readonly name: string;
  calls: number;
  errors: number;
  ms: number;
  inputTokens: number;
  outputTokens: number;
}

export const errorOf = ({ event }: Call) => (event.type === "agent_call" ? undefined : event.error);
export const usageOf = ({ event }: Call) => (event.type === "model_call" ? event.usage : undefined);
export const withInner = (calls: readonly Call[]) => calls.flatMap((call) => [call, ...call.inner]);

export function duration(ms: number): string {
  if (ms < 999.5) return `${ms.toFixed(ms < 9.95 ? 1 : 0)} ms`;
  const seconds = Math.round(ms / 1000);
  return seconds < 60 ? `${(ms / 1000).toFixed(1)} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

function callOf(event: CallEvent, inner: Call[] = []): Call {
  const call = { event, start: event.time - event.ms, inner };
  if (event.type === "tool_call") return { ...call, kind: "tool", name: event.tool };
  if (event.type === "model_call") return { ...call, kind: "model", name: event.model };
  return {
    ...call,
    kind: "agent",
    name: event.agent === event.role ? event.role : `${event.agent} ${event.role}`,
  };
}

/** A call is written when it ends, so an agent's own calls come before it, among those of agents beside it. */
function callsOf({ events }: TraceStep): Call[] {
  const calls: Call[] = [];
  let unclaimed: Call[] = [];
  for (const event of events) {
    if (event.type === "tool_call" || event.type === "model_call") unclaimed.push(callOf(event));
    if (event.type !== "agent_call") continue;
    const isOwn = ({ event: { agent, goal } }: Call) =>
      agent === event.agent && (goal === undefined || goal === event.goal);
    calls.push(callOf(event, unclaimed.filter(isOwn)));
    unclaimed = unclaimed.filter((call) => !isOwn(call));
  }
  return [...calls, ...unclaimed].sort((a, b) => a.start - b.start);
}

export function timelineOf({ steps }: Trace): TimedStep[] {
  let elapsed = 0;
  return steps.map((step) => {
    const calls = callsOf(step);
    const work = step.events.filter(({ type }) => type !== "resume" && type !== "finish");
    const start = Math.min(work[0]?.time ?? step.events[0]!.time, calls[0]?.start ?? Infinity);
    const ms = Math.max((work.at(-1)?.time ?? start) - start, 0);
    elapsed += ms;
    return { step, start, ms, elapsed: elapsed - ms, calls };
  });
}

/** Where the time and the tokens went: agents, then models, then tools, the slowest of each first. */
export function totalsOf(timeline: readonly TimedStep[]): CallTotal[] {
  const totals = new Map<string, CallTotal>();
  for (const call of timeline.flatMap(({ calls }) => withInner(calls))) {
    const { kind, name } = call;
    const key = `${kind} ${name}`;
    const total = totals.get(key) ?? {
      kind,
      name,
      calls: 0,
      errors: 0,
      ms: 0,
      inputTokens: 0,
      outputTokens: 0,
    };
    totals.set(key, total);
    total.calls++;
    total.errors += errorOf(call) === undefined ? 0 : 1;
    total.ms += call.event.ms;
    total.inputTokens += usageOf(call)?.inputTokens ?? 0;
    total.outputTokens += usageOf(call)?.outputTokens ?? 0;
  }
  return [...totals.values()].sort((a, b) => a.kind.localeCompare(b.kind) || b.ms - a.ms);
}
