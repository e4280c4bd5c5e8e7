import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { moduleWith } from "../host/plug-ins/modules.ts";
import { essence, inventedPairs, tableOf } from "../host/runs/invented.ts";
import { BIN, save, scratch, verner } from "./verner.ts";

const words = save("words.tsv", tableOf(inventedPairs(48)));
const INDUCE = ["induce", words, "--steps", "8", "--json"];

const home = scratch();
const unbroken = JSON.parse((await verner(INDUCE, { cwd: home })).stdout);
const original = join(home, unbroken.run);

const traceSize = (run: string) => statSync(join(run, "trace.jsonl"), { throwIfNoEntry: false })?.size ?? -1;

/** Starts the command, and waits until the run's trace has grown past `size`. */
async function underWay(args: string[], run: string, size: number) {
  const child = spawn(process.execPath, [BIN, ...args]);
  let stdout = "";
  child.stdout.on("data", (chunk) => (stdout += chunk));
  const ended = once(child, "close").then(([status]) => ({ status, stdout }));
  await vi.waitUntil(() => traceSize(run) > size || child.exitCode !== null, {
    timeout: 100_000,
    interval: 2,
  });
  return { child, ended };
}

async function resumed(run: string) {
  const { status, stdout, stderr } = await verner(["resume", run, "--json"]);
  expect(status, stderr).toBe(0);
  return essence(JSON.parse(stdout));
}

test("a run goes by default into a new folder under runs/", () => {
  expect(unbroken.run).toMatch(/^runs.\d{8}-\d{6}-words-\w{4}$/);
  expect(JSON.parse(readFileSync(join(original, "result.json"), "utf8"))).toEqual(unbroken);
});

test("after kill -9, again and again, the run ends as an unbroken one", { tags: "slow" }, async () => {
  const run = scratch();
  let kills = 0;
  for (const share of [0, 0.05, 0.2, 0.3]) {
    const args = existsSync(join(run, "run.json")) ? ["resume", run] : [...INDUCE, "--out", run];
    const { child, ended } = await underWay(args, run, traceSize(run) + share * traceSize(original));
    child.kill("SIGKILL");
    if ((await ended).status === null) kills++;
  }
  expect(kills).toBeGreaterThan(2);
  expect(await resumed(run)).toEqual(essence(unbroken));
});

test("Ctrl-C gives 130 and the best so far, and meanwhile no other process can take the folder", {
  tags: "slow",
}, async () => {
  // It holds the run in its second step until the file is there.
  const gate = join(scratch(), "open");
  const tool = moduleWith(`
    import { existsSync } from "node:fs";
    export default {
      name: "gate", description: "", provides: "goals", timeoutSeconds: 600, schema: z.object({ rules: z.any() }),
      run: ({ rules }) => rules.length === 0 || existsSync(${JSON.stringify(gate)}) ? [] : new Promise(() => {}),
    };`);
  const run = scratch();
  const { child, ended } = await underWay([...INDUCE, "--out", run, "--tool", tool], run, 0);
  await vi.waitUntil(() => readFileSync(join(run, "trace.jsonl"), "utf8").includes('"parent":0'), 100_000);
  expect(await verner(["resume", run])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("in use"),
  });

  child.kill("SIGINT");
  const { status, stdout } = await ended;
  const { stopReason, rules } = JSON.parse(stdout);
  expect([status, stopReason]).toEqual([130, "interrupted"]);
  expect(readFileSync(join(run, "rules.txt"), "utf8")).toContain(rules[0]);
  cpSync(words, gate);
  expect(await resumed(run)).toEqual(essence(unbroken));
});

test("a disk that fills gives a clear error, and a run that can be resumed", async () => {
  const run = scratch();
  // A limit on the size of files, in blocks of 512 bytes, fails a write as a full disk does.
  const limited = `ulimit -f ${Math.floor((traceSize(original) * 0.8) / 512)}; exec "$@"`;
  const full = spawnSync("sh", ["-c", limited, "sh", process.execPath, BIN, ...INDUCE, "--out", run], {
    encoding: "utf8",
  });
  expect(full).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(/disk is full.*verner resume/),
  });
  expect(await resumed(run)).toEqual(essence(unbroken));
});

test("replay confirms the run, and fork takes other settings", async () => {
  expect(await verner(["replay", original])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("identical"),
  });
  const forked = await verner([
    "fork",
    original,
    "--node",
    "1",
    "--max-rules",
    "2",
    "--steps",
    "2",
    "--json",
  ]);
  expect(JSON.parse(forked.stdout).rules).toHaveLength(2);
});

test.each([
  [["induce", words, "--steps", "1.5"], /--steps.*whole number/],
  [["induce", words, "--time", "0"], /--time.*above 0/],
  [["induce", words, "--rule-price", ""], /--rule-price/],
  [["induce", words, "--without", "goals"], /goal-tree, backtracking, insertion/],
  [["induce", words, "--out", words], /Cannot make the run folder/],
  [["resume", "."], /not a run folder/],
  [["tools", "align", "{from"], /must be a JSON object/],
  [["tools", "align", '{"from": "pa"}'], /needs the argument "to"/],
])("bad usage gives status 2 and leaves nothing behind (%#)", async (args, message) => {
  const cwd = scratch();
  expect(await verner(args, { cwd })).toEqual({
    status: 2,
    stdout: "",
    stderr: expect.stringMatching(message),
  });
  expect(readdirSync(cwd)).toEqual([]);
});

describe("tools", () => {
  const noisy = moduleWith(`export default {
    name: "noisy", description: "Fails.", provides: "goals", schema: z.object({}),
    run() { console.log("thinking"); throw new Error("no idea"); },
  };`);

  test("are listed", async () => {
    const { stdout } = await verner(["tools", "--tool", noisy]);
    expect(stdout).toContain("align(from, to)  [built in]");
    expect(stdout).toContain("noisy()  [provides goals]\n  Fails.");
  });

  test("print, and fail, on standard error alone", async () => {
    const { status, stdout, stderr } = await verner([
      "induce",
      words,
      "--steps",
      "1",
      "--json",
      "--tool",
      noisy,
    ]);
    expect([status, JSON.parse(stdout).steps]).toEqual([0, 1]);
    expect(stderr).toContain("thinking");
    expect(stderr).toMatch(/Tool noisy failed.*no idea/);
  });
});

test("a reader that has closed both pipes, as `2>&1 | head` does, is no failure", async () => {
  const child = spawn(process.execPath, [BIN, "read", "examples/hawaiian.tsv"]);
  child.stdout.destroy();
  child.stderr.destroy();
  expect(await once(child, "exit")).toEqual([0, null]);
});
