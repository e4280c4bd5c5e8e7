import type { z } from "zod";
import type { Json } from "../src/json.ts";
import type { Word } from "../src/phonology/word.ts";
import type { Goal } from "../src/search/goal.ts";
import type { Edit } from "../src/search/hypothesis.ts";
import type { SoundClass } from "../src/tasks/task.ts";
import type { SearchEvent } from "../traces/events.ts";
import type { Tool, ToolContext } from "./define-tool.ts";

/** How one agent reaches tools at one node. Every call is checked against the tool's schema, and traced. */
export class Toolbox {
  constructor(
    /** The user's tools. */
    readonly plugIns: readonly Tool[],
    private readonly context: ToolContext,
    private readonly agent: string,
    private readonly emit: (event: SearchEvent) => void,
  ) {}

  async call<Schema extends z.ZodType, Output>(tool: Tool<Schema, Output>, input: z.input<Schema>) {
    const started = performance.now();
    const parsed = tool.schema.parse(input);
    const output = await tool.run(parsed, this.context);
    const account = (tool.summarise?.(parsed, output) ?? { input, output }) as { input: Json; output: Json };
    this.emit({
      type: "tool_call",
      tool: tool.name,
      agent: this.agent,
      ...account,
      ms: performance.now() - started,
    });
    return output;
  }

  /** Changes that plug-ins want looked into. */
  async goals(): Promise<readonly { from: Word; to: Word; tool: string }[]> {
    return [];
  }

  async classes(): Promise<readonly SoundClass[]> {
    return [];
  }

  /** What plug-ins propose for a goal, as BasicAction source. */
  async proposals(_goal: Goal): Promise<readonly { edits: Edit<string>[]; author: string }[]> {
    return [];
  }
}
