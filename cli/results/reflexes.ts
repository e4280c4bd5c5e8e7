import type { Evidence } from "../../src/evidence/evidence.ts";
import { summaryOf } from "../../src/reports/summary.ts";
import { asText } from "../../src/reports/formats/text.ts";

export const printResult = (result: Evidence): string => asText(summaryOf(result));
