import type { WordEvidence } from "../../evidence/evidence.ts";
import type { ExceptionKind } from "../../evidence/exceptions.ts";
import type { Cells } from "../document.ts";
import { derivationOf, faults, lawNumbers, loanRemark, protoformOf, reflexOf, written } from "../wording.ts";

const RESULTS: Record<ExceptionKind, string> = {
  affixed: "affixed",
  reduplicated: "reduplicated",
  "near-miss": "near miss",
  pattern: "recurring change",
  loan: "loan",
  analogy: "analogy",
  doubtful: "doubtful cognate",
  several: "several faults",
  "not-cognate": "not cognate?",
};

/** The columns of the table of every word. */
export const WORD_COLUMNS = {
  Line: (word) => word.line,
  Protoform: protoformOf,
  Reflex: reflexOf,
  Gloss: (word) => word.gloss,
  Layer: (word) => word.stratum,
  Laws: (word) => lawNumbers(word.laws),
  Derivation: (word) => (word.laws.length > 0 || word.adapted !== undefined ? derivationOf(word) : undefined),
  Result: ({ exception, aside }) =>
    exception ? RESULTS[exception.kind] : aside ? `derived, marked ${aside}` : "derived",
  Expected: (word) => word.exception && written(word.output),
  "At fault": faults,
  Remark: loanRemark,
} satisfies Cells<WordEvidence>;
