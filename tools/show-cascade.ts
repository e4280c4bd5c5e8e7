import { z } from "zod";
import { type Block, paragraph, table } from "../src/reports/document.ts";
import { asText } from "../src/reports/formats/text.ts";
import { exceptionsSection } from "../src/reports/sections/exceptions.ts";
import { remarksOn } from "../src/reports/sections/laws.ts";
import { strataSection } from "../src/reports/sections/strata.ts";
import { count, etymology } from "../src/reports/wording.ts";
import { applyEdits } from "../src/search/hypothesis.ts";
import { derivedCount } from "../src/search/tree.ts";
import { defineTool, type ToolContext } from "./define-tool.ts";
import { heldOutEffect } from "./held-out.ts";
import { lawAt, reviewAt } from "./review.ts";
import { tenths } from "./trial.ts";

const LAWS_A_PAGE = 40;
const EXCEPTIONS_A_GROUP = 4;

/** How the cascade stands, in a line. */
export function standing(context: ToolContext): string {
  const { task, hypothesis } = context;
  const assessment = task.assess(hypothesis);
  const held = heldOutEffect(context)?.derived;
  return (
    `${count(hypothesis.laws.length, "law")}, ${tenths(assessment.cost)} bits. ` +
    `Derived: ${derivedCount(assessment)} of ${count(assessment.distances.length, "word")}` +
    (held ? `, and ${held.after} of ${held.of} held out.` : ".")
  );
}

function lawsFrom(first: number, context: ToolContext): Block[] {
  const { task, hypothesis } = context;
  const { laws, words } = reviewAt(context).evidence;
  const whole = task.assess(hypothesis);
  const page = laws.slice(first, first + LAWS_A_PAGE).map((law, nth) => {
    const without = applyEdits(hypothesis, [{ kind: "remove", at: first + nth }], "");
    const { cost, price = 0 } = task.assess(without, hypothesis);
    const costs = (whole.price ?? 0) - price;
    return { ...law, number: first + nth + 1, costs, saves: cost - whole.cost + costs };
  });
  const next = first + page.length;
  const notes = [
    ...page.flatMap((law) => remarksOn(law).map((remark) => `Law ${law.number} ${remark}`)),
    ...(next < laws.length
      ? [`${count(laws.length - next, "more law")}: ask with first = ${next + 1}.`]
      : []),
  ];
  return [
    ...table(page, {
      "#": ({ number }) => number,
      Law: ({ rule }) => rule,
      Mends: ({ mends }) => mends.length,
      Exceptions: ({ counterexamples }) => counterexamples.length || undefined,
      Support: ({ strength }) => strength,
      Saves: ({ saves }) => Math.round(saves),
      Costs: ({ costs }) => Math.round(costs) || undefined,
      Example: ({ example }) => (example === undefined ? undefined : etymology(words[example]!)),
    }),
    ...(notes.length > 0 ? [paragraph(notes.join("\n"))] : []),
  ];
}

export const cascadeText = (context: ToolContext, first = 0): string =>
  asText([
    paragraph(standing(context)),
    ...lawsFrom(first, context),
    ...(first === 0 ? [strataSection, exceptionsSection] : []).flatMap((section) =>
      section(reviewAt(context).evidence, EXCEPTIONS_A_GROUP),
    ),
  ]);

export const showCascadeTool = defineTool({
  name: "show_cascade",
  description:
    "Shows the laws in order, each with its support and the bits that it saves and costs, and then the chief " +
    "changes and words that are left unexplained.",
  schema: z.object({
    first: z.number().int().positive().optional().describe("In a long cascade, the law to begin with"),
  }),
  run: ({ first = 1 }, context) => cascadeText(context, first === 1 ? 0 : lawAt(first, context)),
});
