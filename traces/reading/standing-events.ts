import type { TraceEvent } from "../events.ts";

/** The events without the work that a resumed run did again: those that an unbroken run would have left. */
export function standingEvents(events: readonly TraceEvent[]): TraceEvent[] {
  const standing: TraceEvent[] = [];
  /** Removes events from the end for as long as they are lost, but for the marks of starting and resuming. */
  const unwind = (lost: (event: TraceEvent) => boolean) => {
    const marks: TraceEvent[] = [];
    for (let last = standing.at(-1); last; last = standing.at(-1)) {
      if (last.type === "start" || last.type === "resume") marks.push(last);
      else if (last.type !== "finish" && !lost(last)) break;
      standing.pop();
    }
    for (const mark of marks.reverse()) standing.push(mark);
  };
  let resumed = false;
  for (const event of events) {
    if (event.type === "resume") {
      unwind(({ seq }) => seq > event.after);
      resumed = true;
    } else if (resumed && (event.type === "backtrack" || event.type === "select")) {
      // A step that Ctrl-C cut short is void, and is taken again from its beginning.
      unwind(({ step }) => step >= event.step);
      resumed = false;
    }
    standing.push(event);
  }
  return standing;
}
