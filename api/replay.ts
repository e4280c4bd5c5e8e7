import { resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { RunResult } from "../graphs/result.ts";
import { AGENTS, CONTROLS } from "../host/option-names.ts";
import { modelCallsOf } from "../host/resume-run.ts";
import { executeRun } from "../host/run.ts";
import type { Agents, Controls, RunOptions } from "../host/run-options.ts";
import { refusing, reopenedRecord } from "../host/run-record.ts";
import { readTrace } from "../host/traces/read-trace.ts";
import { checkOptions } from "../src/option-check.ts";
import type { TraceEvent } from "../traces/events.ts";
import type { Trace } from "../traces/reading/trace.ts";

export type ReplayOptions = Agents & Controls & Pick<RunOptions, "out" | "tools">;

export interface Reproduction {
  /** Whether the replay grew the same search tree, node for node. */
  readonly identical: boolean;
  /** If not, the first step in which the two differ. */
  readonly partsAtStep?: number;
}

/** Where the original was stopped from outside, which no setting would do again. */
function stopOf({ events, stopReason }: Trace) {
  const { step } = events.at(-1)!;
  // A killed run's last step may be incomplete.
  if (!stopReason) return { step: Math.max(step - 1, 0), reason: "interrupted" as const };
  return stopReason === "interrupted" || stopReason === "time-limit"
    ? { step, reason: stopReason }
    : undefined;
}

const nodesAmong = (events: readonly TraceEvent[], lastStep = Number.POSITIVE_INFINITY) =>
  events.flatMap((event) => {
    if (event.type !== "node" || event.step > lastStep) return [];
    const { step, parent, author, edits } = event;
    return { step, parent, author, edits: JSON.stringify(edits) };
  });

/** Does a run again with its models' stored replies, so that no server is needed, and compares the two. */
export async function replay(run: string, options: ReplayOptions = {}): Promise<RunResult<Reproduction>> {
  checkOptions(options, [...AGENTS, ...CONTROLS, "out", "tools"]);
  const record = reopenedRecord(run, options);
  const trace = await readTrace(run);
  const stop = stopOf(trace);
  const calls = record.models ? await modelCallsOf(run) : [];
  const events: TraceEvent[] = [];
  const onEvent = (event: TraceEvent) => {
    if (event.type === "node") events.push(event);
    options.onEvent?.(event);
  };
  const result = await executeRun(
    { ...record, report: undefined, replay: { run: resolve(run), stop } },
    { ...options, calls, onEvent },
  ).catch(refusing("replay", run));

  const [then, now] = [nodesAmong(trace.events, stop?.step), nodesAmong(events)];
  const at = (then.length > now.length ? then : now).findIndex((_, i) => !isDeepStrictEqual(then[i], now[i]));
  if (at < 0) return { ...result, identical: true };
  const steps = [then[at], now[at]].flatMap((node) => node?.step ?? []);
  return { ...result, identical: false, partsAtStep: Math.min(...steps) };
}
