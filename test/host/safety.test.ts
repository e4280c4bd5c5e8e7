import { appendFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { batch, induce, resume } from "../../index.ts";
import { scriptedServer, status } from "../agents/model/scripted-server.ts";
import { save, scratch, verner } from "../cli/verner.ts";
import { moduleWith } from "./plug-ins/modules.ts";

const LIST = resolve("examples/hawaiian.tsv");
const TASK = {
  inputs: ["mata", "tolu", "tai", "ata", "tiu", "lima"],
  outputs: ["maka", "kolu", "kai", "aka", "kiu", "lima"],
};
const tasksFile = (...tasks: object[]) =>
  save("tasks.jsonl", tasks.map((task) => JSON.stringify(task)).join("\n"));
const linesOf = async (...call: Parameters<typeof batch>) => {
  const lines = [];
  for await (const line of batch(...call)) lines.push(line);
  return lines;
};
const toolThat = (body: string) =>
  moduleWith(
    `export const own = { name: "own", description: "", provides: "proposals", schema: z.object({}), run() { ${body} } };`,
  );

describe("a user's files", () => {
  test("resume leaves an edited rule file alone, and saves its laws beside it", async () => {
    const out = join(scratch(), "run");
    await induce(LIST, { out, steps: 1 });
    appendFileSync(join(out, "rules.txt"), "a > e / _ i\n");
    const edited = readFileSync(join(out, "rules.txt"), "utf8");
    const result = await resume(out, { steps: 50 });
    expect(readFileSync(join(out, "rules.txt"), "utf8")).toBe(edited);
    expect(readFileSync(join(out, "rules-found.txt"), "utf8")).toBe(result.ruleFile);
    expect(result.notices.at(-1)).toMatch(/was edited.*rules-found\.txt/);
  });

  test("a batch never replaces a results.jsonl that no batch wrote", async () => {
    const tasks = save("results.jsonl", JSON.stringify({ id: 1, ...TASK }));
    await expect(linesOf(tasks, { out: dirname(tasks) })).rejects.toThrow(/not written by a batch/);
    expect(readdirSync(dirname(tasks))).toEqual(["results.jsonl"]);
  });

  test("a second batch on one folder is refused while the first runs", async () => {
    const [tasks, out] = [tasksFile({ id: 1, ...TASK }, { id: 2, ...TASK }), scratch()];
    const first = batch(tasks, { out, jobs: 1 });
    await first.next();
    await expect(linesOf(tasks, { out })).rejects.toThrow(/in use by a batch/);
    for await (const _ of first);
    expect(await linesOf(tasks, { out })).toHaveLength(2);
    expect(readFileSync(join(out, "results.jsonl"), "utf8").trim().split("\n")).toHaveLength(2);
  });
});

describe("failures are no results", () => {
  test("a task whose model fails keeps its symbolic laws, counts as failed, and is tried again", async () => {
    let isUp = false;
    const answer = () => (isUp ? '{"agenda": []}' : status(503));
    const server = await scriptedServer({ planner: answer, coder: answer });
    const options = { out: scratch(), models: { models: [{ name: "m", baseUrl: server.url }], retries: 0 } };
    const tasks = tasksFile({ id: "a", ...TASK });
    expect(await linesOf(tasks, options)).toMatchObject([
      { error: expect.stringContaining("503"), rules: ["t > k"] },
    ]);
    isUp = true;
    const [line] = await linesOf(tasks, options);
    expect(line).toMatchObject({ rules: ["t > k"] });
    expect(line).not.toHaveProperty("error");
  });

  test("a tool that throws fails a batch and a family, and the family's report says so", async () => {
    const tool = toolThat('throw new Error("out of ink");');
    const failed = { status: 1, stdout: expect.stringContaining("out of ink") };
    expect(await verner(["batch", tasksFile({ id: "a", ...TASK }), "--tool", tool])).toMatchObject(failed);
    expect(
      await verner(["family", resolve("examples/polynesian.csv"), "--to", "Maori", "--tool", tool]),
    ).toMatchObject(failed);
  });

  test("results are not reused once a tool, or a file that it names, is edited", async () => {
    const tool = toolThat('return []; "./laws.txt";');
    const [tasks, out] = [tasksFile({ id: "a", ...TASK }), scratch()];
    await linesOf(tasks, { out, tools: [tool] });
    writeFileSync(join(dirname(tool), "laws.txt"), "t > k");
    await expect(linesOf(tasks, { out, tools: [tool] })).rejects.toThrow(/tool code/);
  });

  test("a field that is meant as an option fails its task", async () => {
    const lines = await linesOf(
      tasksFile({ ...TASK, maxRules: 1 }, { ...TASK, optoins: {} }, { ...TASK, date: 1990 }),
    );
    expect(lines.map(({ error }) => error)).toEqual([
      expect.stringContaining('"options": {"maxRules"'),
      expect.stringContaining('Did you mean "options"?'),
      undefined,
    ]);
  });
});
