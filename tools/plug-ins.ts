import { pathToFileURL } from "node:url";
import type { Tool } from "./define-tool.ts";

/** A tool, or the path of a module that exports tools. */
export type ToolSource = string | Tool;

export async function loadTools(sources: readonly ToolSource[]) {
  const tools: Tool[] = [];
  for (const source of sources)
    if (typeof source !== "string") tools.push(source);
    else tools.push(...Object.values<Tool>(await import(pathToFileURL(source).href)));
  return { tools, close: async () => {} };
}
