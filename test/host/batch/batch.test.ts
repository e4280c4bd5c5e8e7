import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { jsonLines, replaceTask, runPrograms } from "../../../bench/replace-tasks.mjs";
import { BatchFolder } from "../../../host/batch/batch-folder.ts";
import { runSearches } from "../../../host/batch/searches.ts";
import { scriptedServer } from "../../agents/model/scripted-server.ts";
import { save, scratch, verner } from "../../cli/verner.ts";
import { endless, linesOf, slowTool, start, until } from "./processes.ts";

const REPLACE = ["--language", "replace", "--json"];
const tasks = [0, 1, 2, 3].map((id) => replaceTask(id));
const read = (...path: string[]) => readFileSync(join(...path), "utf8");

test("a line a task, in the file's order, whatever the number of jobs", async () => {
  const file = save("tasks.jsonl", jsonLines(tasks));
  const out = join(scratch(), "batch");
  const one = await verner(["batch", file, ...REPLACE, "--jobs", "1", "--out", out]);
  expect(one.status).toBe(0);
  expect(one.stderr).toContain("4 of 4 done, 0 failed");
  const lines = linesOf(one.stdout);
  expect(lines.map(({ id }) => id)).toEqual([0, 1, 2, 3]);
  for (const { id, programs } of lines)
    expect(tasks[id].inputs.map((input) => runPrograms(programs, input))).toEqual(tasks[id].outputs);
  expect(read(out, "results.jsonl")).toBe(one.stdout);
  expect((await verner(["trace", join(out, "tasks", "2")])).status).toBe(0);
  expect((await verner(["batch", file, ...REPLACE, "--jobs", "2"])).stdout).toBe(one.stdout);
});

test("every kind of task runs, and a bad one fails alone with its reason", async () => {
  const good = [
    { id: "inline", inputs: ["kutu", "kai", "ika", "manu"], outputs: ["ʔutu", "ʔai", "iʔa", "manu"] },
    { id: "list", file: "words.tsv", to: "Two" },
    { id: "raw", kind: "replace", inputs: ["ab"], outputs: ["cb"] },
    { id: "capped", kind: "replace", inputs: ["ab"], outputs: ["cb"], options: { maxRules: 0 } },
    { id: "table", kind: "paradigm", file: "nouns.tsv" },
    { id: "sounds", kind: "allophones", file: "forms.tsv", pairs: [["s", "ʃ"]] },
  ];
  const bad = [
    [{ id: "uneven", inputs: ["a"], outputs: [] }, /Line 7: .*differ in number/],
    [{ id: "lost", file: "nowhere.tsv" }, /Cannot read/],
    [{ id: "raw", inputs: ["a"], outputs: ["b"] }, /line 3 has the same id/],
    [{ id: "typo", inputs: ["a"], outputs: ["b"], options: { maxRule: 1 } }, /maxRule/],
    [{ id: "model", inputs: ["a"], outputs: ["b"], options: { tools: ["x.mjs"] } }, /tools/],
    [{ id: "late", kind: "replace", data: { inputs: 1 } }, /list of strings/],
    ["text", /Line 13: .*not a JSON object/],
  ] as const;
  const file = save("tasks.jsonl", jsonLines([...good, ...bad.map(([task]) => task)]));
  const beside = (name: string, rows: string[]) => writeFileSync(join(dirname(file), name), rows.join("\n"));
  beside("words.tsv", ["Proto\tOne\tTwo", "pata\tfata\tpaka", "tipi\ttifi\tkipi", "mutu\tmutu\tmuku"]);
  beside("nouns.tsv", ["one\tmany", "lap\tlapi", "dom\tdomi", "kot\tkoti"]);
  beside("forms.tsv", ["form", "ʃi", "sa", "aʃi", "su", "maʃi", "isa", "osu"]);

  const { status, stdout, stderr } = await verner(["batch", file, "--json", "--jobs", "1"]);
  const [inline, list, raw, capped, table, sounds, ...failed] = linesOf(stdout);
  expect(inline).toMatchObject({ kind: "reflexes", accuracy: 1, rules: [expect.any(String)] });
  expect(list).toMatchObject({ accuracy: 1, rules: [expect.stringMatching(/^t > /)] });
  expect(raw.programs).toEqual([["a", "c"]]);
  expect(capped.programs).toEqual([]);
  expect(table.stems).toEqual(["l a p", "d o m", "k o t"]);
  expect(sounds.lexicon[0]).toBe("s i");
  expect(failed.map(({ error }) => error)).toEqual(bad.map(([, reason]) => expect.stringMatching(reason)));
  expect(stderr).toContain("6 of 13 done, 7 failed");
  expect(status).toBe(1);
});

test.each(["", "protoform\treflex\nka\tʔa\n", '[{"id": 1}]'])(
  "a file with no task is refused: %j",
  async (text) => {
    const { status, stderr } = await verner(["batch", save("tasks.jsonl", text)]);
    expect(stderr).toContain("has no task");
    expect(status).toBe(2);
  },
);

test.each(["SIGKILL", "SIGINT"] as const)(
  "after %s the same command does only what is left",
  { tags: "slow" },
  async (signal) => {
    const file = save("tasks.jsonl", jsonLines([tasks[0], endless("long", 10), tasks[1]]));
    const args = ["batch", file, ...REPLACE, "--jobs", "1"];
    const slowly = [...args, "--tool", slowTool(200)];
    const cwd = scratch();
    const first = start(slowly, { cwd });
    await until(() => first.output.stdout);
    const out = join(cwd, "runs", readdirSync(join(cwd, "runs"))[0]!);
    const trace = (id: string) => join(out, "tasks", id, "trace.jsonl");
    await until(() => existsSync(trace("long")) && read(trace("long")).includes('"step":3'));
    const { status, stdout } = await first.kill(signal);
    if (signal === "SIGINT") expect([status, linesOf(stdout)[1].stopReason]).toEqual([130, "interrupted"]);
    expect(existsSync(join(out, "results.jsonl"))).toBe(false);
    const finished = read(trace("0"));

    const second = await verner(slowly, { cwd });
    expect(second.stderr).toContain("3 of 3 done (1 earlier)");
    expect(read(trace("0"))).toBe(finished);
    const resumed = linesOf(read(trace("long"))).find(({ type }) => type === "resume");
    // A kill may come before the first checkpoint.
    expect(resumed.step).toBeGreaterThanOrEqual(signal === "SIGINT" ? 2 : 0);
    expect(second.stdout).toBe((await verner(args)).stdout);
  },
);

test("a folder takes more tasks, and never other ones", async () => {
  const out = join(scratch(), "batch");
  const run = (some: unknown[], ...flags: string[]) =>
    verner(["batch", save("tasks.jsonl", jsonLines(some)), ...REPLACE, "--out", out, ...flags]);
  await run([tasks[0], { id: 1, inputs: ["mistyped"] }]);
  expect((await run(tasks.slice(0, 2))).stderr).toContain("2 of 2 done (1 earlier)");
  const results = read(out, "results.jsonl");
  for (const refused of [await run(tasks.slice(0, 2), "--seed", "1"), await run(tasks.slice(1, 2))]) {
    expect(refused.stderr).toContain("holds another batch");
    expect(refused.status).toBe(2);
  }
  expect(read(out, "results.jsonl")).toBe(results);
});

test("every id has a folder of its own, inside the batch's", () => {
  const ids = ["a", "A", "../a", "..", "a/b", "a-b", "nul", "Māori", "Maori", "x".repeat(500)];
  const runs = ids.map((id) => new BatchFolder("batch").runOf(id));
  expect(new Set(runs.map(dirname))).toEqual(new Set([join("batch", "tasks")]));
  expect(new Set(runs.map((run) => run.toLowerCase())).size).toBe(ids.length);
});

test("the library runs searches with no folder, and stops when its caller does", async () => {
  const searches = tasks.map(({ id, ...data }) => ({ id, spec: { kind: "replace", data } }));
  let done = 0;
  for await (const outcome of runSearches(searches, { jobs: 1, onProgress: (now) => (done = now.done) })) {
    expect(outcome).toMatchObject({ id: 0, result: { stopReason: "solved" } });
    break;
  }
  expect(done).toBeLessThan(3);
});

test("a thread that served an earlier batch sends the key as it is now, or none", async () => {
  const server = await scriptedServer({});
  const args = [
    "batch",
    save("tasks.jsonl", jsonLines([tasks[0]])),
    ...REPLACE,
    "--jobs",
    "1",
    "--steps",
    "0",
  ];
  for (const OPENAI_API_KEY of ["first", "second", undefined])
    await verner([...args, "--model", `m@${server.url}`], {
      env: { OPENAI_API_KEY, OPENAI_BASE_URL: server.url },
    });
  const keys = server.requests.map(({ headers }) => headers.authorization);
  expect(keys).toEqual(["Bearer first", "Bearer second", undefined]);
});
