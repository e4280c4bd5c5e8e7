import * as fs from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { save, scratch, verner } from "../../cli/verner.ts";
import { copyOfFixture, fixture } from "../../fixtures/copy.ts";

/** Moves what stands at a path to a folder of its own, and leaves a link to it. Gives that folder. */
function linkOut(path: string): string {
  const elsewhere = scratch();
  if (fs.existsSync(path)) fs.renameSync(path, join(elsewhere, "target"));
  fs.symlinkSync(join(elsewhere, "target"), path);
  return elsewhere;
}

const contentsOf = (folder: string) =>
  fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => {
    const { ino, size, mtimeMs } = fs.statSync(join(folder, name));
    return { name, ino, size, mtimeMs };
  });

/** Runs a command while `path` is a link, and checks that nothing changed where it leads. */
async function withLinkAt(path: string, command: string[]) {
  const elsewhere = linkOut(path);
  const before = contentsOf(elsewhere);
  const result = await verner(command);
  expect(contentsOf(elsewhere)).toEqual(before);
  return result;
}

const refusalOf = (path: string) => ({
  status: 2,
  stderr: expect.stringContaining(`${path} is a symbolic link`),
});

describe("a symbolic link in a run folder", () => {
  test.each(["run.json", "result.json", "rules.txt", "digests.json"])("is replaced at %s", async (name) => {
    const run = copyOfFixture("0.2.0/induce-stopped");
    expect(await withLinkAt(join(run, name), ["resume", run, "--steps", "2"])).toMatchObject({ status: 0 });
    expect(fs.lstatSync(join(run, name)).isFile()).toBe(true);
  });

  test.each([
    ["induce-stopped", "trace.jsonl"],
    ["induce-stopped", "checkpoints.sqlite"],
    ["family", "branches"],
    ["family", "daughters"],
    ["family", "daughters/west"],
  ])("is refused in %s at %s", async (stored, name) => {
    const run = copyOfFixture(`0.2.0/${stored}`);
    const path = join(run, name);
    expect(await withLinkAt(path, ["resume", run, "--jobs", "1"])).toMatchObject(refusalOf(path));
  });

  test.each(["rules.txt", "trace.jsonl", "checkpoints.sqlite", "checkpoints.sqlite-wal"])(
    "gets no new file made where it leads, at %s",
    async (name) => {
      const [list, out] = [save("words.txt", "pa > fa\npi > fi\npu > fu\n"), scratch()];
      await withLinkAt(join(out, name), ["induce", list, "--steps", "1", "--out", out]);
    },
  );
});

test.each(["tasks", ".lock", ".results.jsonl.new"])(
  "a link in a batch folder is refused at %s",
  async (name) => {
    const more = '{"id": "b", "inputs": ["pa", "pi", "pu"], "outputs": ["fa", "fi", "fu"]}';
    const tasks = save("tasks.jsonl", fs.readFileSync(fixture("format-1/tasks.jsonl"), "utf8") + more);
    const out = copyOfFixture("format-1/batch");
    const path = join(out, name);
    expect(await withLinkAt(path, ["batch", tasks, "--out", out, "--jobs", "1"])).toMatchObject(
      refusalOf(path),
    );
  },
);

test("the run folder itself may be a link", async () => {
  const link = join(scratch(), "run");
  fs.symlinkSync(copyOfFixture("0.2.0/induce-stopped"), link);
  expect(await verner(["resume", link, "--steps", "2"])).toMatchObject({ status: 0 });
});
