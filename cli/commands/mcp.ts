import { homedir } from "node:os";
import { isAbsolute, relative } from "node:path";
import type { Command } from "commander";

const HELP = `
An assistant starts this command itself. Without a folder it has the one that it was started in,
unless that holds all your files, as your home folder does.

Examples:
  claude mcp add verner -- verner mcp ~/linguistics
  codex mcp add verner -- verner mcp ~/linguistics`;

/** Some assistants start their servers in the home folder or at the root, which nobody means to open to them. */
function defaultFolders(): string[] {
  const toHome = relative(process.cwd(), homedir());
  return toHome.startsWith("..") || isAbsolute(toHome) ? [process.cwd()] : [];
}

export function register(program: Command) {
  program
    .command("mcp")
    .summary("give Verner to an assistant, as an MCP server on standard input and output")
    .argument("[folders...]", "the only folders under which it reads and writes")
    .addHelpText("after", HELP)
    .action(async (folders: string[]) => {
      const { serveStdio } = await import("@modelcontextprotocol/server/stdio");
      const { mcpServers } = await import("../../api/mcp/server.ts");
      serveStdio(mcpServers(folders.length > 0 ? folders : defaultFolders()), {
        onerror: ({ message }) => console.error(`verner: ${message}`),
      });
    });
}
