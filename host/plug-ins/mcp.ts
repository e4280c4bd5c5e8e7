import { dirname, resolve } from "node:path";
import { MCPAdapter, type MCPAdapterConfig } from "@langchain/mcp-adapters";
import { z } from "zod";
import { InputError } from "../../src/input-error.ts";
import { failureOf, PROVISIONS, type Tool } from "../../tools/define-tool.ts";
import { readText } from "../files.ts";
import { adopt } from "./adopt.ts";
import type { ToolSet } from "./tool-set.ts";
import { Variables } from "./variables.ts";

const texts = z.record(z.string(), z.string()).optional();

/** Other clients keep settings of their own here, such as `autoApprove`. The adapter would refuse them. */
const Server = z.object({
  command: z.string().optional(),
  args: z.array(z.string()).default([]),
  env: texts,
  cwd: z.string().default("."),
  url: z.string().optional(),
  headers: texts,
  type: z.string().optional(),
  transport: z.string().optional(),
  disabled: z.boolean().optional(),
});

function connectionOf(server: z.output<typeof Server>, folder: string, { expand }: Variables) {
  const { command, args, env, cwd, url, headers, type, transport } = server;
  const each = (values?: Record<string, string>) =>
    values && Object.fromEntries(Object.entries(values).map(([name, value]) => [name, expand(value)]));
  if (url !== undefined)
    return {
      url: expand(url),
      headers: each(headers),
      transport: (transport ?? type) === "sse" ? "sse" : "http",
    };
  return {
    command: command && expand(command),
    args: args.map(expand),
    env: each(env),
    cwd: resolve(folder, expand(cwd)),
  };
}

/** MCP allows dots and slashes in a name, and a model's server does not. */
const callable = (name: string) => name.replace(/[^\w-]/g, "_").slice(0, 64);

/** The file that other MCP clients read, and what its tools provide. */
const Configuration = z.object({
  mcpServers: z.record(z.string(), Server),
  provides: z.record(z.string(), z.enum(PROVISIONS)).default({}),
  timeoutSeconds: z.number().positive().optional(),
});

/** The tools of the MCP servers that a JSON file names. A server's command runs in the file's folder. */
export async function openMcpServers(path: string): Promise<ToolSet> {
  const variables = new Variables();
  let adapter: MCPAdapter | undefined;
  try {
    const text = await readText(path);
    const { mcpServers, provides, timeoutSeconds } = Configuration.parse(JSON.parse(text));
    const enabled = Object.entries(mcpServers).filter(([, { disabled }]) => !disabled);
    if (enabled.length === 0) throw new Error("it has no server that is enabled");
    adapter = new MCPAdapter({
      servers: Object.fromEntries(
        enabled.map(([name, server]) => [name, connectionOf(server, dirname(path), variables)]),
      ),
      prefixToolNameWithServerName: false,
    } as MCPAdapterConfig);
    const offered = await adapter.listTools();
    const missing = Object.keys(provides).find((name) => !offered.some((tool) => tool.name === name));
    if (missing) throw new Error(`no server has the tool ${missing}, which "provides" names`);
    for (const tool of offered) {
      tool.metadata = { ...tool.metadata, provides: provides[tool.name], timeoutSeconds };
      tool.name = callable(tool.name);
    }
    const tools = (await Promise.all(offered.map(adopt))).map(
      (tool): Tool => ({
        ...tool,
        async run(input, context) {
          try {
            return await tool.run(input, context);
          } catch (error) {
            throw new Error(variables.hide(failureOf(error)));
          }
        },
      }),
    );
    return { tools, close: adapter.close.bind(adapter) };
  } catch (error) {
    await adapter?.close();
    throw new InputError(`Cannot load the tools of ${path}: ${variables.hide(failureOf(error))}`);
  }
}
