import { basename } from "node:path";
import type { Trace } from "../../traces/reading/trace.ts";
import type { Payload } from "../../traces/viewer/payload.ts";
import { pageHtml } from "../pages.ts";

/** The viewer as one page that needs nothing else. */
export function traceHtml({ name, events, cutOff }: Trace): Promise<string> {
  // Pages are passed on, and the folders above a run are no part of it.
  return pageHtml("viewer", "Verner trace", { name: basename(name), events, cutOff } satisfies Payload);
}
