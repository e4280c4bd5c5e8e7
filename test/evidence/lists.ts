import { fullEvidenceFor } from "../../src/evidence/full-evidence.ts";
import type { Pair } from "../../src/formats/pair.ts";
import { DEFAULT_READING } from "../../src/formats/reading.ts";
import { segment } from "../../src/phonology/segmentation.ts";
import { parseRule } from "../../src/rules/parse.ts";

/** `"kutu ʔuku, mata maka"` */
export const pairsOf = (list: string): Pair[] =>
  list.split(/,\s*/).map((row) => {
    const [protoform, reflex] = row.split(" ").map((form) => segment(form));
    return { protoform: protoform!, reflex: reflex! };
  });

/** `"k > ʔ; t > k"` */
export const rulesOf = (cascade: string) => cascade.split("; ").map((law) => parseRule(law));

export const weigh = (cascade: string, list: string | Pair[], earlier?: string) =>
  fullEvidenceFor(rulesOf(cascade), typeof list === "string" ? pairsOf(list) : list, DEFAULT_READING, {
    earlier: earlier === undefined ? undefined : rulesOf(earlier),
  });
