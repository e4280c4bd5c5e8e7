import { statSync } from "node:fs";
import { resolve } from "node:path";
import { InputError } from "../../src/input-error.ts";
import { BUILT_IN_TOOLS } from "../../tools/built-in.ts";
import type { Tool } from "../../tools/define-tool.ts";
import { checkProvider } from "../../tools/questions.ts";
import { adopt, type LangChainTool } from "./adopt.ts";
import { withDeadline } from "./deadline.ts";
import type { TaskAndSettings, ToolSet } from "./tool-set.ts";

/** A tool, or the path of a module that exports tools, or of a JSON file that names MCP servers. */
export type ToolSource = Tool | LangChainTool | string;

async function open(source: ToolSource, problem: TaskAndSettings): Promise<ToolSet> {
  if (typeof source !== "string") return { tools: [await adopt(source)], close: async () => {} };
  if (!statSync(source, { throwIfNoEntry: false })?.isFile())
    throw new InputError(`Cannot load the tools of ${source}: there is no such file.`);
  if (/\.json$/i.test(source)) return (await import("./mcp.ts")).openMcpServers(source);
  return (await import("./tool-module.ts")).openToolModule(source, problem);
}

/** Loads the user's tools. One that cannot be loaded is bad input, unlike one that fails when it is called. */
export async function loadTools(sources: readonly ToolSource[], problem: TaskAndSettings): Promise<ToolSet> {
  const sets: ToolSet[] = [];
  const close = () => Promise.all(sets.map((set) => set.close()));
  try {
    for (const source of new Set(sources.map((one) => (typeof one === "string" ? resolve(one) : one))))
      sets.push(await open(source, problem));
    const tools = sets.flatMap((set) => set.tools);
    const names = [...BUILT_IN_TOOLS, ...tools].map(({ name }) => name);
    const twice = names.find((name, at) => names.indexOf(name) < at);
    if (twice) throw new InputError(`Two tools are named ${twice}.`);
    tools.forEach(checkProvider);
    return { tools: tools.map(withDeadline), close };
  } catch (error) {
    await close();
    throw error;
  }
}
