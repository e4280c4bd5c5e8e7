import type { PriorResult } from "../../api/prior/learn-prior.ts";
import { printShape } from "../../src/prior/prior.ts";
import { heading, paragraph, section, table } from "../../src/reports/document.ts";
import { asText } from "../../src/reports/formats/text.ts";
import { count } from "../../src/reports/wording.ts";

export function priorReport({ prior, bits }: PriorResult): string {
  const figures = {
    Runs: ({ runs }: { runs: number }) => runs,
    Bits: (item: { bits: number }) => item.bits.toFixed(1),
  };
  const corpus = `${count(prior.laws, "law")} of ${count(prior.runs, "run")}`;
  return asText([
    ...section(heading("Fragments"), table(prior.fragments, { ...figures, Fragment: printShape })),
    ...section(heading("Classes"), table(prior.classes, { ...figures, Class: ({ matrix }) => matrix })),
    paragraph(
      prior.fragments.length + prior.classes.length > 0
        ? `The ${corpus} take ${bits.with} bits with this prior, and ${bits.without} without.`
        : `Nothing in the ${corpus} recurs often enough to pay, so this prior changes no price.`,
    ),
  ]);
}
