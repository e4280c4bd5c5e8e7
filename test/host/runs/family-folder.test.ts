import { appendFileSync, cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { reconstruct } from "verner";
import { beforeAll, describe, expect, test } from "vitest";
import { save, scratch, verner, vernerJson } from "../../cli/verner.ts";
import { copyOfFixture, fixture } from "../../fixtures/copy.ts";

const WORDS =
  "pala sina kumi tapu misa loki pisu naku supe kelo rapi tosa yake pemu lusi moka nipo sare tiku meya";
const rows = WORDS.split(" ").map((word) => [
  word.replace("p", "f"),
  word.replace("s", "š"),
  word.replace("k", "č"),
]);
const table = save(
  "family.tsv",
  [["North", "South", "West"], ...rows].map((row) => row.join("\t")).join("\n"),
);
const OPTIONS = { transcription: "americanist", jobs: 1 } as const;

const read = (...path: string[]) => readFileSync(join(...path), "utf8");
const [finished, report] = [join(scratch(), "run"), join(scratch(), "family.md")];

/** A run that was interrupted once its protoforms were found. */
async function stopped(more = {}) {
  const [out, stop] = [join(scratch(), "run"), new AbortController()];
  const onEvent = ({ type }) => type === "finish" && stop.abort();
  await reconstruct(table, { ...OPTIONS, out, signal: stop.signal, onEvent, ...more });
  return out;
}

/** As on another machine: in another place, and with no note of this user's. */
function moved(run: string) {
  const copy = join(scratch(), "moved");
  cpSync(run, copy, { recursive: true });
  return copy;
}
const resumedElsewhere = (run: string, ...args: string[]) =>
  vernerJson(["resume", run, "--jobs", "1", ...args], { env: { XDG_STATE_HOME: scratch() } });

beforeAll(() => reconstruct(table, { ...OPTIONS, out: finished, report }).then(() => {}));

describe("resume knows Verner's own files", () => {
  test("in a folder that was moved", async () => {
    const run = join(scratch(), "run");
    await reconstruct(table, { ...OPTIONS, out: run, steps: 0 });
    const copy = moved(run);
    expect((await resumedElsewhere(copy, "--steps", "50")).notices.join()).not.toContain("edited");
    for (const name of ["tree.nwk", "wordlist.tsv", "daughters/west/rules.txt"])
      expect(read(copy, name)).toBe(read(finished, name));
  });

  test("when they are of an earlier state, and the result that would vouch for them is gone", async () => {
    const run = moved(finished);
    rmSync(join(run, "result.json"));
    rmSync(join(run, "daughters/north/result.json"));
    for (const name of ["run.json", "trace.jsonl"]) rmSync(join(run, "daughters/south", name));
    writeFileSync(join(run, "daughters/west/checkpoints.sqlite"), "half");
    const record = JSON.parse(read(run, "run.json"));
    writeFileSync(
      join(run, "run.json"),
      JSON.stringify({ ...record, settings: { ...record.settings, maxRules: 0 } }),
    );
    expect((await resumedElsewhere(run)).notices.join()).not.toContain("edited");
    for (const name of ["north", "south", "west"])
      expect((await vernerJson(["check", join(run, "daughters", name)])).rules).toEqual([]);
  });

  test.each(["family", "family-stopped"])(
    "in a folder of 0.2.0, which has no list of them: %s",
    async (name) => {
      const run = copyOfFixture(`0.2.0/${name}`);
      // With another gloss in the record, the word list to be written differs from the one that is there.
      writeFileSync(
        join(run, "run.json"),
        read(run, "run.json").replace('"gloss":"stone"', '"gloss":"rock"'),
      );
      expect((await resumedElsewhere(run)).notices.join()).not.toContain("edited");
      expect(read(run, "wordlist.tsv")).toContain("rock");
    },
  );

  test.each([() => moved(finished), () => copyOfFixture("0.2.0/family")])(
    "and keeps an edit (%#)",
    async (copy) => {
      const run = copy();
      const names = ["wordlist.tsv", "daughters/west/rules.txt"];
      for (const name of names) appendFileSync(join(run, name), "; mine\n");
      const { notices } = await resumedElsewhere(run);
      for (const name of names) {
        expect(read(run, name)).toContain("; mine");
        expect(notices.join()).toContain(`${join(run, name)} was edited`);
      }
      expect(read(run, "daughters/west/rules-found.txt")).toContain("k > ");
    },
  );
});

describe("resume writes the report", () => {
  test("that the run was begun with, also once the folder has moved", async () => {
    const path = join(scratch(), "family.md");
    await vernerJson(["resume", moved(await stopped({ report: path })), "--jobs", "1"]);
    expect(read(path)).toBe(read(report));
  });

  test("that is named, but not one that a stranger's run names", async () => {
    const [run, named] = [moved(finished), join(scratch(), "named.md")];
    const theirs = join(scratch(), "theirs.md");
    writeFileSync(
      join(run, "run.json"),
      JSON.stringify({ ...JSON.parse(read(run, "run.json")), report: theirs }),
    );
    expect((await resumedElsewhere(run)).notices.join()).toContain("The report was not written");
    await resumedElsewhere(run, "--report", named);
    expect([existsSync(theirs), read(named)]).toEqual([false, read(report)]);
  });

  test("unless it was edited, and then still finishes the run", async () => {
    const path = join(scratch(), "family.md");
    const run = await stopped({ report: path });
    writeFileSync(path, "mine");
    const { notices, rules } = await vernerJson(["resume", run, "--jobs", "1"]);
    expect([read(path), rules.length]).toEqual(["mine", 3]);
    expect(notices.join()).toMatch(/not written.*--force/);
  });
});

describe("report takes a family's run", () => {
  test("and gives what reconstruct wrote", async () => {
    expect(read(report)).toContain("k > č");
    expect(await verner(["report", finished])).toMatchObject({ status: 0, stdout: read(report) });
    expect(await verner(["report", finished, "--out", report])).toMatchObject({ status: 0 });
  });

  test("of 0.2.0, under a title", async () => {
    const { stdout } = await verner([
      "report",
      fixture("0.2.0/family"),
      "--format",
      "html",
      "--title",
      "Isles",
    ]);
    expect(stdout).toMatch(/<title>Isles<.*p &gt; f.*s &gt; h.*k &gt; ʔ/s);
  });

  test("whose nodes were stored in another order, and gives each branch its own laws", async () => {
    const run = moved(finished);
    const result = JSON.parse(read(run, "result.json"));
    for (const list of [result.nodes, result.branches]) list.push(...list.splice(1).reverse());
    writeFileSync(join(run, "result.json"), JSON.stringify(result));
    const rowsOf = (text: string) => text.match(/^\|.*/gm).toSorted();
    expect(rowsOf((await verner(["report", run])).stdout)).toEqual(rowsOf(read(report)));
  });

  test("and says that a stopped one lacks laws", async () => {
    const { stderr } = await verner(["report", fixture("0.2.0/family-stopped-in-branches")]);
    expect(stderr).toMatch(/was interrupted.*verner resume/);
  });

  test.each([[["--format", "csv"]], [["--to", "West"]], [["--no-fold"]]])(
    "but not with %j",
    async (flags) => {
      expect(await verner(["report", finished, ...flags])).toMatchObject({
        status: 2,
        stderr: expect.stringContaining(join(finished, "daughters")),
      });
    },
  );
});
