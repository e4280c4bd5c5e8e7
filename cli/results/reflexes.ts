import type { Evidence } from "../../src/evidence/evidence.ts";
import { isAbridged, paragraph } from "../../src/reports/document.ts";
import { asText } from "../../src/reports/formats/text.ts";
import { summaryOf } from "../../src/reports/summary.ts";

export function printResult(result: Evidence & { run?: string }): string {
  const blocks = summaryOf(result);
  const more =
    isAbridged(blocks) && result.run
      ? [paragraph(`All of them, and the forced orders: verner check ${result.run} --all`)]
      : [];
  return asText([...blocks, ...more]);
}
