import { z } from "zod";
import type { Goal } from "../../src/search/goal.ts";
import { rulesOf } from "../../src/search/hypothesis.ts";
import { evidenceOf } from "../../src/search/tree.ts";
import type { Planner, Situation } from "../contracts.ts";
import { symbolicPlanner } from "../symbolic/planner.ts";
import type { ChatModel } from "./chat-model.ts";
import { numbered, shortLine } from "./law-prompt.ts";
import { goalOf, type PlanItem, planSchema } from "./plan-edits.ts";
import { promptFrom } from "./prompt-files.ts";
import { jsonOf } from "./reply.ts";
import type { Message } from "./request.ts";

const GOALS_SHOWN = 16;
const WORDS_SHOWN = 6;

/** The symbolic plan, with revisions last. They cost a model as much as any goal, and seldom mend a word. */
export const differencesFirst: Planner = {
  name: symbolicPlanner.name,
  async plan(situation, attempts) {
    const { goals, agenda } = await symbolicPlanner.plan(situation, attempts);
    const rank = (goal: Goal) => Number(goal.level === "revision");
    return { goals, agenda: agenda.toSorted((a, b) => rank(a) - rank(b)) };
  },
};

function planPrompt({ task, hypothesis }: Situation, open: readonly Goal[]): string {
  const examples = task.examples(hypothesis);
  const line = (i: number) =>
    `   ${i + 1}: ${shortLine({ form: examples[i]!.output, target: examples[i]!.target })}`;
  const goals = open.map(({ label, words }, i) =>
    [
      `${i + 1}. ${JSON.stringify(label)} (words: ${words.length})`,
      ...words.slice(0, WORDS_SHOWN).map(line),
    ].join("\n"),
  );
  return promptFrom("plan", { laws: numbered(rulesOf(hypothesis)) || "None.", goals: goals.join("\n") });
}

/** A plan that fails its check is sent back once, with the reason. */
async function itemsFrom(model: ChatModel, situation: Situation, open: readonly Goal[]): Promise<PlanItem[]> {
  let messages: Message[] = [{ role: "user", content: planPrompt(situation, open) }];
  for (let attempt = 0; attempt < 2; attempt++) {
    const { replies, tooLong } = await model.ask(situation, { messages, samples: 1 });
    if (tooLong && open.length > 1) return itemsFrom(model, situation, open.slice(0, open.length >> 1));
    if (!replies[0]) return [];
    const { data, error } = planSchema(open.length).safeParse(jsonOf(replies[0].text));
    if (data) return data.agenda;
    messages = [
      ...messages,
      { role: "assistant", content: replies[0].text || "…" },
      { role: "user", content: promptFrom("plan-repair", { reason: z.prettifyError(error).slice(0, 600) }) },
    ];
  }
  model.notify(
    situation,
    "gave a plan that could not be used. Such steps keep the symbolic planner's order.",
  );
  return [];
}

/** Has a language model order, split, merge and add to the goals that the alignments show. */
export const modelPlanner = (model: ChatModel): Planner => ({
  name: model.name,
  async plan(situation, attempts) {
    const found = await differencesFirst.plan(situation, attempts);
    const open = found.agenda.slice(0, GOALS_SHOWN);
    if (open.length === 0) return found;
    const tried = (goal: Goal) =>
      attempts.some((attempt) => attempt.goal === goal.id && attempt.evidence === evidenceOf(goal));
    const chosen = (await itemsFrom(model, situation, open))
      .flatMap((item) => goalOf(item, open, situation) ?? [])
      .filter((goal) => !tried(goal));
    const distinct = (goals: Goal[]) => [...new Map(goals.map((goal) => [goal.id, goal])).values()];
    return { goals: distinct([...found.goals, ...chosen]), agenda: distinct([...chosen, ...found.agenda]) };
  },
});
