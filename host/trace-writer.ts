import { appendFileSync, closeSync, fdatasyncSync, ftruncateSync, openSync, readFileSync } from "node:fs";
import type { TraceEvent } from "../traces/events.ts";

const NEWLINE = 0x0a;

/** Appends numbered events to a trace. An event's number is its line, counted from 1. */
export class TraceWriter {
  /** How many events the trace held when it was opened. */
  readonly found: number = 0;
  private readonly file: number;
  private pending = "";

  constructor(path: string) {
    this.file = openSync(path, "a+");
    const written = readFileSync(this.file);
    for (let at = written.indexOf(NEWLINE); at >= 0; at = written.indexOf(NEWLINE, at + 1)) this.found++;
    // A killed run may have left half a line.
    ftruncateSync(this.file, written.lastIndexOf(NEWLINE) + 1);
  }

  add(event: TraceEvent) {
    this.pending += `${JSON.stringify(event)}\n`;
    // Followers see each step as the next begins. A model's reply has been paid for, so it is kept at once.
    if (event.type === "select" || event.type === "model_call") this.flush();
  }

  flush() {
    const lines = this.pending;
    this.pending = "";
    if (lines) appendFileSync(this.file, lines);
  }

  /** A checkpoint may only count on events that a power cut would leave. */
  sync() {
    this.flush();
    fdatasyncSync(this.file);
  }

  close() {
    closeSync(this.file);
  }
}
