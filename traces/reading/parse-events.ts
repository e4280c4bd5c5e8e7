import { InputError } from "../../src/input-error.ts";
import { TRACE_FORMAT, type TraceEvent } from "../events.ts";
import { EventSchema } from "./event-schema.ts";

function eventOf(json: unknown, line: number): TraceEvent {
  const format = (json as { format?: unknown } | null)?.format;
  if (typeof format === "number" && format > TRACE_FORMAT)
    throw new InputError(`line ${line} has format ${format}, which needs a later version of Verner.`);
  const parsed = EventSchema.safeParse(json);
  if (parsed.success) return parsed.data;
  const { path, message } = parsed.error.issues[0]!;
  throw new InputError(`line ${line} is no event of a trace (${[...path, message].join(": ")}).`);
}

/** The events in the text of a trace. Half a line at the end is what a killed or running search leaves. */
export function parseEvents(text: string, firstLine = 1): { events: TraceEvent[]; cutOff: boolean } {
  const lines = text.split("\n");
  const events: TraceEvent[] = [];
  for (const [at, line] of lines.entries()) {
    if (line.trim() === "") continue;
    let json: unknown;
    try {
      json = JSON.parse(line);
    } catch {
      if (lines.slice(at + 1).every((rest) => rest.trim() === "") && line.startsWith("{"))
        return { events, cutOff: true };
      throw new InputError(`line ${firstLine + at} is not JSON, as every line of a trace is.`);
    }
    events.push(eventOf(json, firstLine + at));
  }
  return { events, cutOff: false };
}
