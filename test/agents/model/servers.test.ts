import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, describe, expect, test, vi } from "vitest";
import { InputError } from "../../../src/input-error.ts";
import { choices, type Move, refusal, scriptedServer, status } from "./scripted-server.ts";
import { answer, BEAM, LAW, POOLED, search } from "./search.ts";

const KEY = "sk-test-0123456789abcdef";
const GOOD = answer(LAW);
const QUICK = { timeoutSeconds: 2 };

afterEach(() => vi.unstubAllEnvs());

const PASSING: [string, Move, RegExp][] = [
  ["429", status(429), /HTTP 429/],
  ["500", refusal(500, "out of order"), /HTTP 500: out of order/],
  ["a hang", () => {}, /timed out after 2 s/],
  ["a body that stalls", (response) => response.write('{"choices"'), /timed out/],
  ["a dropped connection", (response) => response.destroy(), /cannot reach/],
  ["half a body", (response) => response.write("{", () => response.destroy()), /broke off/],
  ["broken JSON", (response) => response.end('{"choices": ['), /no chat completion/],
  ["no choices", status(200, { choices: [] }), /no chat completion/],
];

describe.each(PASSING)("%s", (_, move, reason) => {
  test("is retried a bounded number of times, and is then a failed proposal", async () => {
    const [once, always] = await Promise.all([
      scriptedServer({ coder: (_, count) => (count === 1 ? move : GOOD) }),
      scriptedServer({ coder: () => move }),
    ]);
    const [mended, lost] = await Promise.all([
      search(once.url, QUICK, BEAM),
      search(always.url, QUICK, BEAM),
    ]);
    expect(mended.result.rules).toEqual([LAW]);
    expect(mended.all("model_call").at(-1)!.retried).toEqual([expect.stringMatching(reason)]);
    expect(always.of("coder")).toHaveLength(2);
    expect(lost.failures).toEqual([expect.stringMatching(reason)]);
    expect(lost.result.notices).toEqual([expect.stringMatching(/^model:m gave no answer/)]);
  });
});

test.each<[string, Move, RegExp]>([
  ["a cut-off reply", choices([{ content: GOOD.slice(0, -20) }], "length"), /cut off/],
  ["prose with no code", "Final k seems to become a glottal stop.", /no BasicAction/],
  ["an empty reply", choices([{ content: null }]), /no BasicAction/],
  ["Python", '```python\nBasicAction(predicates=[lambda x: x == "k"], change_pos=[0])\n```', /Python/],
  ["code that loops", "```js\nfor (;;); new BasicAction({})\n```", /did not finish/],
  ["a reply far past the limit on tokens", GOOD + "la ".repeat(50_000), /cut off/],
  ["a reply of many megabytes", "x".repeat(5 * 2 ** 20), /over 4 MB/],
  ["a refused request", refusal(400, "flagged"), /HTTP 400: flagged/],
])("%s is a failed proposal, and is not asked for again", async (_, move, reason) => {
  const server = await scriptedServer({ coder: () => move });
  const { result, failures } = await search(server.url, {}, BEAM);
  expect(result.rules).toEqual([]);
  expect(failures).toEqual([expect.stringMatching(reason)]);
  expect(server.of("coder")).toHaveLength(1);
});

test("Retry-After is honoured", async () => {
  const times: number[] = [];
  const coder = () =>
    times.push(performance.now()) === 1 ? status(429, {}, { "retry-after": "1.2" }) : GOOD;
  await search((await scriptedServer({ coder })).url, {}, BEAM);
  expect(times[1]! - times[0]!).toBeGreaterThan(1200);
});

test("a server that ignores n is asked for the other samples, a few at a time and each with its seed", async () => {
  let [open, most] = [0, 0];
  const server = await scriptedServer({
    async coder() {
      most = Math.max(most, ++open);
      await sleep(100);
      open--;
      return choices([{ content: GOOD }]);
    },
  });
  const { all, result } = await search(server.url, { concurrency: 2 }, { ...BEAM, samples: 6 });
  expect(all("proposal")).toHaveLength(6);
  expect(new Set(server.of("coder").map(({ body }) => body.seed)).size).toBe(6);
  expect(most).toBe(2);
  expect(result.usage).toEqual({ inputTokens: 700, outputTokens: 70 });
});

test("the usage of a request with n samples is counted once", async () => {
  const server = await scriptedServer({ coder: () => GOOD });
  const { all, result } = await search(server.url, {}, { ...BEAM, samples: 5 });
  expect(all("proposal")).toHaveLength(5);
  expect(result.usage).toEqual({ inputTokens: 200, outputTokens: 20 });
});

test.each([
  ["n", refusal(400, "'n' must be at most 1")],
  ["tools", refusal(500, "tools param requires --jinja flag")],
  ["seed", refusal(400, 'Unknown name "seed"')],
] as const)("a server that refuses %s is asked without it", async (field, move) => {
  const server = await scriptedServer({ coder: ({ body }) => (body[field] === undefined ? GOOD : move) });
  const { result, failures } = await search(server.url, {}, { samples: 2 });
  expect(result.rules).toEqual([LAW]);
  expect(failures).toEqual([]);
});

const TOO_SMALL = refusal(400, "the request exceeds the available context size, try increasing it");

test("a small context gets fewer words", async () => {
  const coder = ({ prompt }: { prompt: string }) => (prompt.split("\n").length > 6 ? TOO_SMALL : GOOD);
  const server = await scriptedServer({ coder });
  expect((await search(server.url, { prompt: "short" }, BEAM)).result.rules).toEqual([LAW]);
  expect(server.of("coder").map(({ prompt }) => prompt.split("\n").length - 1)).toEqual([9, 5]);
});

test("a context too small for any prompt is a failed proposal and a notice", async () => {
  const { result, failures } = await search((await scriptedServer({ coder: () => TOO_SMALL })).url, {}, BEAM);
  expect(failures).toEqual([expect.stringMatching(/context size/)]);
  expect(result.notices).toEqual([expect.stringMatching(/too small a context/)]);
});

test("a model that stops answering is given up, and alone it fails the run", async () => {
  const server = await scriptedServer({ planner: () => status(503), coder: () => status(503) });
  const words = "pata:baza tipi:zibi kuku:ɡoɡo mala:nara sulu:horo fefe:veve";
  const pooled = await search(server.url, { ...POOLED, retries: 0 }, { steps: 9 }, words);
  expect(pooled.result.notices.at(-1)).toMatch(/is given up/);
  expect(server.requests).toHaveLength(3);
  await expect(search(server.url, { retries: 0 }, { steps: 9 }, words)).rejects.toThrow(/no model answers/);
});

test("a server that hangs from the start is given up after one question", async () => {
  const hang = () => () => {};
  const server = await scriptedServer({ greeting: hang, planner: hang, coder: hang });
  const models = { alone: false, planner: "model", retries: 0, timeoutSeconds: 0.2 } as const;
  const { result } = await search(server.url, models, { steps: 4 });
  expect(result).toMatchObject({ rules: [LAW], authors: ["symbolic"] });
  expect(result.notices.at(-1)).toMatch(/timed out.*is given up/);
  expect(server.of("coder")).toEqual([]);
});

test("an interruption does not wait for the server", async () => {
  const stop = new AbortController();
  const server = await scriptedServer({ coder: () => () => stop.abort() });
  const { result } = await search(server.url, { timeoutSeconds: 300 }, { signal: stop.signal });
  expect(result.stopReason).toBe("interrupted");
});

describe("a wrong setup stops the run before the search", () => {
  test.each<[string, Move, RegExp]>([
    ["key", refusal(401, `Incorrect API key: ${KEY.slice(0, 12)}***`), /refused the key in OPENAI_API_KEY/],
    ["account", status(429, { error: { code: "insufficient_quota" } }), /no credit/],
    ["model", refusal(404, "model 'm' not found"), /has no model m /],
    ["model, by a 400", refusal(400, "m is not a valid model ID"), /has no model m /],
    ["path", status(404), /127.0.0.1:\d+\/v1 serves no model m .*URL/],
    ["URL, which redirects", status(307, {}, { location: "/elsewhere" }), /HTTP 307/],
    ["URL, which is a web page", (response) => response.end("<html></html>"), /web page/],
  ])("a wrong %s", async (_, move, message) => {
    vi.stubEnv("OPENAI_API_KEY", KEY);
    const server = await scriptedServer({ greeting: () => move });
    vi.stubEnv("OPENAI_BASE_URL", server.url);
    const error = await search(server.url, { alone: false }).catch((error) => error);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
    expect(error.message).not.toContain("sk-");
    expect(server.requests).toHaveLength(1);
  });

  test("a server that has stopped", async () => {
    const server = await scriptedServer({});
    server.close();
    await expect(search(server.url)).rejects.toThrow(`cannot reach ${server.url} (ECONNREFUSED)`);
  });
});

test("a key that is withdrawn in mid-run ends the model's part, and the symbolic laws are kept", async () => {
  const server = await scriptedServer({ planner: () => status(401) });
  const { result } = await search(server.url, POOLED, { steps: 4 });
  expect(result.rules).toEqual([LAW]);
  expect(result.failures!.at(-1)).toMatch(/HTTP 401.*is given up/);
});

test("a server that answers with another model is reported", async () => {
  const other = status(200, {
    model: "tiny-q4",
    choices: [{ message: { role: "assistant", content: GOOD } }],
  });
  const { result } = await search((await scriptedServer({ coder: () => other })).url, {}, BEAM);
  expect(result.notices).toEqual([expect.stringContaining('"tiny-q4"')]);
  expect(result.usage.inputTokens, "estimated where the server gives none").toBeGreaterThan(1000);
});

test("an ensemble pools models across servers, and each key goes to its own server alone", async () => {
  vi.stubEnv("OPENAI_API_KEY", KEY);
  vi.stubEnv("OTHER_KEY", "other-0123456789");
  vi.stubEnv("OPENAI_CUSTOM_HEADERS", "x-secret: 1");
  const servers = await Promise.all(
    ["k > ʔ", LAW, "a > e"].map((law) => scriptedServer({ coder: () => answer(law) })),
  );
  const models = servers.map(({ url }, i) => ({
    name: "abc"[i]!,
    baseUrl: url,
    keyVariable: i === 1 ? "OTHER_KEY" : undefined,
  }));
  const { result, all } = await search("", { models }, BEAM);
  expect(all("proposal").map(({ agent }) => agent)).toEqual(["model:a", "model:b", "model:c"]);
  expect(result).toMatchObject({ rules: [LAW], authors: ["model:b"] });
  const headers = servers.map(({ requests }) => requests.at(-1)!.headers);
  expect(headers.map((sent) => sent.authorization)).toEqual([
    undefined,
    "Bearer other-0123456789",
    undefined,
  ]);
  expect(headers[0]).not.toHaveProperty("x-secret");
});
