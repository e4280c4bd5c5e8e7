import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type { TraceEvent } from "../../traces/events.ts";
import { buildTrace } from "../../traces/reading/build-trace.ts";
import { parseEvents } from "../../traces/reading/parse-events.ts";
import type { Trace, TraceStep } from "../../traces/reading/trace.ts";
import { namingFile, traceFile } from "./trace-file.ts";

/** File watchers miss changes on network disks, where a long run is likely to be. */
const POLL_MS = 200;

/** Yields the steps of a run as each is completed, from the first, until the run finishes. */
export async function* followTrace(
  run: string,
  { signal }: { signal?: AbortSignal } = {},
): AsyncGenerator<{ trace: Trace; steps: TraceStep[] }> {
  const path = await traceFile(run);
  let events: TraceEvent[] = [];
  let [offset, line, lastStep] = [0, 1, -1];
  for (; ; await sleep(POLL_MS, undefined, { signal })) {
    const added = await buffer(createReadStream(path, { start: offset }));
    // Half a line is read again next time: by then it is finished, or a resumed run has written over it.
    const whole = added.subarray(0, added.lastIndexOf("\n") + 1);
    if (whole.length === 0) continue;
    const text = new TextDecoder().decode(whole);
    events = events.concat(namingFile(path, () => parseEvents(text, line)).events);
    offset += whole.length;
    line += text.split("\n").length - 1;
    if (!events.some(({ type, step }) => step > 0 || type === "finish")) continue;

    const trace = namingFile(path, () => buildTrace(events, { name: run }));
    const complete = trace.stopReason ? trace.steps : trace.steps.slice(0, -1);
    const steps = complete.filter((step) => step.number > lastStep);
    lastStep = steps.at(-1)?.number ?? lastStep;
    yield { trace, steps };
    if (trace.stopReason) return;
  }
}
