import type { RunResult } from "../../graphs/result.ts";
import type { ParadigmFindings } from "../../src/problems/paradigm/findings.ts";
import { asText } from "../../src/reports/formats/text.ts";
import { paradigmSummary } from "../../src/reports/paradigm-report.ts";

export const printResult = (result: RunResult<ParadigmFindings>): string =>
  asText(paradigmSummary(result, result.rules));
