import { z } from "zod";
import { runSearch } from "../../host/run.ts";
import type { Evidence } from "../../src/evidence/evidence.ts";
import { reflexesSpec } from "../../src/problems/reflexes/task.ts";
import { count, listed } from "../../src/reports/wording.ts";
import { lawPrinter } from "../../src/rules/print.ts";
import { parseRuleFile } from "../../src/rules/rule-file.ts";
import { lawAt } from "../../tools/review.ts";
import { cascadeText, standing } from "../../tools/show-cascade.ts";
import { sessionTool } from "./session.ts";

/** Many clients give up on a call after a minute. */
export const seconds = z
  .number()
  .positive()
  .max(3600)
  .default(40)
  .describe("The best so far is taken after this time");

export const searchTool = sessionTool({
  name: "search",
  description:
    "Searches for laws, beginning with the cascade at hand, and takes the best cascade in its place. It adds, " +
    "refits, moves and drops laws, so it also fits a rough law of yours to the words. undo takes it back.",
  schema: z.strictObject({
    seconds,
    steps: z.number().int().positive().optional().describe("A budget that always gives the same result"),
    keep: z
      .union([z.array(z.number().int().positive()), z.literal("all")])
      .default([])
      .describe("The numbers of laws that must stay as they are, even if they do not pay"),
    seed: z.number().int().optional(),
  }),
  async run({ keep, ...budget }, { session, signal, progress }) {
    const { words, rules: earlier, strata, agreement: known } = session.state;
    const fixed = keep === "all" ? [...earlier.keys()] : keep.map((number) => lawAt(number, session.context));
    // A law that stays is known again by its author, and is kept as it was written.
    const laws = earlier.map((rule, at) => ({ rule, author: `law ${at + 1}`, fixed: fixed.includes(at) }));
    const result = await runSearch<Evidence>(
      reflexesSpec({ ...words.list, pairs: words.seen, laws, strata }),
      {
        ...budget,
        signal,
        onBest: ({ rules, accuracy }) =>
          progress(
            `${count(rules.length, "law")}, ${Math.round(accuracy * words.seen.length)} words derived`,
          ),
      },
    );
    signal.throwIfAborted();
    const agreement = new Map(known);
    const file = parseRuleFile(result.ruleFile);
    const rules = file.rules.map((rule, at) => {
      const stayed = laws.find(({ author }) => author === result.authors[at]);
      const { chains } = result.laws[at]!;
      if (!stayed && chains) agreement.set(rule, chains);
      return stayed?.rule ?? rule;
    });
    const before = standing(session.context);
    session.change("search", { words, rules, strata: file.strata ?? [], agreement });
    const print = lawPrinter(words.list.reading);
    const printed = new Set(rules.map(print));
    const gone = earlier.map(print).filter((law) => !printed.has(law));
    const isCutShort = result.stopReason === "time-limit" || result.stopReason === "step-limit";
    return [
      isCutShort
        ? `The budget ran out after ${count(result.steps, "step")}. Another search goes on from here.`
        : `The search ended after ${count(result.steps, "step")}.`,
      `Before it: ${before}`,
      ...(gone.length > 0
        ? [
            `Refitted or dropped: ${listed(
              gone.map((law) => `“${law}”`),
              8,
            )}.`,
          ]
        : []),
      `Now: ${cascadeText(session.context)}`,
    ].join("\n");
  },
});
