import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { executeRun } from "../../host/run.ts";
import { readRecord } from "../../host/run-folder.ts";
import { remember } from "../../host/user-state.ts";
import { scriptedServer } from "../agents/model/scripted-server.ts";
import { scratch, verner } from "../cli/verner.ts";
import { copyOfFixture } from "../fixtures/copy.ts";
import { moduleWith } from "./plug-ins/modules.ts";

const KEY = "made-up-key-0123456789";

/** A user who has run nothing yet, and has a key. */
function newUser() {
  const env = { XDG_STATE_HOME: scratch(), MY_KEY: KEY };
  return { env, run: (...args: string[]) => verner(args, { env }) };
}

function edit(run: string, fields: object) {
  const path = join(run, "run.json");
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), ...fields }));
}

/** A stored run, whose record names a server of this test's and the user's key. */
async function runWithModel(name: string) {
  const [run, server] = [copyOfFixture(`0.2.0/${name}`), await scriptedServer({})];
  const models = { models: [{ name: "m", baseUrl: server.url, keyVariable: "MY_KEY" }], planner: "symbolic" };
  edit(run, { models });
  const keys = () => [...new Set(server.requests.map(({ headers }) => headers.authorization))];
  return { run, server, keys, models };
}

function markingTool() {
  const mark = join(scratch(), "loaded");
  const tool =
    moduleWith(`import { writeFileSync } from "node:fs"; writeFileSync(${JSON.stringify(mark)}, "");
    export const idle = { name: "idle", description: "", schema: z.object({}), run() {} };`);
  return { tool, mark };
}

const refused = (text: string) => ({ status: 2, stderr: expect.stringContaining(text) });

describe("a stranger's model", () => {
  test("is not asked after a replay, by the replay or by its original", async () => {
    const { run, server } = await runWithModel("family");
    const [user, replayed] = [newUser(), join(scratch(), "replayed")];
    await user.run("replay", run, "--out", replayed);
    const result = readFileSync(join(run, "result.json"), "utf8");
    for (const folder of [replayed, run])
      expect(await user.run("resume", folder)).toMatchObject(refused(`the key in MY_KEY, to ${server.url}`));
    expect(server.requests).toEqual([]);
    expect(readFileSync(join(run, "result.json"), "utf8")).toBe(result);
  });

  test.each([
    ["family", 2],
    ["induce-stopped", 0],
  ])("is not asked by a run that calls itself a replay: %s", async (name, status) => {
    const { run, server } = await runWithModel(name);
    edit(run, { replay: { run, stop: { step: 1, reason: "interrupted" } } });
    expect(await newUser().run("resume", run)).toMatchObject({ status });
    expect(server.requests).toEqual([]);
  });

  test("is not asked by a fork", async () => {
    const { run, server } = await runWithModel("family");
    const [user, forked] = [newUser(), join(scratch(), "forked")];
    await user.run("fork", run, "--out", forked);
    expect(await user.run("resume", forked, "--jobs", "1", "--steps", "0")).toMatchObject({ status: 0 });
    expect(server.requests).toEqual([]);
  });

  test("is asked once it is named, with no key unless that is named too, and need not be named again", async () => {
    const { run, server, keys } = await runWithModel("family-stopped");
    const user = newUser();
    expect(await user.run("resume", run, "--jobs", "1", "--model", `m@${server.url}`)).toMatchObject({
      status: 0,
    });
    expect(keys()).toEqual([undefined]);
    expect(await user.run("resume", run)).toMatchObject({ status: 0 });
  });

  test("gets no other key than the one that was named for it", async () => {
    const { run, server, models } = await runWithModel("induce-stopped");
    const user = newUser();
    await user.run("resume", run, "--steps", "1", "--model", `m@${server.url}`);
    edit(run, { models });
    expect(await user.run("resume", run)).toMatchObject(refused("--model-key m=MY_KEY"));
  });
});

test.each(["resume", "replay"])("%s loads a stranger's tools only once they are named", async (command) => {
  const [run, { tool, mark }, user] = [copyOfFixture("0.2.0/induce-stopped"), markingTool(), newUser()];
  edit(run, { tools: [tool] });
  expect(await user.run(command, run)).toMatchObject(refused(`verner ${command} ${run} --tool ${tool}`));
  expect(existsSync(mark)).toBe(false);
  await user.run(command, run, "--tool", tool);
  rmSync(mark);
  await user.run(command, run);
  expect(existsSync(mark)).toBe(true);
});

test("what 0.2.0 noted of a run holds for its tools, but not for its models, which a replay may have noted", async () => {
  const [{ run, server, models }, { tool, mark }, user] = [
    await runWithModel("induce-stopped"),
    markingTool(),
    newUser(),
  ];
  edit(run, { tools: [tool] });
  vi.stubEnv("XDG_STATE_HOME", user.env.XDG_STATE_HOME);
  onTestFinished(() => void vi.unstubAllEnvs());
  remember("runs", JSON.stringify([readRecord(run).task, [tool], models]), "chosen");
  expect(await user.run("resume", run)).toMatchObject(refused("MY_KEY"));
  expect(server.requests).toEqual([]);
  expect(await user.run("resume", run, "--steps", "1", "--model", `m@${server.url}`)).toMatchObject({
    status: 0,
  });
  expect(existsSync(mark)).toBe(true);
});

test("a search makes no model of a record unless its caller allows it, whatever the way there", async () => {
  const { run, server } = await runWithModel("induce-stopped");
  await expect(executeRun(readRecord(run), {})).rejects.toThrow("MY_KEY");
  expect(server.requests).toEqual([]);
});
