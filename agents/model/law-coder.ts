import type { Coder } from "../contracts.ts";
import { askWithin, cutOffAt, failed, unanswered } from "./asking.ts";
import type { ChatModel } from "./chat-model.ts";
import { lawPrompt, restrictionsOf } from "./law-prompt.ts";
import type { ModelSettings } from "./options.ts";
import { draftOf } from "./reply.ts";

const WORDS_SHOWN = 50;

/** The coder of Naik et al. 2024. Each sample is one law, written from the words alone, with no tools or repairs. */
export const lawCoder = (model: ChatModel, settings: ModelSettings): Coder => ({
  name: model.name,
  async code(situation, { goal, samples, appendOnly, feedback }) {
    if (feedback || goal.level === "revision") return [];
    const { task, hypothesis, seed } = situation;
    const marked = new Set(goal.words);
    const words = task
      .examples(hypothesis)
      .map(({ output, target }, i) => ({ form: output, target, marked: marked.has(i) }));
    const restrictions = restrictionsOf(task);
    const answer = await askWithin(model, situation, settings.examples ?? WORDS_SHOWN, (examples) => ({
      messages: [{ role: "user", content: lawPrompt(words, { ...settings, examples, seed, restrictions }) }],
      samples,
      goal: goal.id,
    }));
    const drafts = answer.replies.map(({ text, cutOff }) =>
      cutOff ? failed(cutOffAt(settings)) : draftOf(text, hypothesis.laws.length, appendOnly),
    );
    return [...drafts, ...unanswered(answer)];
  },
});
