import type { Agents, Controls } from "../graphs/options.ts";
import { settingsOf } from "../graphs/options.ts";
import type { RunResult } from "../graphs/result.ts";
import type { ModelCall } from "../traces/events.ts";
import { executeRun } from "./run.ts";
import { holdsEvents } from "./run-folder.ts";
import type { RunOptions } from "./run-options.ts";
import { refusing, reopenedRecord } from "./run-record.ts";
import { readEvents } from "./traces/read-trace.ts";

/** Budgets can be raised. Any other setting would make it another run, which is what `fork` is for. */
export type RunResumeOptions = Agents &
  Controls &
  Pick<RunOptions, "steps" | "proposals" | "seconds" | "tools" | "models">;

/** Every call of a model that a run has made, those in work that a crash lost included. */
export async function modelCallsOf(run: string): Promise<ModelCall[]> {
  if (!holdsEvents(run)) return [];
  return (await readEvents(run)).events.filter((event) => event.type === "model_call");
}

export async function resumeRun(run: string, options: RunResumeOptions): Promise<RunResult> {
  const record = reopenedRecord(run, options);
  const { steps, proposals, seconds } = options;
  const settings = settingsOf({ steps, proposals, seconds }, record.settings);
  const calls = record.models ? await modelCallsOf(record.replay?.run ?? run) : [];
  // A replay of a family has none of its branches. To search them is to go on live, as any other run does.
  const replay = record.task.kind === "family" ? undefined : record.replay;
  return executeRun({ ...record, settings, replay }, { ...options, out: run, resuming: true, calls }).catch(
    refusing("resume", run),
  );
}
