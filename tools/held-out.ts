import { Derivations } from "../src/evidence/derivations.ts";
import { DEFAULT_READING } from "../src/formats/reading.ts";
import { type Hypothesis, rulesOf } from "../src/search/hypothesis.ts";
import { derivedCount } from "../src/search/tree.ts";
import type { ToolContext } from "./define-tool.ts";
import type { TrialReport } from "./trial.ts";

/** What another cascade does for the held-out words, if there are any. Only counts, so that they stay unseen. */
export function heldOutEffect(
  { task, hypothesis, heldOut = [] }: ToolContext,
  other: Hypothesis = hypothesis,
): Pick<TrialReport, "derived" | "mended" | "broken"> | undefined {
  if (heldOut.length === 0) return undefined;
  const distancesUnder = (each: Hypothesis) =>
    new Derivations(rulesOf(each), heldOut, task.reading ?? DEFAULT_READING, task.strataOf?.(each)).rows.map(
      (row) => row.distance,
    );
  const [before, after] = [distancesUnder(hypothesis), distancesUnder(other)];
  return {
    derived: {
      before: derivedCount({ distances: before }),
      after: derivedCount({ distances: after }),
      of: heldOut.length,
    },
    mended: after.filter((distance, row) => distance < before[row]!).length,
    broken: after.filter((distance, row) => distance > before[row]!).length,
  };
}
