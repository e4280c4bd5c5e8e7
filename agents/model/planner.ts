import { z } from "zod";
import { digest } from "../../src/digest.ts";
import { lawNumbers } from "../../src/reports/wording.ts";
import { type Goal, WHOLE_LIST } from "../../src/search/goal.ts";
import type { Attempt } from "../../src/search/tree.ts";
import type { Loans, Plan, Planner, ReviewLog } from "../contracts.ts";
import { symbolicPlanner } from "../symbolic/planner.ts";
import { askWithin } from "./asking.ts";
import type { ChatModel } from "./chat-model.ts";
import type { ModelSettings } from "./options.ts";
import { promptFrom } from "./prompt-files.ts";
import { afterThinking, jsonOf, meansDone, plainText } from "./reply.ts";
import { EMPTY_LOG, reviewOf, WORDS_SHOWN } from "./review.ts";

export const MOST_GOALS = 6;
const LONGEST_HISTORY = 1500;

/** The detail of a review's one leaf. A coder answers all of its goals at once, since they share one history. */
export interface Brief {
  readonly goals: readonly Pick<Goal, "id" | "label" | "words">[];
  /** The id of the goal of the loans, if the review has named any. */
  readonly loansGoal?: string;
  readonly log: ReviewLog;
  /** Whether the coder may revise its groups. */
  readonly revises: boolean;
}

/** After a review that gained nothing, the next is itself the revision. If that gains nothing either, it is the last. */
function planFor(
  goals: readonly Omit<Goal, "level" | "promise">[],
  attempts: readonly Attempt[],
  log: ReviewLog,
  loans: readonly Loans[] = [],
): Plan {
  const layers = loans.map(({ words, reason }) => ({
    id: `loans ${digest(words.join())}`,
    label: `a layer of loans: ${reason}`,
    words,
  }));
  const unrefused = attempts.every(({ paid }) => paid);
  const groups = log.groups.map(({ summary }) => ({ summary }));
  const brief: Brief = {
    goals,
    loansGoal: layers[0]?.id,
    log: { groups, loans: [...log.loans, ...loans] },
    revises: unrefused,
  };
  const whole: Goal = {
    id: WHOLE_LIST,
    level: "list",
    label: "the whole history",
    words: [],
    promise: 1,
    detail: brief as never,
  };
  const parts = [...goals, ...layers].map(
    (goal): Goal => ({ ...goal, parent: whole.id, level: "revision", promise: 1 }),
  );
  return { goals: [whole, ...parts], agenda: [whole], more: unrefused, loans };
}

const NOTHING_TO_ADD: Plan = { goals: [], agenda: [] };

/** The symbolic plan without revisions, which a coder who sees only the words cannot make. */
export const differencesPlanner: Planner = {
  name: symbolicPlanner.name,
  async plan(...given) {
    const { goals, agenda } = await symbolicPlanner.plan(...given);
    return { goals, agenda: agenda.filter(({ level }) => level !== "revision") };
  },
};

/** Reviews without a model: the goals are the differences that promise most. */
export const symbolicReviewer: Planner = {
  name: symbolicPlanner.name,
  async plan(situation, attempts, log = EMPTY_LOG) {
    const { agenda } = await differencesPlanner.plan(situation, [], log);
    const goals = agenda.slice(0, MOST_GOALS).map(({ id, label, words }) => ({ id, label, words }));
    return goals.length > 0 ? planFor(goals, attempts, log) : NOTHING_TO_ADD;
  },
};

/** What a planner may answer, given so many laws and words. A part that makes no sense is left out, and the rest stands. */
export function planSchema(laws: number, words: number) {
  const listOf = <Item>(item: z.ZodType<Item>) =>
    z.array(z.unknown()).transform((items) => items.flatMap((each) => item.safeParse(each).data ?? []));
  const indexes = (most: number) =>
    listOf(z.coerce.number().int().min(1).max(most))
      .transform((numbers) => [...new Set(numbers)].map((number) => number - 1).sort((a, b) => a - b))
      .catch([]);
  const text = (longest: number) =>
    z
      .union([z.string(), z.array(z.string()).transform((lines) => lines.join("; "))])
      .transform((written) => plainText(written, longest))
      .catch("");
  const goal = z.preprocess(
    (item) => (typeof item === "string" ? { history: item } : item),
    z.object({
      name: text(60),
      patches: indexes(laws),
      history: text(LONGEST_HISTORY),
      words: indexes(words),
    }),
  );
  const layer = z.object({ words: indexes(words), reason: text(300) });
  return z.object({
    agenda: listOf(goal.refine(({ name, patches, history }) => name || history || patches.length > 0)),
    loans: listOf(layer.refine((loans) => loans.words.length > 0)).catch([]),
  });
}

type Review = z.output<ReturnType<typeof planSchema>>;

function goalOf({ name, patches, history, words }: Review["agenda"][number]) {
  const suspects = patches.length > 0 ? `(patches: ${lawNumbers(patches)})` : "";
  const label = [name && `${name}:`, history, suspects].filter(Boolean).join(" ");
  return { id: `review ${digest(label)}`, label, words };
}

/** Has a language model review the cascade and the words, and makes goals of what it says. */
export const modelPlanner = (model: ChatModel, settings: ModelSettings): Planner => ({
  name: model.name,
  async plan(situation, attempts, log = EMPTY_LOG) {
    const { task, hypothesis } = situation;
    const { replies } = await askWithin(model, situation, settings.examples ?? WORDS_SHOWN, (examples) => {
      const review = reviewOf(situation, { ...settings, examples, log });
      return {
        messages: [{ role: "user", content: promptFrom("plan", { review, most: MOST_GOALS }) }],
        samples: 1,
      };
    });
    // The coder is shown the same review, so it can do without goals.
    if (!replies[0]) return planFor([], attempts, log);
    const { text } = replies[0];
    const schema = planSchema(hypothesis.laws.length, task.examples(hypothesis).length);
    let review = schema.safeParse(meansDone(text) ? { agenda: [] } : jsonOf(text)).data;
    if (!review) {
      model.notify(situation, "gave a review that is not the JSON asked for. Its text stands as one goal.");
      review = schema.parse({ agenda: [afterThinking(text)] });
    }
    const loans = review.loans.slice(0, MOST_GOALS).map((layer) => ({ by: model.name, ...layer }));
    // Where no other coder has written a law, there was nothing to review.
    const isFirst = settings.alone && hypothesis.laws.length === 0 && attempts.length === 0;
    if (review.agenda.length + loans.length === 0 && !isFirst) return NOTHING_TO_ADD;
    return planFor(review.agenda.slice(0, MOST_GOALS).map(goalOf), attempts, log, loans);
  },
});
