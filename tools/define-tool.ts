import { z } from "zod";
import type { Hypothesis } from "../src/search/hypothesis.ts";
import type { Task } from "../src/tasks/task.ts";

/** Where the search stands when a tool is called. */
export interface ToolContext {
  readonly task: Task;
  readonly hypothesis: Hypothesis;
  /** Aborted when the call has run out of time, or the run is stopped. */
  readonly signal?: AbortSignal;
}

export interface Tool<Schema extends z.ZodType = z.ZodType, Output = unknown> {
  readonly name: string;
  /** What a model reads in order to decide whether to call it. */
  readonly description: string;
  readonly schema: Schema;
  /** Makes the symbolic agents call it too. */
  readonly provides?: "goals" | "classes" | "proposals";
  run(input: z.output<Schema>, context: ToolContext): Output | Promise<Output>;
  /** A short account of a long call, for the trace to keep in its place. */
  summarise?(input: z.output<Schema>, output: Output): { input: unknown; output: unknown };
}

export const defineTool = <Schema extends z.ZodType, Output>(tool: Tool<Schema, Output>) => tool;

/** A tool's arguments, as a model is told of them. */
export const jsonSchemaOf = (tool: Tool): Record<string, unknown> =>
  z.toJSONSchema(tool.schema, { io: "input", unrepresentable: "any" });
