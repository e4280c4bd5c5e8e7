import type { RunResult } from "../graphs/result.ts";
import { AGENTS, CONTROLS } from "../host/option-names.ts";
import type { RunResumeOptions } from "../host/resume-run.ts";
import { resumeRun } from "../host/resume-run.ts";
import { type RunRecord, readRecord } from "../host/run-folder.ts";
import { isOwnReport } from "../host/trust.ts";
import { InputError } from "../src/input-error.ts";
import { checkOptions } from "../src/option-check.ts";
import type { Ancestry } from "../src/problems/family/ancestry.ts";
import { oneLine } from "../src/reports/document.ts";
import type { BranchOptions } from "./reconstruct.ts";

export type ResumeOptions = RunResumeOptions & Pick<BranchOptions, "queue" | "onBranch" | "report" | "force">;

/**
 * The writer of the report that is named now, or else of the one that the run was begun with. That one may be out of
 * reach by now, which is no reason to leave the run unfinished.
 */
async function reportOf(run: string, { task, report }: RunRecord, options: ResumeOptions) {
  const { familyReportWriter } = await import("./review/family-files.ts");
  if (options.report !== undefined || report === undefined)
    return { write: familyReportWriter(options.report, options), notices: [] };
  const skipped = (reason: string) => ({
    write: undefined,
    notices: [oneLine(`The report was not written. ${reason} To write it: verner report ${run} --out FILE`)],
  });
  if (!isOwnReport(task, report)) return skipped(`You did not ask for ${report} on this machine.`);
  try {
    return { write: familyReportWriter(report, options), notices: [] };
  } catch (error) {
    if (error instanceof InputError) return skipped(error.message);
    throw error;
  }
}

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
    "report",
    "force",
  ]);
  const record = readRecord(run);
  if (record.task.kind !== "family") {
    if (options.report !== undefined)
      throw new InputError(`--report is for a reconstruction. For this run, use: verner report ${run}`);
    return resumeRun(run, options);
  }
  const { withBranchLaws } = await import("./reconstruct.ts");
  const { reconstructionReportOf } = await import("../src/reports/reconstruction-report.ts");
  const { write, notices } = await reportOf(run, record, options);
  const found = (await resumeRun(run, options)) as RunResult<Ancestry>;
  // The record now has the budgets, tools and models of these options.
  const result = await withBranchLaws(
    { ...found, notices: [...found.notices, ...notices] },
    readRecord(run),
    options,
  );
  write?.(reconstructionReportOf(result));
  return result;
}
