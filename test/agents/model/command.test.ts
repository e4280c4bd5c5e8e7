import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { save, scratch, verner, vernerJson } from "../../cli/verner.ts";
import { block, review } from "./historians.ts";
import { refusal, type Seen, scriptedServer, toolCall } from "./scripted-server.ts";
import { answer, LAW, WORDS } from "./search.ts";

const KEY = "sk-test-0123456789abcdef";
const list = save("words.tsv", `protoform\treflex\n${WORDS.replaceAll(" ", "\n").replaceAll(":", "\t")}\n`);

const run = (args: string[], env = {}) => verner(args, { env: { OPENAI_API_KEY: KEY, ...env } });

test("a run with a model keeps the key to itself, reports to nobody, and replays with no server", async () => {
  const server = await scriptedServer({
    planner: ({ headers }) => refusal(400, `cannot plan for ${headers.authorization}`),
    coder: ({ body, headers }: Seen) =>
      body.messages.length === 1
        ? toolCall("align", JSON.stringify({ from: headers.authorization, to: "a" }))
        : `${headers.authorization}\n${answer(LAW)}`,
  });
  const out = join(scratch(), "run");
  const first = await run(
    ["induce", list, "--model", `m@${server.url}`, "--models-only", "--out", out, "--json"],
    {
      LANGSMITH_TRACING: "true",
      LANGCHAIN_TRACING_V2: "true",
      LANGSMITH_API_KEY: "made-up",
      LANGSMITH_ENDPOINT: `${server.url}/langsmith`,
      OPENAI_API_BASE: `${server.url}/elsewhere`,
      OPENAI_LOG: "debug",
      OPENAI_BASE_URL: server.url,
    },
  );
  expect(first.status, first.stderr).toBe(0);
  const { rules, authors, usage } = JSON.parse(first.stdout);
  expect([rules, authors]).toEqual([[LAW], ["model:m"]]);
  const sent = server.requests.map(({ path, headers }) => `${path} ${headers.authorization}`);
  expect(new Set(sent)).toEqual(new Set([`/v1/chat/completions Bearer ${KEY}`]));
  const files = readdirSync(out).map((name) => readFileSync(join(out, name), "latin1"));
  expect(files.join()).toContain("Bearer [key]");
  expect([first.stdout, first.stderr, ...files].join()).not.toContain(KEY);

  server.close();
  const again = await run(["replay", out, "--json"], { OPENAI_API_KEY: "" });
  expect(again.status, again.stderr).toBe(0);
  expect(JSON.parse(again.stdout)).toMatchObject({ rules, authors, usage });
});

test("a run that a server's refusal stopped is resumed without asking anything twice", async () => {
  let refusing = true;
  const server = await scriptedServer({ coder: () => (refusing ? refusal(401, "no") : answer(LAW)) });
  const out = join(scratch(), "run");
  const first = await run([
    "induce",
    list,
    "--model",
    "m",
    "--base-url",
    server.url,
    "--models-only",
    "--out",
    out,
  ]);
  expect(first.status).toBe(2);
  expect(first.stderr).toContain("wants a key (HTTP 401: no)");
  refusing = false;
  const resumed = await run(["resume", out, "--json"]);
  expect(JSON.parse(resumed.stdout).rules).toEqual([LAW]);
  const plans = server.of("planner").map(({ body }) => JSON.stringify(body));
  expect(plans).toEqual([...new Set(plans)]);
});

describe("a run that a model took part in", () => {
  /** The model's second law is too dear for its one word. */
  async function modelled() {
    const words = save("words.tsv", `${readFileSync(list, "utf8")}sumo\tsumu\n`);
    const edits = [
      "group: Glottalling",
      `Glottalling: ${LAW} ; codas \u001b[2Jweaken`,
      "group: Raising",
      DEAR,
    ];
    const server = await scriptedServer({
      planner: (_, count) => review(count === 1 ? "Codas weakened" : "", count === 1 ? [10] : []),
      coder: (_, count) => (count === 1 ? block(...edits) : "done"),
    });
    const out = join(scratch(), "run");
    const { stdout } = await run([
      "induce",
      words,
      "--model",
      `m@${server.url}`,
      "--models-only",
      "--out",
      out,
    ]);
    return { words, out, stdout, server };
  }
  const DEAR = "o > u / # s u m _ #";

  test("prints what the model said as the model's, and saves an alternative that can be taken", async () => {
    const { words, out, stdout } = await modelled();
    expect(stdout).toMatch(
      /What model:m says.*\n {2}Law 1: Glottalling; codas \[2Jweaken\n {2}Loans: sol; learned words/,
    );
    const [, file] = /by model:m: 1 more word for [\d.]+ more bits, in (.*)/.exec(stdout)!;
    expect(file).toBe(join(out, "alternative-1.txt"));
    const taken = await vernerJson(["induce", words, "--start", file!, "--keep", "all"]);
    expect(taken).toMatchObject({ rules: [LAW, DEAR], authors: ["model:m", "model:m"], accuracy: 1 });
  });

  test("is replayed with all that the model said", async () => {
    const { out, server } = await modelled();
    server.close();
    const { remarks, loans, alternatives, cost } = JSON.parse(readFileSync(join(out, "result.json"), "utf8"));
    expect(await vernerJson(["replay", out])).toMatchObject({ remarks, loans, alternatives, cost });
  });
});

test("the laws of a run that is started from keep their authors and their price, and a law added by hand is free", async () => {
  const out = join(scratch(), "run");
  const first = await vernerJson(["induce", list, "--out", out]);
  const startedFrom = (start: string) => vernerJson(["induce", list, "--start", start, "--steps", "0"]);
  expect(await startedFrom(out)).toMatchObject({ authors: ["symbolic"], cost: first.cost });
  appendFileSync(join(out, "rules.txt"), "x > h\n");
  expect(await startedFrom(join(out, "rules.txt"))).toMatchObject({
    authors: ["symbolic", "user"],
    cost: first.cost,
  });
  expect((await startedFrom(save("mine.txt", LAW))).cost).toBeLessThan(first.cost);
});

const LOCAL = "http://127.0.0.1:1/v1";

test.each([
  [["--base-url", LOCAL], /need a model/],
  [["--model", "m", "--base-url", "localhost:1"], /must be a URL/],
  [["--model", "m", "--base-url", `http://me:${KEY}@127.0.0.1:1/v1`], /no password/],
  [["--model", `m@${LOCAL}`, "--model-key", `m=${KEY}`], /not the key itself/],
  [["--model", `m@${LOCAL}`, "--model-key", KEY], /NAME=VARIABLE/],
  [["--model", `m@${LOCAL}`, "--model-key", "m=UNSET_KEY"], /UNSET_KEY is not set/],
  [["--model", `m@${LOCAL}`, "--temperature", "hot"], /from 0 to 2/],
])("%j is bad usage", async (args, message) => {
  const cwd = scratch();
  const { status, stderr } = await verner(["induce", list, ...args], { cwd });
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
  const files = readdirSync(cwd, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  expect(
    stderr + files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), "latin1")),
  ).not.toContain(KEY);
});
