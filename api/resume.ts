import type { RunResult } from "../graphs/result.ts";
import { AGENTS, CONTROLS } from "../host/option-names.ts";
import type { ResumeOptions } from "../host/resume-run.ts";
import { resumeRun } from "../host/resume-run.ts";
import { checkOptions } from "../src/option-check.ts";

export type { ResumeOptions };

/** Continues a stopped or killed run in its folder, to the result that it would have had unbroken. */
export async function resume(run: string, options: ResumeOptions = {}): Promise<RunResult> {
  checkOptions(options, [...AGENTS, ...CONTROLS, "steps", "proposals", "seconds", "tools", "models"]);
  return resumeRun(run, options);
}
