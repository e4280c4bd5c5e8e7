import { type StepEvent, TRACE_FORMAT, type TraceEvent, type Usage } from "../traces/events.ts";

export const NO_USAGE: Usage = { inputTokens: 0, outputTokens: 0 };

/** What a run's events add up to. */
export interface Totals {
  /** The number of the last event. */
  readonly seq: number;
  readonly usage: Usage;
  readonly notices: readonly string[];
  /** Those of the notices that tell of a model or a tool that failed. */
  readonly failures?: readonly string[];
}

/** Numbers a run's events and hands them on. A notice is given once. */
export class EventLog {
  constructor(
    public totals: Totals,
    private readonly listener?: (event: TraceEvent) => void,
  ) {}

  readonly emit = (event: StepEvent): void => {
    let { seq, usage, notices, failures } = this.totals;
    if (event.type === "notice") {
      if (notices.includes(event.message)) return;
      notices = [...notices, event.message];
      if (event.failure) failures = [...(failures ?? []), event.message];
    }
    if (event.type === "model_call" && event.usage)
      usage = {
        inputTokens: usage.inputTokens + event.usage.inputTokens,
        outputTokens: usage.outputTokens + event.usage.outputTokens,
      };
    this.totals = { seq: ++seq, usage, notices, failures };
    this.listener?.({ format: TRACE_FORMAT, seq, time: Date.now(), ...event });
  };
}
