import type { Pair } from "../../formats/pair.ts";
import { readForm } from "../../formats/reading.ts";
import type { ParadigmFindings } from "./findings.ts";
import type { Paradigm } from "./table.ts";

/** Each attested cell beside its underlying form, so that rules can be weighed as sound laws are. */
export const cellPairs = ({ columns, rows, reading }: Paradigm, { derivations }: ParadigmFindings): Pair[] =>
  derivations.map(({ row, column, underlying }) => ({
    protoform: readForm(underlying, { ...reading, segmented: true, graphemes: [] }),
    reflex: rows[row]!.forms[column]!,
    gloss: [rows[row]!.gloss, columns[column]].filter(Boolean).join(", "),
    line: rows[row]!.line,
  }));
