import { dirname, resolve } from "node:path";
import { MCPAdapter, type MCPAdapterConfig } from "@langchain/mcp-adapters";
import { z } from "zod";
import { InputError } from "../../src/input-error.ts";
import { failureOf, PROVISIONS } from "../../tools/define-tool.ts";
import { readText } from "../files.ts";
import { adopt } from "./adopt.ts";
import type { ToolSet } from "./load.ts";

/** The file that other MCP clients read, and what its tools provide. */
const Configuration = z.object({
  mcpServers: z.record(
    z.string(),
    z.looseObject({ command: z.string().optional(), cwd: z.string().optional() }),
  ),
  provides: z.record(z.string(), z.enum(PROVISIONS)).default({}),
  timeoutSeconds: z.number().positive().optional(),
});

/** The tools of the MCP servers that a JSON file names. A server's command runs in the file's folder. */
export async function openMcpServers(path: string): Promise<ToolSet> {
  let adapter: MCPAdapter | undefined;
  try {
    const text = await readText(path);
    const { mcpServers, provides, timeoutSeconds } = Configuration.parse(JSON.parse(text));
    for (const server of Object.values(mcpServers))
      if (server.command) server.cwd = resolve(dirname(path), server.cwd ?? ".");
    adapter = new MCPAdapter({
      servers: mcpServers,
      prefixToolNameWithServerName: false,
    } as MCPAdapterConfig);
    const offered = await adapter.listTools();
    const missing = Object.keys(provides).find((name) => !offered.some((tool) => tool.name === name));
    if (missing) throw new Error(`no server has the tool ${missing}, which "provides" names`);
    for (const tool of offered)
      tool.metadata = { ...tool.metadata, provides: provides[tool.name], timeoutSeconds };
    return { tools: await Promise.all(offered.map(adopt)), close: adapter.close.bind(adapter) };
  } catch (error) {
    await adapter?.close();
    throw new InputError(`Cannot load the tools of ${path}: ${failureOf(error)}`);
  }
}
