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

/** The time in which at least one of the calls was under way. Coders run side by side, so a sum would mislead. */
function busyTime(calls: readonly Call[]): number {
  let [busy, until] = [0, -Infinity];
  for (const { start, event } of calls.toSorted((a, b) => a.start - b.start)) {
    busy += Math.max(event.time - Math.max(start, until), 0);
    until = Math.max(until, event.time);
  }
  return busy;
}

/** Where the time and the tokens went: agents, then models, then tools, the slowest of each first. */
export function totalsOf(timeline: readonly TimedStep[]) {
  const groups = new Map<string, Call[]>();
  for (const call of timeline.flatMap(({ calls }) => withInner(calls))) {
    const key = `${call.kind} ${call.name}`;
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)!.push(call);
  }
  return [...groups.values()]
    .map((calls) => ({
      kind: calls[0]!.kind,
      name: calls[0]!.name,
      calls: calls.length,
      errors: calls.filter((call) => errorOf(call) !== undefined).length,
      ms: busyTime(calls),
      inputTokens: calls.reduce((sum, call) => sum + (usageOf(call)?.inputTokens ?? 0), 0),
      outputTokens: calls.reduce((sum, call) => sum + (usageOf(call)?.outputTokens ?? 0), 0),
    }))
    .sort((a, b) => a.kind.localeCompare(b.kind) || b.ms - a.ms);
}
