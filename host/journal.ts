import { type StepEvent, TRACE_FORMAT, type TraceEvent, type Usage } from "../traces/events.ts";

export const NO_USAGE: Usage = { inputTokens: 0, outputTokens: 0 };

/** Numbers a run's events and hands them on, keeping the totals that checkpoints and the result need. */
export class Journal {
  /** The step of the latest event. */
  step = 0;
  readonly notices = new Set<string>();
  private readonly totals = new Map<number, { seq: number; usage: Usage }>();

  constructor(
    private readonly listener: (event: TraceEvent) => void,
    private seq: number,
    public usage: Usage,
  ) {}

  readonly emit = (event: StepEvent): void => {
    if (event.type === "notice") {
      if (this.notices.has(event.message)) return;
      this.notices.add(event.message);
    }
    if (event.type === "model_call" && event.usage)
      this.usage = {
        inputTokens: this.usage.inputTokens + event.usage.inputTokens,
        outputTokens: this.usage.outputTokens + event.usage.outputTokens,
      };
    this.step = event.step;
    this.totals.set(event.step, { seq: ++this.seq, usage: this.usage });
    this.listener({ format: TRACE_FORMAT, seq: this.seq, time: Date.now(), ...event });
  };

  /** The totals at the end of a step, which leave out a later step that was cut short. */
  after(step: number) {
    return this.totals.get(step)!;
  }
}
