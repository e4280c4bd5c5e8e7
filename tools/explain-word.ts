import { z } from "zod";
import { Derivations } from "../src/evidence/derivations.ts";
import { explanationOf } from "../src/evidence/explanation.ts";
import { readForm } from "../src/formats/reading.ts";
import { rowsFor } from "../src/formats/row-lookup.ts";
import { InputError } from "../src/input-error.ts";
import { paragraph } from "../src/reports/document.ts";
import { asText } from "../src/reports/formats/text.ts";
import { derivationSection } from "../src/reports/sections/derivation.ts";
import { andMore } from "../src/reports/wording.ts";
import { defineTool } from "./define-tool.ts";
import { derivationsAt, lawAt } from "./review.ts";

const MOST_ROWS = 4;

export const explainWordTool = defineTool({
  name: "explain_word",
  description: "Derives one word law by law, and compares the outcome with its reflex.",
  schema: z.object({
    word: z.string().max(400).describe("A protoform, reflex or gloss of the list, or any other protoform"),
    law: z.number().int().positive().optional().describe("Also says why this law leaves the word alone"),
  }),
  run({ word, law }, context) {
    const list = derivationsAt(context);
    const asked = law && lawAt(law, context);
    const found = rowsFor(word, list);
    const given = { protoform: readForm(word, list.reading), reflex: [] };
    if (found.length === 0 && given.protoform.length === 0) throw new InputError(`“${word}” is not a form.`);
    const attested = found.length > 0;
    const derivations = attested ? list : new Derivations(list.rules, [given], list.reading);
    const rows = derivations.rows.filter(({ pair }) => !attested || found.includes(pair));
    const rules = list.rules.map((rule) => list.print(rule));
    return asText([
      ...(attested
        ? []
        : [paragraph(`${word} is not among the words, so it is derived as a new protoform.`)]),
      ...rows
        .slice(0, MOST_ROWS)
        .flatMap((row) => derivationSection(explanationOf(derivations, row, attested), rules, asked)),
      ...andMore(found.length - MOST_ROWS).map(paragraph),
    ]);
  },
});
