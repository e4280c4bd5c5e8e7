import type { RunResult } from "../graphs/result.ts";
import { AGENTS, CONTROLS } from "../host/option-names.ts";
import type { RunResumeOptions } from "../host/resume-run.ts";
import { resumeRun } from "../host/resume-run.ts";
import { readRecord } from "../host/run-folder.ts";
import { checkOptions } from "../src/option-check.ts";
import type { Ancestry } from "../src/problems/family/ancestry.ts";
import type { BranchOptions } from "./reconstruct.ts";

export type ResumeOptions = RunResumeOptions & Pick<BranchOptions, "queue" | "onBranch">;

/** Continues a stopped or killed run in its folder, to the result that it would have had unbroken. */
export async function resume(run: string, options: ResumeOptions = {}): Promise<RunResult> {
  checkOptions(options, [
    ...AGENTS,
    ...CONTROLS,
    "steps",
    "proposals",
    "seconds",
    "tools",
    "models",
    "queue",
    "onBranch",
  ]);
  const result = await resumeRun(run, options);
  if (result.kind !== "family") return result;
  const { withBranchLaws } = await import("./reconstruct.ts");
  return withBranchLaws(result as RunResult<Ancestry>, readRecord(run), options);
}
