import { type OutputOptions, outputFile } from "../../host/output-file.ts";
import { followTrace } from "../../host/traces/follow-trace.ts";
import { traceOtlp } from "../../host/traces/otlp.ts";
import { readTrace } from "../../host/traces/read-trace.ts";
import { traceHtml } from "../../host/traces/viewer-html.ts";
import { InputError } from "../../src/input-error.ts";
import { oneLine } from "../../src/reports/document.ts";
import { agentsOf } from "../../traces/inspection/filter.ts";
import { summaryOf } from "../../traces/inspection/summary.ts";
import { callsReport } from "../../traces/reports/calls-report.ts";
import { nodeReport } from "../../traces/reports/node-report.ts";
import { type SearchReportOptions, searchReport, stepReports } from "../../traces/reports/search-report.ts";
import { printNotices } from "../input-options.ts";
import { callsText } from "./calls-text.ts";
import { nodeText } from "./node-text.ts";
import { searchText, stepText, summaryText } from "./search-text.ts";

interface TraceFlags extends SearchReportOptions, OutputOptions {
  readonly html?: string;
  readonly otlp?: string;
  readonly node?: string;
  readonly calls?: boolean;
  readonly follow?: boolean;
  readonly json?: boolean;
}

export async function show(run: string, flags: TraceFlags) {
  const print = <Report>(report: Report, asText: (report: Report) => string) =>
    console.log(flags.json ? JSON.stringify(report) : asText(report));

  if (flags.follow) {
    for await (const { trace, steps } of followTrace(run)) {
      for (const step of await stepReports(trace, steps, flags)) print(step, stepText);
      if (trace.stopReason) print(summaryOf(trace), (summary) => `\n${summaryText(summary)}`);
    }
    return;
  }

  const trace = await readTrace(run);
  printNotices(summaryOf(trace).notices.map((notice) => oneLine(notice)));
  if (flags.html || flags.otlp) {
    if (flags.html === flags.otlp) throw new InputError("--html and --otlp need a file each.");
    const writePage = flags.html ? outputFile(flags.html, "trace page", flags) : undefined;
    const writeSpans = flags.otlp ? outputFile(flags.otlp, "trace in OTLP", flags) : undefined;
    writePage?.(await traceHtml(trace));
    writeSpans?.(JSON.stringify(traceOtlp(trace)));
    return console.error(`Wrote ${[flags.html, flags.otlp].filter(Boolean).join(" and ")}`);
  }
  const agents = agentsOf(trace);
  if (flags.agent && !agents.includes(flags.agent))
    throw new InputError(
      oneLine(`No agent of ${run} is called ${flags.agent}. It has: ${agents.join(", ")}.`),
    );
  if (flags.node !== undefined) print(await nodeReport(trace, flags.node, flags), nodeText);
  else if (flags.calls) print(callsReport(trace, flags), callsText);
  else print(await searchReport(trace, flags), searchText);
}
