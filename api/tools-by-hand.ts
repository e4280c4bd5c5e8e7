import { loadTools, type ToolSource } from "../host/plug-ins/load.ts";
import type { RunRecord } from "../host/run-folder.ts";
import { recordOf, taskOf } from "../host/run-record.ts";
import { untraced } from "../host/tracing.ts";
import { DEFAULT_READING } from "../src/formats/reading.ts";
import { InputError } from "../src/input-error.ts";
import type { Json } from "../src/json.ts";
import type { TaskSpec } from "../src/problems/task.ts";
import { leavesOf } from "../src/search/goal.ts";
import { goalsOf } from "../src/search/move.ts";
import { ANSWERS } from "../tools/answers.ts";
import { BUILT_IN_TOOLS } from "../tools/built-in.ts";
import { failureOf, type JsonSchema, jsonSchemaOf, type Provision, type Tool } from "../tools/define-tool.ts";
import { moveTool } from "../tools/moves.ts";
import { questionFor } from "../tools/questions.ts";
import { hypothesisOfRun } from "./fork.ts";

export interface ToolListing {
  readonly name: string;
  readonly description: string;
  readonly builtIn: boolean;
  readonly provides?: Provision;
  readonly parameters: JsonSchema;
}

export interface ToolCallOptions {
  readonly tools?: readonly ToolSource[];
  /** The run whose words and laws the tool sees. Without one it sees an empty word list. */
  readonly run?: string;
  /** Default: the best node of the run. */
  readonly node?: number;
}

const NO_WORDS = {
  kind: "reflexes",
  data: { pairs: [], reading: DEFAULT_READING as unknown as Json },
} satisfies TaskSpec;

const withTools = <T>(
  sources: readonly ToolSource[],
  problem: RunRecord,
  use: (all: Tool[], plugIns: readonly Tool[]) => T | Promise<T>,
) =>
  untraced(async () => {
    const { tools, close } = await loadTools(sources, problem);
    try {
      const { moves } = await taskOf(problem);
      return await use([...BUILT_IN_TOOLS, ...moves.map(moveTool), ...tools], tools);
    } finally {
      await close();
    }
  });

/** The built-in tools, then those of the sources. */
export const listTools = (sources: readonly ToolSource[] = []): Promise<ToolListing[]> =>
  withTools(sources, recordOf(NO_WORDS, {}), (tools, plugIns) =>
    tools.map((tool) => {
      const { name, description, provides } = tool;
      return {
        name,
        description,
        builtIn: !plugIns.includes(tool),
        provides,
        parameters: jsonSchemaOf(tool),
      };
    }),
  );

async function hypothesisFor({ run, node }: ToolCallOptions) {
  if (run !== undefined) return hypothesisOfRun(run, node);
  if (node !== undefined) throw new InputError("A node needs a run: name one with --run.");
  const record = recordOf(NO_WORDS, {});
  const task = await taskOf(record);
  return { record, task, hypothesis: task.start };
}

/** Calls one tool. A providing tool gets, beside `input`, what the search would give it for its first goal. */
export async function callTool(
  name: string,
  input: Record<string, unknown> = {},
  options: ToolCallOptions = {},
): Promise<unknown> {
  const { record, task, hypothesis } = await hypothesisFor(options);
  const context = { task, hypothesis };
  return withTools(options.tools ?? [], record, async (tools) => {
    const tool = tools.find((one) => one.name === name);
    if (!tool)
      throw new InputError(
        `No tool is named ${name}. There are: ${tools.map((one) => one.name).join(", ")}.`,
      );
    const { provides } = tool;
    const question = provides && questionFor(tool, context, leavesOf(goalsOf(task.moves, hypothesis))[0]);
    const given = { ...question, ...input };
    const missing = (jsonSchemaOf(tool).required as string[] | undefined)?.find(
      (key) => given[key] === undefined,
    );
    if (missing) throw new InputError(`${name} needs the argument "${missing}".`);
    const parsed = tool.schema.safeParse(given);
    if (parsed.error) throw new InputError(`Wrong arguments for ${name}: ${failureOf(parsed.error)}`);
    const answer = await tool.run(parsed.data, context);
    const misfit = provides && ANSWERS[provides].safeParse(answer).error;
    if (misfit)
      throw new Error(`The answer of ${name} has the wrong shape for ${provides}: ${failureOf(misfit)}`);
    return answer;
  });
}
