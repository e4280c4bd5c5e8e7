import { FEATURES } from "../../src/phonology/features.ts";
import { type Segment, spaced, type Word } from "../../src/phonology/word.ts";
import { printRule } from "../../src/rules/print.ts";
import type { Rule } from "../../src/rules/rule.ts";
import { type PromptWord, type Selection, selectWords } from "./example-selection.ts";
import { promptFrom } from "./prompt-files.ts";

export interface LawPromptOptions extends Partial<Selection> {
  /** `full` is the paper's six parts. `short` is the words alone, for a model that is fine-tuned on it. */
  readonly prompt?: "full" | "short";
  readonly goal?: string;
  /** The cascade so far, where the coder may edit it. */
  readonly laws?: readonly Rule[];
  /** What the task refuses, where its rule language is a narrow one. */
  readonly restrictions?: readonly string[];
}

/** A segment that could be mistaken for the prompt's own punctuation is quoted. */
const shown = (segment: Segment) => (/[\s\p{C}>|#@*"`()]/u.test(segment) ? JSON.stringify(segment) : segment);

export const inSegments = (word: Word) => word.map(shown).join(" ");

export const numbered = (laws: readonly Rule[]) =>
  laws.map((rule, i) => `${i + 1}. ${printRule(rule)}`).join("\n");

export const shortLine = ({ form, target }: PromptWord) => `${inSegments(form)} > ${inSegments(target)}`;

function fullLine({ form, target, protoform, marked }: PromptWord, editable: boolean): string {
  const written = (word: Word) => word.map(shown).join("");
  const origin =
    editable && protoform && spaced(protoform) !== spaced(form) ? `(${written(protoform)}) ` : "";
  const segmented = `# ${inSegments(form)} # > # ${inSegments(target)} #`;
  return `${marked ? "* " : ""}${origin}${written(form)} > ${written(target)} | ${segmented}`;
}

/** The message that asks for one law. Training data is made with it too, so that the two cannot drift. */
export function lawPrompt(words: readonly PromptWord[], options: LawPromptOptions = {}): string {
  const {
    prompt = "full",
    goal,
    laws = [],
    restrictions = [],
    selectExamples = true,
    examples = 50,
    seed = 0,
  } = options;
  const chosen = selectWords(words, { selectExamples, examples, seed });
  if (prompt === "short") return promptFrom("law-short", { words: chosen.map(shortLine).join("\n") });
  const situation = [
    goal && promptFrom("goal", { goal: JSON.stringify(goal) }),
    restrictions.length > 0 && promptFrom("restrictions", { restrictions: `- ${restrictions.join("\n- ")}` }),
    laws.length > 0 && promptFrom("cascade", { laws: numbered(laws) }),
  ];
  return promptFrom("law", {
    words: chosen.map((word) => fullLine(word, laws.length > 0)).join("\n"),
    situation: situation.map((part) => (part ? `\n${part}\n` : "")).join(""),
    features: FEATURES.join(", "),
  });
}

/** BasicAction source as a model should answer with it. */
export const lawReply = (code: string): string => `\`\`\`js\n${code}\n\`\`\``;
