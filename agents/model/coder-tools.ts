import { z } from "zod";
import { basicActionSource } from "../../src/rules/basic-action.ts";
import { printRule } from "../../src/rules/print.ts";
import { leavesOf } from "../../src/search/goal.ts";
import { applyEdits, type Edit, mapRules } from "../../src/search/hypothesis.ts";
import type { Move } from "../../src/search/move.ts";
import { alignTool } from "../../tools/align.ts";
import { correspondencesTool } from "../../tools/correspondences.ts";
import { defineTool, type Tool } from "../../tools/define-tool.ts";
import { moveTool } from "../../tools/moves.ts";
import { naturalClassesTool } from "../../tools/natural-classes.ts";
import type { Situation } from "../contracts.ts";
import { verify } from "../verifier.ts";
import { inSegments } from "./law-prompt.ts";
import { draftOf } from "./reply.ts";
import { argumentsOf, type Message, type ToolCall } from "./request.ts";

const COUNTEREXAMPLES = 12;
const MAX_ANSWER_CHARACTERS = 4000;

/** What edits mean, and what they do to the words that they break. */
export function counterexamples(
  { task, hypothesis }: Situation,
  edits: readonly Edit[],
  broken: readonly number[],
) {
  const before = task.examples(hypothesis);
  const after = task.examples(applyEdits(hypothesis, edits, "verifier"));
  return {
    laws: edits.flatMap((edit) => ("rule" in edit ? printRule(edit.rule) : [])),
    words: broken.slice(0, COUNTEREXAMPLES).map((i) => {
      const [was, is, wanted] = [before[i]!.output, after[i]!.output, after[i]!.target].map(inSegments);
      return `${was} becomes ${is}, but the target is ${wanted}`;
    }),
  };
}

const tryLawTool = (situation: Situation) =>
  defineTool({
    name: "try_law",
    description: "Runs a law on all the words, and says how many it mends and which it breaks.",
    schema: z.object({ code: z.string().describe("The JavaScript that you would answer with") }),
    async run({ code }) {
      const [verdict] = await verify(situation, [draftOf(code, situation.hypothesis.laws.length, false)]);
      if ("failure" in verdict!) return verdict;
      const { edits, mended, broken } = verdict!;
      return { mended: mended.length, broken: broken.length, ...counterexamples(situation, edits, broken) };
    },
  });

/** The goal tree without what only the moves read, which would fill a model's context. */
const goalsTool = defineTool({
  ...correspondencesTool,
  run: async (input, context) =>
    leavesOf(await correspondencesTool.run({}, context))
      .sort((a, b) => b.promise - a.promise)
      .slice(0, input.limit)
      .map(({ id, move, words }) => ({ id, move, words: words.length })),
  summarise: undefined,
});

/** A move whose laws come as the code that a model answers with. */
function draftingTool(move: Move) {
  const tool = moveTool(move);
  return defineTool({
    name: tool.name,
    description: tool.description,
    schema: z.object({ goal: z.string().optional().describe(tool.schema.shape.goal.description!) }),
    run: async (input, context) =>
      (await tool.run(tool.schema.parse(input), context)).map((edits) =>
        mapRules(edits, (rule) => basicActionSource(rule)),
      ),
  });
}

export const toolsFor = (situation: Situation): Tool[] => [
  tryLawTool(situation),
  goalsTool,
  ...situation.task.moves.map(draftingTool),
  alignTool,
  naturalClassesTool,
  ...situation.tools.plugIns,
];

async function outcomeOf(call: ToolCall, offered: readonly Tool[], { tools }: Situation) {
  const tool = offered.find(({ name }) => name === call.name);
  if (!tool) return { error: `the tools are ${offered.map(({ name }) => name).join(", ")}` };
  const input = argumentsOf(call);
  return input ? tools.attempt(tool, input) : { error: "the arguments are no JSON object" };
}

/** Runs a model's tool calls in order. A call that fails gets its reason for an answer. */
export async function answerCalls(
  calls: readonly ToolCall[],
  offered: readonly Tool[],
  situation: Situation,
) {
  const answers: Message[] = [];
  for (const call of calls) {
    const content = JSON.stringify(await outcomeOf(call, offered, situation)).slice(0, MAX_ANSWER_CHARACTERS);
    answers.push({ role: "tool", id: call.id, content });
  }
  return answers;
}
