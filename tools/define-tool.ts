import { z } from "zod";
import type { Agreement } from "../src/evidence/evidence.ts";
import type { Pair } from "../src/formats/pair.ts";
import type { Task } from "../src/problems/task.ts";
import type { Rule } from "../src/rules/rule.ts";
import type { Hypothesis } from "../src/search/hypothesis.ts";
import type { Drafter } from "../src/search/move.ts";

/** Where the search stands when a tool is called. */
export interface ToolContext {
  readonly task: Task;
  readonly hypothesis: Hypothesis;
  /** Aborted when the call has run out of time, or the run is stopped. */
  readonly signal?: AbortSignal;
  readonly drafter?: Drafter;
  /** Rows that the task lacks. A tool may count how the laws fare on them, and never shows one. */
  readonly heldOut?: readonly Pair[];
  /** What the chains of a finished search said of the laws that it found. */
  readonly agreement?: ReadonlyMap<Rule, Agreement>;
}

export const PROVISIONS = ["goals", "classes", "proposals"] as const;
export type Provision = (typeof PROVISIONS)[number];

export interface Tool<Schema extends z.ZodType = z.ZodType, Output = unknown> {
  readonly name: string;
  /** What a model reads in order to decide whether to call it. */
  readonly description: string;
  readonly schema: Schema;
  /** Makes the symbolic agents call it too, with those of `segments`, `rules`, `words` and `goal` that it names. */
  readonly provides?: Provision;
  /** How long a call of a user's tool may take. Default: 10. */
  readonly timeoutSeconds?: number;
  run(input: z.output<Schema>, context: ToolContext): Output | Promise<Output>;
  /** A short account of a long call, for the trace to keep in its place. */
  summarise?(input: z.output<Schema>, output: Output): { input: unknown; output: unknown };
}

export const defineTool = <Schema extends z.ZodType, Output>(tool: Tool<Schema, Output>) => tool;

export type JsonSchema = Record<string, unknown>;

/** A tool's arguments, as a model is told of them. */
export const jsonSchemaOf = (tool: Tool): JsonSchema =>
  z.toJSONSchema(tool.schema, { io: "input", unrepresentable: "any" });

/** The schema of a tool that checks its own arguments: it describes them, and lets anything through. */
export const describedBy = (jsonSchema: JsonSchema): z.ZodType => z.unknown().meta(jsonSchema);

/** One line on what went wrong in a call. A tool may throw anything at all. */
export function failureOf(error: unknown): string {
  if (error instanceof z.core.$ZodError)
    return error.issues
      .slice(0, 3)
      .map(({ path, message }) => (path.length > 0 ? `${message} at ${z.core.toDotPath(path)}` : message))
      .join("; ");
  return String((error as Error | undefined)?.message ?? error);
}
