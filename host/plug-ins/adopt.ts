import type { StructuredToolInterface } from "@langchain/core/tools";
import { z } from "zod";
import { InputError } from "../../src/input-error.ts";
import { describedBy, failureOf, PROVISIONS, type Tool } from "../../tools/define-tool.ts";

/** A LangChain tool says what it provides in its `metadata`. */
export type LangChainTool = StructuredToolInterface & { readonly metadata?: Record<string, unknown> };

const Definition = z.looseObject({
  // The names that OpenAI's API allows a function.
  name: z.string().regex(/^[\w-]{1,64}$/, "Expected up to 64 letters, digits, _ and -"),
  description: z.string(),
  schema: z.instanceof(z.ZodType, { error: "Expected a zod 4 schema" }),
  provides: z.enum(PROVISIONS).optional(),
  timeoutSeconds: z.number().positive().max(86_400).optional(),
  run: z.function(),
});

/** Whether a module's export is meant as a tool, be it a well-made one or not. */
export const looksLikeTool = (value: unknown): value is Tool | LangChainTool =>
  typeof value === "object" && value !== null && ("run" in value || "schema" in value);

async function fromLangChain(tool: LangChainTool) {
  const { toJsonSchema } = await import("@langchain/core/utils/json_schema");
  return {
    name: tool.name,
    description: tool.description,
    schema: describedBy(toJsonSchema(tool.schema)),
    provides: tool.metadata?.provides,
    timeoutSeconds: tool.metadata?.timeoutSeconds,
    run: (input, { signal }) => tool.invoke(input, { signal }),
  } as Tool;
}

/** Checks a user's tool, and gives a LangChain tool the shape of ours. */
export async function adopt(given: Tool | LangChainTool): Promise<Tool> {
  if (!looksLikeTool(given)) throw new InputError("A tool must come from defineTool or from LangChain.");
  const tool = "invoke" in given ? await fromLangChain(given) : given;
  const checked = Definition.safeParse(tool);
  if (!checked.success)
    throw new InputError(`Tool ${tool.name ?? "without a name"}: ${failureOf(checked.error)}`);
  return tool;
}
