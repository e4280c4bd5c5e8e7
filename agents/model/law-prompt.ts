import { FEATURES } from "../../src/phonology/features.ts";
import type { Segment, Word } from "../../src/phonology/word.ts";
import type { Task } from "../../src/problems/task.ts";
import { parseRule } from "../../src/rules/parse.ts";
import { type PromptWord, type Selection, selectWords } from "./example-selection.ts";
import { promptFrom, restrictionsPart } from "./prompt-files.ts";

export interface LawPromptOptions extends Partial<Selection> {
  /** `full` is the paper's six parts. `short` is the words alone, for a model that is fine-tuned on it. */
  readonly prompt?: "full" | "short";
  /** What the task refuses, where its rule language is a narrow one. */
  readonly restrictions?: readonly string[];
}

/** What a task says in refusing these tells a model which laws it takes. */
const KINDS_OF_LAW = ["a > e / _ j", "V > e", "∅ > e"];

export const restrictionsOf = (task: Task): string[] =>
  KINDS_OF_LAW.flatMap((law) => task.refusal?.(parseRule(law)) ?? []);

/** A segment that could be mistaken for the prompt's own punctuation is quoted. */
const shown = (segment: Segment) => (/[\s\p{C}>|#@*"`()]/u.test(segment) ? JSON.stringify(segment) : segment);

const inSegments = (word: Word) => word.map(shown).join(" ");

export const inLetters = (word: Word) => word.map(shown).join("");

const shortLine = ({ form, target }: PromptWord) => `${inSegments(form)} > ${inSegments(target)}`;

const fullLine = ({ form, target }: PromptWord) =>
  `${inLetters(form)} > ${inLetters(target)} | # ${inSegments(form)} # > # ${inSegments(target)} #`;

/** The message that asks for one law. Training data is made with it too, so that the two cannot drift. */
export function lawPrompt(words: readonly PromptWord[], options: LawPromptOptions = {}): string {
  const { prompt = "full", restrictions = [], selectExamples = true, examples = 50, seed = 0 } = options;
  const chosen = selectWords(words, { selectExamples, examples, seed });
  if (prompt === "short") return promptFrom("law-short", { words: chosen.map(shortLine).join("\n") });
  return promptFrom("law", {
    words: chosen.map(fullLine).join("\n"),
    situation: restrictionsPart(restrictions),
    features: FEATURES.join(", "),
  });
}

/** BasicAction source as a model should answer with it. */
export const lawReply = (code: string): string => `\`\`\`js\n${code}\n\`\`\``;
