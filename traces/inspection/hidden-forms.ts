import { z } from "zod";
import type { Json } from "../../src/json.ts";
import type { FamilyTable } from "../../src/problems/family/table.ts";
import type { Paradigm } from "../../src/problems/paradigm/table.ts";
import { count, written } from "../../src/reports/wording.ts";
import type { Trace } from "../reading/trace.ts";
import { type Candidate, cascadeOf } from "./cascade.ts";
import { familyEntry } from "./family-forms.ts";

/** A paradigm's search knows columns by number. This gives `dative suffix` for `suffix 2`, in a key or a goal. */
export function withColumnNames({ task }: Trace, text: string): string {
  if (task.kind !== "paradigm") return text;
  const name = (number: string) =>
    (task.data as Partial<Paradigm> | null)?.columns?.[Number(number) - 1] ?? number;
  return text.replace(
    /(?<=(?:prefix|suffix)es of )columns? ([\d, ]*\d)|(prefix|suffix) (\d+)/g,
    (_, list, side, number) => (list ? list.split(", ").map(name).join(", ") : `${name(number)} ${side}`),
  );
}

const Layers = z.array(z.object({ words: z.array(z.number()), laws: z.array(z.unknown()) }));

export function hiddenFormText(value: Json): string {
  if (typeof value === "string") return written(value);
  const layers = Layers.safeParse(value).data?.map(
    ({ words, laws }) =>
      `a layer of ${count(words.length, "word")}${laws.length > 0 ? ` with ${count(laws.length, "law")} of its own` : ""}`,
  );
  return layers ? layers.join(", ") || "none" : JSON.stringify(value);
}

/** An entry of a hypothesis's lexicon, as a reader wants it. */
export function entryOf(trace: Trace, key: string, value: Json, before?: Json) {
  const { kind, data } = trace.task;
  const daughters = kind === "family" && (data as Partial<FamilyTable> | null)?.daughters;
  const entry = daughters && familyEntry(daughters, key, value, before);
  return entry || { name: withColumnNames(trace, key), form: hiddenFormText(value) };
}

/** The affixes or underlying sounds of a candidate, but for those that are empty. */
export const hiddenFormsOf = (trace: Trace, candidate: Candidate) =>
  Object.entries(cascadeOf(candidate).lexicon)
    .filter(([, value]) => value !== "")
    .map(([key, value]) => entryOf(trace, key, value));
