import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { expect, it } from "vitest";
import { BIN, scratch, verner } from "../cli/verner.ts";

const ROOT = join(import.meta.dirname, "..", "..");
/** Options that need a server, or that do not end by themselves. */
const NOT_OFFLINE = /--(model|base-url|queue|serve|follow)\b/;

/** The commands in a page's shell blocks. In a `console` block they follow a `$`. */
function commandsIn(page: string): string[] {
  const blocks = readFileSync(join(ROOT, page), "utf8").matchAll(/^```(sh|bash|console)\n(.*?)^```/gms);
  return [...blocks].flatMap(([, kind, text]) => {
    const lines = text!.replaceAll("\\\n", " ").split("\n");
    const typed = kind === "console" ? lines.filter((line) => line.startsWith("$ ")) : lines;
    return typed.map((line) => line.replace(/^(\$ )?(npx )?/, "")).filter(Boolean);
  });
}

function folderWithExamples(): string {
  const folder = scratch();
  cpSync(join(ROOT, "examples"), join(folder, "examples"), { recursive: true });
  return folder;
}

/** Runs a line in a shell, in which `verner` stands for `body`. */
function shell(command: string, body: string, cwd: string) {
  const env = { ...process.env, NODE: process.execPath, BIN };
  const script = `set -o pipefail; verner() { ${body}; }; ${command}`;
  return spawnSync("bash", ["-c", script], { cwd, env, encoding: "utf8" });
}

/** Of a plain call of Verner, the shell only reads the arguments. */
async function run(command: string, cwd: string) {
  const isPlain = command.startsWith("verner ") && !/[|<>&;]/.test(command);
  const { status, stderr } = isPlain
    ? await verner(shell(command, `printf '%s\\0' "$@"`, cwd).stdout.split("\0").slice(0, -1), { cwd })
    : shell(command, '"$NODE" "$BIN" "$@"', cwd);
  expect(status, `${command}\n${stderr}`).toBe(0);
}

/** The bundled family as a CLDF dataset, with the language names of the one that the tutorial downloads. */
function writeDataset(folder: string): void {
  const text = readFileSync(join(ROOT, "examples", "polynesian.csv"), "utf8");
  const [, ...sets] = Papa.parse<string[]>(text, { comments: "#", skipEmptyLines: true }).data;
  const languages = ["Polynesian", "Tongan", "Samoan", "Maori", "Hawaiian"];
  const terms = ["id", "languageReference", "parameterReference", "form", "cognatesetReference"];
  const forms = sets.flatMap(([gloss, ...cells], set) =>
    cells.map((form, at) => [`${set}-${at}`, languages[at], gloss, form, set + 1]),
  );
  const term = (name: string) => `http://cldf.clld.org/v1.0/terms.rdf#${name}`;
  const columns = terms.map((name) => ({ name, propertyUrl: term(name) }));
  const tables = [{ url: "forms.csv", "dc:conformsTo": term("FormTable"), tableSchema: { columns } }];
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "forms.csv"), Papa.unparse([terms, ...forms]));
  writeFileSync(join(folder, "cldf-metadata.json"), JSON.stringify({ tables }));
}

async function follow(page: string) {
  const cwd = folderWithExamples();
  const commands = commandsIn(page).filter(
    (command) => command.startsWith("verner ") && !NOT_OFFLINE.test(command),
  );
  expect(commands).not.toEqual([]);
  for (const command of commands) await run(command, cwd);
}

it("runs the commands of the README", { tags: "slow" }, () => follow("README.md"));

it.each([
  "docs/induction.md",
  "docs/evidence.md",
  "docs/ancestors.md",
  "docs/etymologies.md",
  "docs/traces.md",
  "docs/reconstruction.md",
])("runs the commands of %s that use bundled data", { tags: "slow" }, follow);

it("runs the tutorial, with the bundled family in place of the download", { tags: "slow" }, async () => {
  const cwd = folderWithExamples();
  writeDataset(join(cwd, "walworthpolynesian", "cldf"));
  for (const command of commandsIn("docs/tutorial.md"))
    if (!command.startsWith("git ")) await run(command, cwd);
  expect(readFileSync(join(cwd, "hawaiian.html"), "utf8")).toContain("counterfeeding");
  expect(readFileSync(join(cwd, "hawaiian.foma"), "utf8")).toContain("regex");
});
