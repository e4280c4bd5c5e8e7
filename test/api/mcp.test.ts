import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { Client, InMemoryTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { describe, expect, onTestFinished, test } from "vitest";
import { induce } from "../../api/induction/induce.ts";
import { mcpServers } from "../../api/mcp/server.ts";
import { check } from "../../api/review/check.ts";
import { LAW_TOOLS } from "../../tools/built-in.ts";
import { BIN, scratch, vernerProcess } from "../cli/verner.ts";

/** Invented words in which k became ʔ at the end and p became f, but for one loan. */
import { LAYERED_LAWS, LAYERED_WORDS, tableOf } from "../layered.ts";

const PROTOFORMS = [..."pkmnls"].flatMap((first) =>
  [..."aiu"].flatMap((vowel) => ["k", "ka", "ni", "pu"].map((rest) => first + vowel + rest)),
);
const ROWS = [
  ...PROTOFORMS.map((form, at) => `${form}\t${form.replace(/k$/, "ʔ").replaceAll("p", "f")}\tword ${at}`),
  "pepa\tpepa\tpaper",
];
const table = (rows = ROWS) => ["protoform\treflex\tgloss", ...rows].join("\n");
const LAWS = "k > ʔ / _ #\np > f";

async function connected(transport) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(transport);
  onTestFinished(() => client.close());
  const answer = async (name: string, input = {}, options = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: input }, options);
    return { text: content[0].text as string, isError };
  };
  const expecting =
    (isError: boolean) =>
    async (name: string, input = {}, options = {}) => {
      const found = await answer(name, input, options);
      expect(found.isError, found.text).toBe(isError);
      return found.text;
    };
  const [call, refusal] = [expecting(false), expecting(true)];
  return {
    client,
    call,
    refusal,
    tryLaw: async (edits: string) => JSON.parse(await call("try_law", { edits })),
  };
}

/** A client of a server in this process, whose folder has the list as words.tsv. */
async function served() {
  const folder = join(scratch(), "open");
  mkdirSync(folder);
  writeFileSync(join(folder, "words.tsv"), table());
  const [near, far] = InMemoryTransport.createLinkedPair();
  await mcpServers([folder])().connect(far);
  return { folder, ...(await connected(near)) };
}

async function withLaws(holdOut = 0) {
  const server = await served();
  await server.call("load", { file: "words.tsv", holdOut });
  await server.call("accept", { edits: LAWS });
  return server;
}

describe("the command", () => {
  const started = (args: string[], cwd: string, env = {}) =>
    connected(new StdioClientTransport({ command: process.execPath, args: [BIN, "mcp", ...args], cwd, env }));

  test("serves the tools of the graph's models, and searches in the folder that it is started in", async () => {
    const folder = scratch();
    writeFileSync(join(folder, "words.tsv"), table());
    const { client, call } = await started([], folder);
    const { tools } = await client.listTools();
    for (const { name, description } of LAW_TOOLS)
      expect(tools.find((tool) => tool.name === name)?.description).toBe(description);
    await call("load", { file: "words.tsv" });
    const progress = [];
    const found = await call("search", { steps: 4 }, { onprogress: (event) => progress.push(event) });
    expect(found).toMatch(/k > ʔ \/ _ #[\s\S]*p > f|p > f[\s\S]*k > ʔ \/ _ #/);
    expect(progress[0]).toMatchObject({ progress: 1, message: expect.stringContaining("derived") });
  });

  test("started in the home folder, takes only text", async () => {
    const home = scratch();
    writeFileSync(join(home, "words.tsv"), table());
    const { call, refusal } = await started([], home, { HOME: home, USERPROFILE: home });
    expect(await refusal("load", { file: "words.tsv" })).toContain("no folder");
    expect(await call("load", { text: "pa > fa\npi > fi" })).toContain("2 words");
  });

  test("ends with its input, and refuses a folder that is none", () => {
    expect(vernerProcess(["mcp"])).toMatchObject({ status: 0, stdout: "" });
    expect(vernerProcess(["mcp", "nowhere"])).toMatchObject({ status: 2, stdout: "" });
  });
});

test("edits are tried, accepted and undone", async () => {
  const { call, refusal, tryLaw } = await served();
  expect(await refusal("show_cascade")).toContain("Call load first");
  await call("load", { file: "words.tsv", holdOut: 0 });
  const lawless = await call("show_cascade");
  const trial = await tryLaw(LAWS);
  expect(trial).toMatchObject({ pays: true, broken: 1, derived: { after: 72, of: 73 } });
  expect(await call("show_cascade")).toBe(lawless);
  expect(await call("accept")).toContain(`${trial.bits.net} bits cheaper`);
  expect(await refusal("accept")).toContain("No edits were tried");
  const removal = await tryLaw("remove 1");
  const [, saves, costs] = /_ # +18 +strong +(\d+) +(\d+)/.exec(await call("show_cascade"));
  expect(Math.abs(Number(saves) + removal.bits.saved)).toBeLessThan(0.6);
  expect(Math.abs(Number(costs) + removal.bits.paid)).toBeLessThan(0.6);
  await call("undo");
  expect(await call("show_cascade")).toBe(lawless);
  expect(await refusal("undo")).toContain("nothing to undo");
});

test("calls that are sent at once take turns", async () => {
  const { call } = await served();
  const answers = await Promise.all([
    call("load", { file: "words.tsv" }),
    call("accept", { edits: "p > f" }),
    call("accept", { edits: "before 1: k > ʔ / _ #" }),
  ]);
  expect(answers[2]).toContain("2 laws");
});

test("held-out words tell a law from a fit, and are never shown", async () => {
  const { call, tryLaw } = await served();
  await call("load", { file: "words.tsv", holdOut: 0.4 });
  const listing = await call("find_words", { limit: 100 });
  const seen = PROTOFORMS.filter((form) => listing.includes(`*${form} `));
  const unseen = PROTOFORMS.filter((form) => !seen.includes(form));
  const final = unseen.filter((form) => form.endsWith("k"));
  expect(final.length).toBeGreaterThan(0);

  const byRote = seen.filter((form) => form.endsWith("k")).map((form) => `k > ʔ / # ${form.slice(0, 2)} _ #`);
  const [fit, law] = [await tryLaw(byRote.join("\n")), await tryLaw("k > ʔ / _ #")];
  expect(fit.mended).toBe(law.mended);
  expect([fit.heldOut.mended, law.heldOut.mended]).toEqual([0, final.length]);
  expect(await call("explain_word", { word: final[0] })).not.toContain("reflex");

  await call("load", { text: table(ROWS.toReversed()), holdOut: 0.4 });
  expect(await call("find_words", { limit: 100 })).not.toContain(`*${final[0]} `);
  await call("accept", { edits: LAWS });
  expect(await call("load", { holdOut: 0 })).toMatch(/2 laws, .* Derived: 72 of 73 words\./);
});

test.each([
  [{ pattern: "# p a" }, 4],
  [{ pattern: "V k V" }, 18],
  [{ pattern: "i k #" }, 6],
  [{ pattern: "k / u _ #" }, 6],
  [{ pattern: "[+nasal] _ i #" }, 18],
  [{ pattern: "ʔ" }, 0],
  [{ pattern: "ʔ", in: "reflex" }, 18],
  [{ pattern: "f e", in: "expected" }, 1],
  [{ law: 1, pattern: "# m" }, 3],
  [{ fault: "f > p" }, 1],
  [{ gloss: "PAP", only: "wrong" }, 1],
  [{ only: "right" }, 72],
])("find_words with %j finds %i", async (query, found) => {
  const { call } = await withLaws();
  expect(await call("find_words", query)).toMatch(new RegExp(`^${found} words?,`));
});

test("a word is explained, and run backwards", async () => {
  const { call, refusal } = await withLaws();
  expect(await call("explain_word", { word: "faka", law: 1 })).toMatch(/p > f[\s\S]*comes before a/);
  expect(await refusal("explain_word", { word: "faka", law: 3 })).toContain("no law 3");
  expect(await refusal("find_words", { pattern: "N a" })).toMatch(/^The pattern N a: no word has N[^\n]*$/);
  const [regular, loan] = JSON.parse(await call("run_backwards", { words: ["fiʔ", "pa"] }));
  expect([regular.protoforms, loan.impossible]).toEqual([["*pik"], true]);
});

test("a loan no longer counts against a law, and is saved with the laws", async () => {
  const { call, refusal, folder } = await withLaws();
  expect(await refusal("mark_loans", { words: ["paper", "cow"] })).toContain("Nothing was marked");
  expect(await call("find_words", { only: "marked" })).toMatch(/^0 words/);
  await call("mark_loans", { words: ["paper"] });
  await call("load", { holdOut: 0.3 });
  await call("save", { path: "runs/first" });
  const { rules, laws, words } = await check(join(folder, "runs", "first"));
  expect([rules.join("\n"), laws[1].counterexamples, words.length]).toEqual([LAWS, [], 73]);
  const saved = join(folder, "runs", "first");
  expect(
    (await induce(saved, { start: saved, steps: 0 })).authors,
    "no law is the user's, and so free",
  ).toEqual(["model:assistant", "model:assistant"]);
  expect(await call("load", { file: "runs/first" })).toMatch(/2 laws[\s\S]*no test/);
  expect(await call("find_words", { only: "marked" })).toContain("pepa");
});

test("a search fits a rough law, and leaves the others as they were written", async () => {
  const { call } = await served();
  await call("load", { file: "words.tsv", holdOut: 0 });
  await call("accept", { edits: "Spirants: p > f\nk > ʔ\nx > h" });
  const found = await call("search", { steps: 4, keep: [3] });
  for (const law of ["Spirants: p > f ", "k > ʔ / _ #", "x > h", "dropped: “k > ʔ”"])
    expect(found).toContain(law);
});

test("a cancelled search ends, and changes nothing", async () => {
  const { call } = await served();
  await call("load", { file: "words.tsv" });
  const controller = new AbortController();
  const options = { signal: controller.signal, onprogress: () => controller.abort() };
  await expect(call("search", { seconds: 3600 }, options)).rejects.toThrow(/abort/i);
  expect(await call("show_cascade")).toMatch(/^0 laws/);
});

test("a family is reconstructed, and a daughter of it loaded", { tags: "slow" }, async () => {
  const { call, folder } = await served();
  cpSync("examples/daughters.csv", join(folder, "family.csv"));
  const input = {
    file: "family.csv",
    daughters: ["Tongan", "Samoan", "Hawaiian"],
    out: "family",
    seconds: 600,
  };
  expect(await call("reconstruct", input, { timeout: 600_000 })).toContain("*mata");
  await call("load", { file: "family/daughters/hawaiian", holdOut: 0 });
  expect(await call("show_cascade")).toContain("t > k");
});

describe("files", () => {
  test("outside the folders are neither read nor written", async () => {
    const { call, refusal, folder } = await withLaws();
    const beside = `${folder}-not`;
    mkdirSync(beside);
    writeFileSync(join(beside, "words.tsv"), table());
    writeFileSync(join(beside, "rules.txt"), LAWS);
    symlinkSync(beside, join(folder, "link"));
    mkdirSync(join(folder, "run"));
    symlinkSync(join(beside, "rules.txt"), join(folder, "run", "rules.txt"));
    for (const [name, input] of [
      ["load", { file: join(beside, "words.tsv") }],
      ["load", { file: "../open-not/words.tsv" }],
      ["load", { file: "link/words.tsv" }],
      ["load", { file: "words.tsv", laws: "run" }],
      ["load", { file: "words.tsv", profile: "link/words.tsv" }],
      ["reconstruct", { file: "link/words.tsv" }],
      ["reconstruct", { file: "words.tsv", tree: "link/rules.txt" }],
      ["reconstruct", { file: "words.tsv", out: "link/new" }],
      ["save", { path: "../open-not/new.txt" }],
      ["save", { path: "link/deeper/new" }],
    ])
      expect(await refusal(name, input)).toContain("outside the folders");
    expect(readdirSync(beside)).toEqual(["rules.txt", "words.tsv"]);
    expect(await refusal("load", { file: "-" })).toContain("no such file");
    expect(await call("show_cascade")).toMatch(/^2 laws/);
  });

  test("are never replaced", async () => {
    const { call, refusal, folder } = await withLaws();
    await call("save", { path: "laws.txt" });
    const saved = readFileSync(join(folder, "laws.txt"), "utf8");
    expect(saved).toContain(LAWS);
    await call("undo");
    symlinkSync(join(folder, "..", "missing.txt"), join(folder, "dangling.txt"));
    for (const path of ["laws.txt", "words.tsv", ".", "dangling.txt"])
      expect(await refusal("save", { path })).toContain("nothing is ever replaced");
    expect(readFileSync(join(folder, "laws.txt"), "utf8")).toBe(saved);
    expect(existsSync(join(folder, "..", "missing.txt"))).toBe(false);
  });
});

test("layers of loans are shown, set by hand, and kept through edits and saving", async () => {
  const { call, folder } = await served();
  writeFileSync(join(folder, "laws.txt"), LAYERED_LAWS);
  expect(await call("load", { text: tableOf(LAYERED_WORDS), laws: "laws.txt" })).toContain("13 of 13");
  expect(await call("show_cascade")).toContain("Layer learned: 5 words, which entered after law 2");
  expect(await call("explain_word", { word: "kapitu" })).toContain("adapted by u > o");
  expect(await call("run_backwards", { words: ["hipo"], layer: "learned" })).toContain("*kipu");
  expect(await call("accept", { edits: "first: x > h" })).toContain("13 of 13");
  await call("mark_loans", { words: ["kana"], layer: "Learned" });
  expect(await call("find_words", { layer: "learned" })).toMatch(/^6 words, 6 derived/);
  await call("save", { path: "saved.txt" });
  expect(readFileSync(join(folder, "saved.txt"), "utf8")).toContain(`x > h\n${LAYERED_LAWS}`);
});
