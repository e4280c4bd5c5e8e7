// biome-ignore-all lint/suspicious/noTemplateCurlyInString: configurations write variables so
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { refusal, scriptedServer } from "../../agents/model/scripted-server.ts";
import { save, verner } from "../../cli/verner.ts";

const SECRET = "made-up-$&-0123456789";
const env = { MADE_UP: SECRET, NODE: process.execPath, UNSET: undefined };
const LOCAL = {
  command: "${NODE}",
  args: [resolve("test/host/plug-ins/mcp-server.mjs"), "${UNSET:-plain}", "$HOME"],
  env: { TOKEN: "${env:MADE_UP}" },
};

function tools(server: object, ...args: string[]) {
  const mcpServers = { server, off: { command: "${UNSET}", disabled: true } };
  return verner(["tools", ...args, "--tool", save("mcp.json", JSON.stringify({ mcpServers }))], { env });
}

test("an MCP server's command, arguments and environment have their variables expanded", async () => {
  expect(JSON.parse((await tools(LOCAL, "started")).stdout)).toBe(`${SECRET} plain $HOME`);
});

test("a tool's failure quotes no value", async () => {
  expect((await tools(LOCAL, "indiscreet")).stderr).toContain("${MADE_UP} has expired");
});

test("a URL and its headers are expanded, and a server that refuses them does not get them printed", async () => {
  const { url, requests } = await scriptedServer({ coder: ({ path }) => refusal(500, `no ${path}`) });
  const { status, stderr } = await tools({
    url: `${url}/\${MADE_UP}`,
    headers: { authorization: "Bearer ${MADE_UP}" },
  });
  expect(requests[0]).toMatchObject({
    path: `/v1/${SECRET}`,
    headers: { authorization: `Bearer ${SECRET}` },
  });
  expect(status).toBe(2);
  expect(stderr).toContain("${MADE_UP}");
  expect(stderr).not.toContain(SECRET);
});

test("a variable that is not set is named", async () => {
  expect(await tools({ ...LOCAL, env: { TOKEN: "${UNSET}" } })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("variable UNSET is not set"),
  });
});
