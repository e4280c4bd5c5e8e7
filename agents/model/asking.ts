import type { Draft, Situation } from "../contracts.ts";
import type { Asking, ChatModel, Replies } from "./chat-model.ts";
import type { ModelSettings } from "./options.ts";

const FEWEST_WORDS = 4;

/** Asks with fewer and fewer words for as long as the model's context is too small. */
export async function askWithin(
  model: ChatModel,
  situation: Situation,
  mostWords: number,
  askingWith: (words: number) => Asking,
): Promise<Replies & { readonly asking: Asking }> {
  const words = Math.min(mostWords, situation.task.examples(situation.hypothesis).length);
  const asking = askingWith(words);
  const answer = await model.ask(situation, asking);
  if (answer.tooLong && words > FEWEST_WORDS)
    return askWithin(model, situation, Math.max(FEWEST_WORDS, words >> 1), askingWith);
  if (answer.tooLong) model.notify(situation, `has too small a context for the prompt: ${answer.error}`);
  return { ...answer, asking };
}

export const failed = (failure: string): Draft => ({ edits: [], failure });

export const unanswered = ({ error }: Replies): Draft[] => (error ? [failed(`no answer: ${error}`)] : []);

export const cutOffAt = ({ replyTokens }: ModelSettings) =>
  `the reply was cut off, at ${replyTokens} tokens or the context's end`;
