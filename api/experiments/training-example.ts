import type { PromptWord } from "../../agents/model/example-selection.ts";
import { type LawPromptOptions, lawPrompt, lawReply } from "../../agents/model/law-prompt.ts";
import { spaced } from "../../src/phonology/word.ts";
import { basicActionSource } from "../../src/rules/basic-action.ts";
import { compileCascade } from "../../src/rules/cascade.ts";
import { printRule } from "../../src/rules/print.ts";
import type { Rule } from "../../src/rules/rule.ts";
import { rulesOfPrograms } from "../../tools/sandbox/programs.ts";

/** A line of the chat JSONL that fine-tuning tools read. Some refuse any further field. */
export interface TrainingExample {
  readonly messages: readonly { readonly role: "user" | "assistant"; readonly content: string }[];
}

/** A model should be asked as it was taught, so these are the options of a model's coder too. */
export type PromptOptions = Pick<LawPromptOptions, "prompt" | "selectExamples" | "examples" | "seed">;

/** A law's code, once the sandbox has shown that it takes each form to its target. */
export async function provenCode(law: Rule, words: readonly PromptWord[]): Promise<string> {
  const code = basicActionSource(law);
  const segmentsOf = (part: "form" | "target") => [...new Set(words.flatMap((word) => word[part]))];
  const alphabet = () => ({ segments: segmentsOf("form"), wanted: segmentsOf("target") });
  const answer = (await rulesOfPrograms([{ code, alphabet }]))[0]!;
  if ("error" in answer) throw new Error(`The code of ${printRule(law)} fails: ${answer.error}`);
  const { apply } = compileCascade([answer.rule]);
  const missed = words.find(({ form, target }) => spaced(apply(form)) !== spaced(target));
  if (missed) throw new Error(`The code of ${printRule(law)} fails on ${spaced(missed.form)}.`);
  return code;
}

export function trainingExample(
  words: readonly PromptWord[],
  code: string,
  { prompt, selectExamples, examples, seed }: PromptOptions,
): TrainingExample {
  return {
    messages: [
      { role: "user", content: lawPrompt(words, { prompt, selectExamples, examples, seed }) },
      { role: "assistant", content: lawReply(code) },
    ],
  };
}
