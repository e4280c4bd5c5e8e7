import { paragraph, subheading, table } from "../../src/reports/document.ts";
import { asText } from "../../src/reports/formats/text.ts";
import { duration } from "../../traces/inspection/calls.ts";
import type { CallsReport } from "../../traces/reports/calls-report.ts";

export function callsText({ calls, totals }: CallsReport): string {
  return asText([
    subheading("Calls"),
    ...(calls.length === 0 ? [paragraph("No call passes the filter.")] : []),
    ...table(calls, {
      step: ({ step }) => step,
      at: ({ at }) => duration(at),
      call: ({ kind, name }) => (kind === "agent" ? name : `  ${kind} ${name}`),
      took: ({ ms }) => duration(ms),
      "tokens in": (call) => ("usage" in call ? call.usage?.inputTokens : undefined),
      out: (call) => ("usage" in call ? call.usage?.outputTokens : undefined),
      goal: ({ goal }) => goal,
      error: (call) => ("error" in call ? call.error : undefined),
    }),
    subheading("Totals"),
    ...table(totals, {
      "": ({ kind, name }) => `${kind} ${name}`,
      calls: (total) => total.calls,
      time: ({ ms }) => duration(ms),
      errors: ({ errors }) => errors || undefined,
      "tokens in": ({ inputTokens }) => inputTokens || undefined,
      out: ({ outputTokens }) => outputTokens || undefined,
    }),
  ]);
}
