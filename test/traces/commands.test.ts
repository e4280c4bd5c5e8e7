import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { save, scratch, verner } from "../cli/verner.ts";
import { SCRIPT, textOf } from "./scripted-run.ts";

const run = save("trace.jsonl", textOf(SCRIPT));
const trace = (...args: string[]) => verner(["trace", run, ...args]);

describe("verner trace", () => {
  test("prints the tree, with backtracks and reasons, and no terminal code of the trace's", async () => {
    const { stdout } = await trace("--all");
    expect(stdout).toMatch(/^├─○ 2 +\+ t > k \/ _ u +58\.0 +−12\.0 .*its branch leads to node 5/m);
    expect(stdout).toMatch(/^★ 3 +\+ k > ʔ .*\n.*↩ step 4 backtracks to 2/m);
    expect(stdout).toContain("SyntaxError near </script>");
    expect(stdout).not.toContain("\u001b");
  });

  test("with --json, prints JSON alone", async () => {
    const report = JSON.parse((await trace("--json", "--word", "louse", "--law", "ʔ")).stdout);
    expect(report).toMatchObject({
      best: 3,
      tree: [{ node: 3, fate: "best" }],
      derivations: [{ output: "ʔ u k u" }],
    });
  });

  test("shows one node, with its code, its words, its goals and a derivation", async () => {
    const { stdout } = await trace("--node", "1", "--word", "eye");
    for (const part of ["/* 1.1 */", "Mends 3 words", "what became of *k?", "m  a  k  a    1. t > k"])
      expect(stdout).toContain(part);
  });

  test("follows a run to its end, a line of JSON a step", async () => {
    const lines = (await trace("--follow", "--json")).stdout.trim().split("\n");
    expect(lines.map((line) => JSON.parse(line))).toMatchObject([
      ...[0, 1, 2, 3].map((step) => ({ step })),
      { step: 4, backtrack: { from: 3, to: 2 } },
      { stopReason: "no-open-goals" },
    ]);
  });

  test("lists the calls, and exports them", async () => {
    expect((await trace("--calls")).stdout).toMatch(/model tiny +3\.0 ms +120 +30/);
    const file = join(scratch(), "otlp.json");
    await trace("--otlp", file);
    expect(JSON.parse(readFileSync(file, "utf8"))).toHaveProperty("resourceSpans");
  });

  test.each([
    [["--node", "9"], "Its nodes are 0 to 5"],
    [["--agent", "nobody"], "symbolic, tiny"],
    [["--html", "no/such/folder.html"], "Cannot write"],
    [["--html", run], "--force"],
  ])("refuses %j", async (args, message) => {
    expect(await trace(...args)).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(message),
    });
  });
});

describe("verner compare", () => {
  const other = save(
    "trace.jsonl",
    textOf(SCRIPT).replace('"seed":0', '"seed":7').replaceAll('"rule":"k > ʔ"', '"rule":"k > ʔ / # _"'),
  );

  test("finds where two runs part, and the laws and words that differ", async () => {
    expect(JSON.parse((await verner(["compare", run, other, "--json"])).stdout)).toMatchObject({
      settings: [{ name: "seed", values: [0, 7] }],
      firstDifferentStep: 2,
      pathsPart: [
        { after: 1, next: { title: "+ k > ʔ" } },
        { after: 1, next: { title: "+ k > ʔ / # _" } },
      ],
      laws: [
        { law: "k > ʔ", numbers: [1, null] },
        { law: "k > ʔ / # _", numbers: [null, 1] },
        { law: "t > k", numbers: [2, 2] },
      ],
      words: [
        [
          { output: "i ʔ a", derived: true },
          { output: "i k a", derived: false },
        ],
      ],
    });
    expect((await verner(["compare", run, other])).stdout).toContain(
      "1 of 5 differ; A alone derives 1, and B alone 0",
    );
  });

  test("says so where they agree", async () => {
    expect((await verner(["compare", run, run])).stdout).toMatch(
      /same steps[\s\S]*laws are the same[\s\S]*Every word/,
    );
  });
});
