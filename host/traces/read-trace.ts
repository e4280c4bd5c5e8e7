import { readFile } from "node:fs/promises";
import { buildTrace } from "../../traces/reading/build-trace.ts";
import { parseEvents } from "../../traces/reading/parse-events.ts";
import type { Trace } from "../../traces/reading/trace.ts";
import { namingFile, traceFile } from "./trace-file.ts";

/** Every event in a run's trace, with the work that a crash lost. `run` is a folder or the trace's own file. */
export async function readEvents(run: string) {
  const path = await traceFile(run);
  const text = new TextDecoder().decode(await readFile(path));
  return { path, ...namingFile(path, () => parseEvents(text)) };
}

/** Reads the search of a run, finished or not. */
export async function readTrace(run: string): Promise<Trace> {
  const { path, events, cutOff } = await readEvents(run);
  return namingFile(path, () => buildTrace(events, { name: run, cutOff }));
}
