import { spawnSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { INSTALLATIONS, ROOT } from "./installation.ts";

const INSTALLING_MS = 900_000;

function shell(command: string, cwd: string) {
  const env = {
    ...process.env,
    NO_COLOR: "1",
    FORCE_COLOR: undefined,
    PATH: join(cwd, "node_modules", ".bin") + delimiter + process.env.PATH,
  };
  const script = `set -o pipefail; ${command.replaceAll("npx verner", "verner")}`;
  const { status, stdout, stderr } = spawnSync("bash", ["-c", script], { cwd, env, encoding: "utf8" });
  expect(status, `${command}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

/** Saves a page's files, runs its console blocks, and expects each line that they show but `…`. */
function follow(page: string, project: string) {
  shell("cp -r node_modules/verner/examples .", project);
  let commands = 0;
  const text = readFileSync(join(ROOT, page), "utf8");
  for (const [, info, block] of text.matchAll(/^```(.+)\n([\s\S]*?)^```/gm)) {
    const file = /file=(\S+)/.exec(info!)?.[1];
    if (file) writeFileSync(join(project, file), block!);
    if (info !== "console") continue;
    for (const exchange of block!.split(/^\$ /m).slice(1)) {
      const [command, ...shown] = exchange.trimEnd().split("\n");
      const printed = shell(command!, project).split("\n");
      for (const line of shown) if (line !== "…") expect(printed, command).toContain(line);
      commands++;
    }
  }
  rmSync(join(project, "runs"), { recursive: true, force: true });
  expect(commands).toBeGreaterThan(2);
}

function expectWorking(project: string) {
  const words = "node_modules/verner/examples/hawaiian.tsv";
  const { rules } = JSON.parse(shell(`verner induce ${words} --steps 1 --json --out by-command`, project));
  expect(rules.length).toBeGreaterThan(0);
  const script = `import { induce, resume } from "verner";
    await induce("${words}", { steps: 0, out: "by-import" });
    console.log(JSON.stringify((await resume("by-import", { steps: 1 })).rules));`;
  writeFileSync(join(project, "use.js"), script);
  expect(JSON.parse(shell("node use.js", project))).toEqual(rules);
}

describe("installed from a tarball", { tags: "slow" }, () => {
  let project: string;
  beforeAll(() => {
    project = INSTALLATIONS.tarball();
  }, INSTALLING_MS);

  test("the command and the import both work", () => expectWorking(project));

  test("the types are there, and catch mistakes", () => {
    const source = `import { defineTool, induce, z } from "verner";
      const tool = defineTool({ name: "t", description: "", schema: z.object({ n: z.number() }), run: ({ n }) => n + 1 });
      const result = await induce("words.tsv", { maxRules: 3, tools: [tool, "other.mjs"] });
      export const laws: readonly string[] = result.rules;
      // @ts-expect-error
      export const reward: string = result.reward;
      // @ts-expect-error
      await induce("words.tsv", { strategy: "bush" });`;
    writeFileSync(join(project, "typed.ts"), source);
    const tsc = join(ROOT, "node_modules", ".bin", "tsc");
    shell(`"${tsc}" --noEmit --strict --skipLibCheck --module nodenext --target es2022 typed.ts`, project);
  });

  test.each(["docs/tools.md", "docs/runs.md", "docs/library.md"])(
    "the examples of %s run",
    (page) => follow(page, project),
    INSTALLING_MS,
  );

  test("every export is documented", () => {
    const names = shell(
      `node --input-type=module -e 'console.log(...Object.keys(await import("verner")))'`,
      project,
    );
    const page = readFileSync(join(ROOT, "docs/library.md"), "utf8");
    expect(
      names
        .trim()
        .split(" ")
        .filter((name) => !page.includes(`\`${name}\``)),
    ).toEqual([]);
  });
});

test("installed from a git URL, the command and the import both work", {
  tags: "slow",
  timeout: INSTALLING_MS,
}, ({ skip }) => {
  skip(!process.env.CI, "it needs a registry: set CI to run it");
  expectWorking(INSTALLATIONS.git());
});
