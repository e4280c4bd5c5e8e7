import { mkdirSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Command } from "commander";
import type { WorkbenchOptions } from "../../api/workbench.ts";
import { fileFor } from "../../host/user-state.ts";
import { forceOption } from "../force-option.ts";
import { addTableOptions, transcriptionOption } from "../input-options.ts";

const EXAMPLES = `
The page needs no server and makes no request. Send it to a colleague, or put it on any static host.

Examples:
  verner workbench
  verner workbench examples/hawaiian.tsv --out verner.html`;

type Flags = WorkbenchOptions & { out?: string; force?: boolean };

async function run(file: string | undefined, { out, force, ...options }: Flags) {
  const { workbenchHtml } = await import("../../api/workbench.ts");
  const { outputFile, writeWhole } = await import("../../host/output-file.ts");
  const write = out === undefined ? undefined : outputFile(out, "workbench", { force });
  const html = await workbenchHtml(file, options);
  if (write) {
    write(html);
    return console.error(`Wrote ${out}`);
  }
  // Some browsers keep a page's work under its path, so the same input always gets the same one.
  const page = `${fileFor("workbench", resolve(file ?? ""))}.html`;
  mkdirSync(dirname(page), { recursive: true, mode: 0o700 });
  writeWhole(page, html);
  console.error(`Opening the workbench. If no browser comes up, open ${pathToFileURL(page)}`);
  await (await import("open")).default(pathToFileURL(page).href);
}

export function register(program: Command) {
  const command = program
    .command("workbench")
    .summary("open the workbench in a browser, to find and edit laws live")
    .argument("[file]", "a word list, a table, a saved project or a run folder")
    .option("--out <file>", "only write the page")
    .addOption(forceOption())
    .option("--from <name>", "the ancestor's column")
    .option("--to <name>", "the daughter's column")
    .addOption(transcriptionOption("--transcription <name>", "the tradition in which the forms are written"))
    .addHelpText("after", EXAMPLES);
  addTableOptions(command).action(run);
}
