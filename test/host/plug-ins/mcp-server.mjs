import { McpServer } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { z } from "zod";

const server = new McpServer({ name: "laws", version: "1.0.0" });

server.registerTool(
  "liquids",
  { description: "Groups the liquids.", inputSchema: z.object({ segments: z.array(z.string()) }) },
  ({ segments }) => {
    const members = segments.filter((segment) => "lr".includes(segment));
    return { content: [{ type: "text", text: JSON.stringify([{ name: "liquids", members }]) }] };
  },
);
server.registerTool("dying", { description: "Ends the server.", inputSchema: z.object({}) }, () =>
  process.exit(1),
);

server.registerTool("admin.tools.list", { description: "Has dots.", inputSchema: z.object({}) }, () => ({
  content: [{ type: "text", text: "dotted" }],
}));
server.registerTool(
  "started",
  { description: "Says how it was started.", inputSchema: z.object({}) },
  () => ({
    content: [{ type: "text", text: [process.env.TOKEN, ...process.argv.slice(2)].join(" ") }],
  }),
);
server.registerTool("indiscreet", { description: "Fails with its token.", inputSchema: z.object({}) }, () => {
  throw new Error(`${process.env.TOKEN} has expired`);
});
await server.connect(new StdioServerTransport());
