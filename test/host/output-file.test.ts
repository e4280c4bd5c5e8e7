import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join, resolve } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { outputFile } from "../../host/output-file.ts";
import { BIN, save, scratch, verner } from "../cli/verner.ts";

const read = (path: string) => fs.readFileSync(path, "utf8");

describe("an output file", () => {
  it("replaces its own earlier output, but not after an edit, nor as another kind", () => {
    const path = join(scratch(), "laws.tex");
    outputFile(path, "report")("first");
    outputFile(path, "report")("second");
    expect(() => outputFile(path, "prior")).toThrow("--force");
    fs.appendFileSync(path, " and my notes");
    expect(() => outputFile(path, "report")).toThrow("--force");
    expect(read(path)).toBe("second and my notes");
    outputFile(path, "report", { force: true })("third");
    expect(read(path)).toBe("third");
  });

  it("leaves a file that appeared while the work was done", () => {
    const path = join(scratch(), "laws.md");
    const write = outputFile(path, "report");
    fs.writeFileSync(path, "mine");
    expect(() => write("report")).toThrow("--force");
    expect(read(path)).toBe("mine");
  });

  it("refuses a folder, or a path in none, before the work", () => {
    expect(() => outputFile(scratch(), "report", { force: true })).toThrow("not a folder");
    expect(() => outputFile(join(scratch(), "no", "r.md"), "report")).toThrow("no such file or directory");
  });

  it("writes through a link, and keeps a private file private", () => {
    const [target, link] = [save("r.md", ""), join(scratch(), "link.md")];
    fs.chmodSync(target, 0o600);
    fs.symlinkSync(target, link);
    outputFile(link, "report")("report");
    expect([read(target), fs.statSync(target).mode & 0o777]).toEqual(["report", 0o600]);
  });
});

describe("the commands that write a file", () => {
  const run = join(scratch(), "run");
  const laws = resolve("examples/hawaiian-laws.txt");
  beforeAll(
    async () =>
      void (await verner(["induce", resolve("examples/hawaiian.tsv"), "--steps", "1", "--out", run])),
  );

  it.each([
    ["words.csv", ["report", run, "--out"]],
    ["page.html", ["trace", run, "--html"]],
    ["run.json", ["trace", run, "--otlp"]],
    ["prior.json", ["prior", run, laws, "--out"]],
    ["family.md", ["family", resolve("examples/polynesian.csv"), "--report"]],
    ["curves.svg", ["grammar", "--curves"]],
  ])("leave the user's %s", async (name, command) => {
    const path = save(name, "mine");
    expect(await verner([...command, path])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("--force"),
    });
    expect(read(path)).toBe("mine");
  });

  it("leave the earlier page, and nothing else, when the new one does not fit", () => {
    const page = save("page.html", "earlier");
    const command = [process.execPath, BIN, "trace", run, "--html", page, "--force"];
    const { status, stderr } = spawnSync("sh", ["-c", 'ulimit -f 8; exec "$@"', "sh", ...command]);
    expect([status, String(stderr)]).toEqual([
      1,
      expect.stringContaining(`Cannot write ${page}: file too large.`),
    ]);
    expect([read(page), fs.readdirSync(join(page, ".."))]).toEqual(["earlier", ["page.html"]]);
  });
});
