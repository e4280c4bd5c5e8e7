import { join } from "node:path";
import type { RunResult } from "../../graphs/result.ts";
import type { Ancestry } from "../../src/problems/family/ancestry.ts";
import type { Reconstruction } from "../../src/problems/family/reconstruction.ts";
import { paragraph } from "../../src/reports/document.ts";
import { asText } from "../../src/reports/formats/text.ts";
import { reconstructionSummary } from "../../src/reports/reconstruction-report.ts";

const LINES = 20;

export function printResult(result: RunResult<Ancestry | Reconstruction>): string {
  const { run } = result;
  const next =
    "branches" in result
      ? `All the protoforms are in ${join(run!, "wordlist.tsv")}, and each daughter's laws under ${join(run!, "daughters")}.`
      : `For the laws on each branch: verner resume ${run}`;
  return asText([...reconstructionSummary(result, LINES), paragraph(next)]);
}
