import type { WordEvidence } from "../../evidence/evidence.ts";
import type { ExceptionKind } from "../../evidence/exceptions.ts";
import type { Cells } from "../document.ts";
import { faults, lawNumbers, starred, written } from "../wording.ts";

const RESULTS: Record<ExceptionKind, string> = {
  "near-miss": "near miss",
  pattern: "pattern",
  several: "several faults",
  "not-cognate": "not cognate?",
};

/** The columns of the table of every word. */
export const WORD_COLUMNS = {
  Line: (word) => word.line,
  Protoform: (word) => starred(word.protoform),
  Reflex: (word) => written(word.reflex),
  Gloss: (word) => word.gloss,
  Laws: (word) => lawNumbers(word.laws),
  Result: ({ exception }) => (exception ? RESULTS[exception.kind] : "derived"),
  Expected: (word) => word.exception && written(word.output),
  "At fault": faults,
} satisfies Cells<WordEvidence>;
