import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scriptedServer } from "../../agents/model/scripted-server.ts";
import { scratch, verner, vernerJson } from "../../cli/verner.ts";
import { copyOfFixture, fixture } from "../../fixtures/copy.ts";
import { dataOfPage } from "../pages.ts";

const stored = (name: string) => fixture(`0.2.0/${name}`);
const copyOf = (name: string) => copyOfFixture(`0.2.0/${name}`);
const jsonIn = (run: string, name: string) => JSON.parse(readFileSync(join(run, name), "utf8"));

const FAMILIES = ["family", "family-stopped", "family-stopped-in-branches"];
const LAWS = { north: "p > f", south: "s > h", west: "k > ʔ" };
/** All but the last, a compound. */
const PROTOFORMS =
  "pala sina kumi tapu misa loki pisu naku supe kelo rapi tosa wake pemu lusi moka nipo sare tiku meta";
const simpleWords = (protoforms: string[]) =>
  protoforms
    .slice(0, -1)
    .map((form) => form.replaceAll(" ", ""))
    .join(" ");

test.each([...FAMILIES, "induce-stopped", "modelled"])(
  "the trace of %s opens, as text and as a page",
  async (name) => {
    expect((await vernerJson(["trace", stored(name)])).best).toBe(jsonIn(stored(name), "result.json").node);
    expect(await verner(["trace", stored(name), "--html", "trace.html"])).toMatchObject({ status: 0 });
  },
);

describe("a family", () => {
  test.each(FAMILIES)("is resumed to its protoforms and laws: %s", async (name) => {
    const run = copyOf(name);
    const { protoforms, rules, stopReason } = await vernerJson(["resume", run, "--jobs", "1"]);
    expect(simpleWords(protoforms)).toBe(PROTOFORMS);
    expect(rules).toEqual(Object.values(LAWS));
    expect(stopReason).not.toBe("interrupted");
    for (const [daughter, law] of Object.entries(LAWS))
      expect(await vernerJson(["check", join(run, "daughters", daughter)])).toMatchObject({
        rules: [law],
        accuracy: 1,
      });
  });

  test("has daughters that can be checked as they are", async () => {
    expect(await vernerJson(["check", stored("family/daughters/west")])).toMatchObject({
      rules: [LAWS.west],
      accuracy: 1,
    });
  });

  test("predicts the cognate that it lacks", async () => {
    const { rows } = await vernerJson(["predict", stored("family")]);
    expect(rows[6]).toMatchObject({ Gloss: "tooth", North: "f i s u" });
  });

  test("is replayed to its protoforms", async () => {
    const { stdout } = await verner(["replay", stored("family"), "--json"]);
    expect(simpleWords(JSON.parse(stdout).protoforms)).toBe(PROTOFORMS);
  });
});

test("a stopped induction keeps its laws, and is resumed to the one that it lacked", async () => {
  const run = copyOf("induce-stopped");
  expect((await vernerJson(["check", run])).rules).toEqual(["p > f", "k > ʔ"]);
  const { rules, accuracy } = await vernerJson(["resume", run]);
  expect([rules.toSorted(), accuracy]).toEqual([["k > ʔ", "p > f", "t > k"], 1]);
});

describe("a run with a model", () => {
  const FOUND = { rules: ["k > ʔ / _ #"], authors: ["model:scripted"] };

  /** A copy that names a server of this test's. */
  async function served() {
    const [run, server] = [copyOf("modelled"), await scriptedServer({})];
    const record = jsonIn(run, "run.json");
    record.models.models[0].baseUrl = server.url;
    writeFileSync(join(run, "run.json"), JSON.stringify(record));
    return { run, server };
  }

  test("lists its calls", async () => {
    expect((await verner(["trace", stored("modelled"), "--calls"])).stdout).toMatch(/model scripted/);
  });

  test("is not replayed, since today's search asks other questions, and says so", async () => {
    const { run, server } = await served();
    expect(await verner(["replay", run])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("holds no reply of model:scripted"),
    });
    expect(server.requests).toEqual([]);
  });

  test("is resumed once its model is named", async () => {
    const { run, server } = await served();
    expect(await verner(["resume", run])).toMatchObject({ status: 2 });
    expect(server.requests).toEqual([]);
    expect(await vernerJson(["resume", run, "--model", `scripted@${server.url}`])).toMatchObject(FOUND);
  });
});

describe("a project", () => {
  test("of pairs has its laws, its words and its loan", async () => {
    const { rules, words } = await vernerJson(["check", stored("pairs.verner"), stored("pairs.verner")]);
    expect(rules).toEqual(["k > ʔ", "t > k", "p > f"]);
    expect(words.map(({ output }) => output)).toEqual(words.map(({ reflex }) => reflex));
    expect(words.filter(({ aside }) => aside)).toMatchObject([{ gloss: "salt", aside: "loan" }]);
  });

  test("of a family is reconstructed", async () => {
    const { protoforms } = await vernerJson(["reconstruct", stored("family.verner"), "--jobs", "1"]);
    expect(simpleWords(protoforms)).toBe(PROTOFORMS);
  });

  test("of inflections has its table and its rule", async () => {
    const project = stored("inflections.verner");
    expect((await vernerJson(["paradigm", project, "--steps", "2"])).stems[0]).toBe("r a d");
    expect((await verner(["apply", project, "-", "--join"], { input: "rad\n" })).stdout).toBe("rat\n");
  });

  test.each(["pairs", "family", "inflections"])(
    "of %s goes whole into the workbench's page",
    async (name) => {
      const [project, page] = [stored(`${name}.verner`), join(scratch(), "page.html")];
      await verner(["workbench", project, "--out", page]);
      const [saved, { kind, table, cascades }] = [
        JSON.parse(readFileSync(project, "utf8")),
        dataOfPage(page),
      ];
      expect(kind).toBe(saved.kind);
      expect(table.columns.map(({ name }) => name)).toEqual(saved.table.header);
      expect(table.rows.map(({ cells }) => cells)).toEqual(saved.table.rows);
      expect(cascades.map(({ lines }) => lines.map(({ text }) => text).join("\n"))).toEqual(
        saved.cascades.map(({ text }) => text),
      );
    },
  );
});
