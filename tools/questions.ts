import { InputError } from "../src/input-error.ts";
import { spaced } from "../src/phonology/word.ts";
import type { Example } from "../src/problems/task.ts";
import { printRule } from "../src/rules/print.ts";
import type { Goal } from "../src/search/goal.ts";
import { jsonSchemaOf, type Tool, type ToolContext } from "./define-tool.ts";

const shown = ({ input, output, target, gloss }: Example) => ({
  input: spaced(input),
  output: spaced(output),
  target: spaced(target),
  gloss,
});

/** What a providing tool can ask for, by naming it in its schema. All is JSON, so an MCP server can ask too. */
const FACTS: Record<string, (context: ToolContext, goal?: Goal) => unknown> = {
  segments: ({ task, hypothesis }) =>
    [
      ...new Set(
        task.examples(hypothesis).flatMap(({ input, output, target }) => [input, output, target].flat()),
      ),
    ].sort(),
  rules: ({ hypothesis }) => hypothesis.laws.map(({ rule }) => printRule(rule)),
  words: ({ task, hypothesis }) => task.examples(hypothesis).map(shown),
  goal({ task, hypothesis }, goal) {
    const examples = task.examples(hypothesis);
    return goal && { label: goal.label, words: goal.words.map((word) => shown(examples[word]!)) };
  },
};

const wishes = new WeakMap<Tool, string[]>();

/** The facts that a tool's schema names. */
function wishesOf(tool: Tool): string[] {
  const wished =
    wishes.get(tool) ??
    Object.keys(jsonSchemaOf(tool).properties ?? {}).filter((key) => Object.hasOwn(FACTS, key));
  wishes.set(tool, wished);
  return wished;
}

/** The arguments with which the symbolic agents call a providing tool. */
export const questionFor = (tool: Tool, context: ToolContext, goal?: Goal) =>
  Object.fromEntries(wishesOf(tool).map((fact) => [fact, FACTS[fact]!(context, goal)]));

/** Refuses a providing tool that the symbolic agents could never call. */
export function checkProvider(tool: Tool) {
  if (!tool.provides) return;
  const offered = Object.keys(FACTS).filter((fact) => fact !== "goal" || tool.provides === "proposals");
  const unknown = (jsonSchemaOf(tool).required as string[] | undefined)?.find(
    (key) => !offered.includes(key),
  );
  if (unknown)
    throw new InputError(
      `Tool ${tool.name} requires "${unknown}", but one that provides ${tool.provides} is given only ${offered.join(", ")}.`,
    );
}
