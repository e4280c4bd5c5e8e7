import { z } from "zod";
import { lawPrinter } from "../../src/rules/print.ts";
import { leavesOf } from "../../src/search/goal.ts";
import { type Edit, lifted, mapRules } from "../../src/search/hypothesis.ts";
import type { Move } from "../../src/search/move.ts";
import { alignTool } from "../../tools/align.ts";
import { LAW_TOOLS } from "../../tools/built-in.ts";
import { correspondencesTool } from "../../tools/correspondences.ts";
import { defineTool, type Tool } from "../../tools/define-tool.ts";
import { moveTool } from "../../tools/moves.ts";
import { naturalClassesTool } from "../../tools/natural-classes.ts";
import type { Situation } from "../contracts.ts";
import { argumentsOf, type Message, type ToolCall } from "./request.ts";

const MAX_ANSWER_CHARACTERS = 4000;

/** An edit as a model writes one, for a cascade of so many laws. Models do not revise hidden forms. */
function inNotation(edit: Edit<string>, laws: number): string[] {
  const gap = (at: number) => (at === laws ? "last" : `before ${at + 1}`);
  const numbers = lifted(edit)
    .map((at) => at + 1)
    .join(", ");
  if (edit.kind === "revise") return [];
  if (edit.kind === "insert") return [`${gap(edit.at)}: ${edit.rule}`];
  if (edit.kind === "move") return [`move ${numbers} ${gap(edit.to)}`];
  return [edit.kind === "remove" ? `remove ${numbers}` : `replace ${numbers}: ${edit.rule}`];
}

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

/** A move whose drafts come in the notation that a model answers in. */
function draftingTool(move: Move) {
  const tool = moveTool(move);
  return defineTool({
    name: tool.name,
    description: tool.description,
    schema: z.object({ goal: z.string().optional().describe(tool.schema.shape.goal.description!) }),
    run: async (input, context) =>
      (await tool.run(tool.schema.parse(input), context)).map((edits) =>
        mapRules(edits, (rule) => lawPrinter(context.task.reading)(rule)).flatMap((edit) =>
          inNotation(edit, context.hypothesis.laws.length),
        ),
      ),
  });
}

export const toolsFor = (situation: Situation): Tool[] => [
  ...LAW_TOOLS,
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
