import { settingsOf } from "../graphs/options.ts";
import type { RunResult } from "../graphs/result.ts";
import { executeRun } from "../host/run.ts";
import { holdsEvents, readRecord } from "../host/run-folder.ts";
import type { Agents, Controls, RunOptions } from "../host/run-options.ts";
import { withOptions } from "../host/run-record.ts";
import { readEvents } from "../host/traces/read-trace.ts";
import type { ModelCall } from "../traces/events.ts";

/** Budgets can be raised. Any other setting would make it another run, which is what `fork` is for. */
export type ResumeOptions = Agents & Controls & Pick<RunOptions, "steps" | "proposals" | "seconds" | "tools">;

/** Every call of a model that a run has made, those in work that a crash lost included. */
export async function modelCallsOf(run: string): Promise<ModelCall[]> {
  if (!holdsEvents(run)) return [];
  return (await readEvents(run)).events.filter((event) => event.type === "model_call");
}

/** Continues a stopped or killed run in its folder, to the result that it would have had unbroken. */
export async function resume(run: string, options: ResumeOptions = {}): Promise<RunResult> {
  const record = withOptions(readRecord(run), options);
  const { steps, proposals, seconds } = options;
  const settings = settingsOf({ steps, proposals, seconds }, record.settings);
  const calls = record.models ? await modelCallsOf(record.replay?.run ?? run) : [];
  return executeRun({ ...record, settings }, { ...options, out: run, resuming: true, calls });
}
