import type { Bits, PricedLaws, PriorResult } from "../../api/prior/learn-prior.ts";
import { groupBy } from "../../src/grouping.ts";
import { heading, paragraph, section, table } from "../../src/reports/document.ts";
import { asText } from "../../src/reports/formats/text.ts";
import { count } from "../../src/reports/wording.ts";

const MOST_LAWS = 12;

const meanOf = (laws: readonly Bits[], arm: keyof Bits) =>
  laws.reduce((sum, law) => sum + law[arm], 0) / laws.length;

/** Those that gain the most in all, first. */
const cheapened = ({ laws }: PricedLaws) =>
  [...groupBy(laws, ({ rule }) => rule)]
    .map(([rule, uses]) => ({ rule, uses, saved: meanOf(uses, "without") - meanOf(uses, "with") }))
    .filter(({ saved }) => saved >= 0.1)
    .sort((a, b) => b.saved * b.uses.length - a.saved * a.uses.length);

export function priorReport(result: PriorResult): string {
  const { prior, test } = result;
  const weights = Object.values(prior.weights).flatMap(Object.values).flatMap(Object.keys).length;
  const changes = prior.fittedTo?.changes;
  const cost = ({ laws, sources }: PricedLaws, which: string) =>
    paragraph(
      `Bits per law in the ${count(sources.length, "cascade")} ${which} (${count(laws.length, "law")}): ` +
        `${meanOf(laws, "with").toFixed(1)} with this prior, ${meanOf(laws, "without").toFixed(1)} with ` +
        `${prior.alone ? "a flat one" : "Verner's own"}.`,
    );
  return asText([
    ...section(
      heading("Laws that became cheaper"),
      table(
        cheapened(result),
        {
          Met: ({ uses }) => uses.length,
          "Bits before": ({ uses }) => meanOf(uses, "without").toFixed(1),
          After: ({ uses }) => meanOf(uses, "with").toFixed(1),
          Law: ({ rule }) => rule,
        },
        MOST_LAWS,
      ),
    ),
    paragraph(
      weights === 0
        ? "Nothing recurs often enough to move a weight, so this prior has none."
        : `The prior has ${count(weights, "weight")}${changes ? `, and takes in ${count(changes, "reported change")}` : ""}.`,
    ),
    ...(result.laws.length > 0 ? [cost(result, "fitted")] : []),
    ...(test ? [cost(test, "held out")] : []),
  ]);
}
