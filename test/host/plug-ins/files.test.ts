import { chmodSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { callTool, listTools } from "../../../api/tools-by-hand.ts";
import { runSearch } from "../../../host/run.ts";
import { save, scratch } from "../../cli/verner.ts";
import { eventsIn, specOf } from "../runs/invented.ts";
import { moduleWith } from "./modules.ts";

const spec = specOf();
const alone = await runSearch(spec, { steps: 1 });

const refusal = (message: RegExp) => ({ name: "InputError", message: expect.stringMatching(message) });

describe("a module", () => {
  test("gives every tool that it exports, ours or LangChain's, alone or in a list", async () => {
    const path = moduleWith(`
      import { tool } from "@langchain/core/tools";
      export const VERSION = 3;
      export const twice = tool(({ n }) => 2 * n, { name: "twice", schema: z.object({ n: z.number() }) });
      export default [twice, {
        name: "count", description: "", schema: z.object({}),
        run: (_, { task, hypothesis }) => [task.examples(hypothesis).length, hypothesis.laws.length],
      }];`);
    const tools = [path];
    const listed = (await listTools(tools)).filter(({ builtIn }) => !builtIn);
    expect(listed).toMatchObject([{ name: "twice", parameters: { required: ["n"] } }, { name: "count" }]);
    expect(await callTool("twice", { n: 4 }, { tools })).toBe(8);
    const { run, rules } = await runSearch(spec, { steps: 1, out: scratch() });
    expect(await callTool("count", {}, { tools, run })).toEqual([40, rules.length]);
  });

  test.each([
    ["loops after an await", "await 0; for (;;);", /no answer in 1 s/],
    ["ends its process", "process.exit(3);", /exited/],
    [
      "throws from a timer",
      "await new Promise(() => setTimeout(() => { throw new Error('stray'); }));",
      /stray/,
    ],
  ])("whose tool %s is reported, and the run goes on", async (_, body, message) => {
    const path = moduleWith(`export default {
      name: "mine", description: "", provides: "goals", timeoutSeconds: ${body.includes("for (;;)") ? 1 : 60}, schema: z.object({}),
      async run() { ${body} },
    };`);
    const result = await runSearch(spec, { steps: 1, tools: [path] });
    expect(result.notices).toEqual([expect.stringMatching(message)]);
    expect(result.rules).toEqual(alone.rules);
  });

  test.each([
    ["export const x = 1;", /exports no tool/],
    ["export default {", /Cannot load the tools of .*: .*Unexpected end/],
    ["import 'no-such-package';", /no-such-package/],
    ["process.exit(0);", /Cannot load/],
  ])("that cannot be loaded is bad input: %s", async (source, message) => {
    await expect(listTools([save("tool.mjs", source)])).rejects.toMatchObject(refusal(message));
  });
});

describe("an MCP server", () => {
  const server = {
    command: process.execPath,
    args: [fileURLToPath(new URL("mcp-server.mjs", import.meta.url))],
  };
  const configured = (provides: object, laws: object = server) =>
    save("mcp.json", JSON.stringify({ mcpServers: { laws }, provides }));

  test("provides classes, and its death is only reported", async () => {
    const tools = [configured({ liquids: "classes", dying: "goals" })];
    const result = await runSearch(spec, { steps: 1, tools, out: scratch() });
    expect(eventsIn(result.run!)[0].settings.grammar.classes).toEqual([
      { name: "liquids", members: ["l", "r"] },
    ]);
    expect(result.notices).toEqual([expect.stringContaining("Tool dying failed")]);
    expect(result.steps).toBe(1);
  });

  test("that is wrongly configured is bad input", async () => {
    await expect(listTools([configured({ nasals: "classes" })])).rejects.toMatchObject(
      refusal(/no server has the tool nasals/),
    );
    await expect(listTools([configured({}, { command: "no-such-program", args: [] })])).rejects.toMatchObject(
      refusal(/no-such-program/),
    );
    await expect(listTools([save("mcp.json", "{}")])).rejects.toMatchObject(refusal(/mcpServers/));
  });
});

test("an MCP configuration of another client loads, and so does a tool with dots in its name", async () => {
  const script = save(
    "serve",
    `#!/bin/sh\nexec "${process.execPath}" "${resolve("test/host/plug-ins/mcp-server.mjs")}"\n`,
  );
  chmodSync(script, 0o755);
  const mcpServers = {
    laws: { command: script, autoApprove: [], disabled: false },
    off: { command: "absent", disabled: true },
  };
  const tools = [save("mcp.json", JSON.stringify({ mcpServers }))];
  expect(await callTool("admin_tools_list", {}, { tools })).toBe("dotted");
});
