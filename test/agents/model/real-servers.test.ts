import { afterEach, expect, test, vi } from "vitest";
import { choices, refusal, scriptedServer, status } from "./scripted-server.ts";
import { answer, LAW, POOLED, search, WORDS } from "./search.ts";

// Each server here answers as the users of a real one report it.

const GOOD = answer(LAW);
afterEach(() => vi.unstubAllEnvs());

test("OPENAI_API_KEY goes to the server in OPENAI_BASE_URL, and to no other", async () => {
  const [home, other] = await Promise.all([
    scriptedServer({}),
    scriptedServer({ greeting: () => status(401) }),
  ]);
  vi.stubEnv("OPENAI_API_KEY", "sk-test-0123456789");
  vi.stubEnv("OPENAI_BASE_URL", home.url);
  await search(home.url);
  await expect(search(other.url)).rejects.toThrow(/--model-key m=VARIABLE.*OPENAI_BASE_URL/);
  expect(home.requests[0].headers.authorization).toBe("Bearer sk-test-0123456789");
  expect(other.requests[0].headers.authorization).toBeUndefined();
});

test.each([
  [
    "Gemini's bad key",
    status(400, [{ error: { code: 400, message: "API key not valid." } }]),
    /key.*API key not valid/,
  ],
  [
    "Anthropic's empty account",
    refusal(400, "Your credit balance is too low"),
    /no credit.*balance is too low/,
  ],
])("%s stops the run at the start, in the server's own words", async (_, move, message) => {
  await expect(search((await scriptedServer({ greeting: () => move })).url)).rejects.toThrow(message);
});

test.each([
  ["seed", status(400, [{ error: { message: 'Unknown name "seed": Cannot find field.' } }])],
  ["tools", refusal(404, "No endpoints found that support tool use.")],
  [
    "temperature",
    status(400, { error: { message: "Only the default (1) is supported.", param: "temperature" } }),
  ],
  ["max_tokens", status(400, { error: { message: "Unsupported parameter.", param: "max_tokens" } })],
])("a refused %s is dropped or renamed once, with a notice", async (field, move) => {
  const reply = ({ body }) => (body[field] === undefined ? GOOD : move);
  const server = await scriptedServer({ greeting: reply, coder: reply });
  const { result } = await search(server.url, { temperature: 0.2 });
  expect(result).toMatchObject({ rules: [LAW], notices: [expect.stringMatching(/^model:m is .*HTTP 40/)] });
  expect(result.failures).toBeUndefined();
  const { body } = server.requests.at(-1);
  expect(body.max_tokens ?? body.max_completion_tokens).toBe(2048);
});

test("a message with tool calls goes back as it came", async () => {
  const call = {
    id: "c1",
    type: "function",
    function: { name: "align", arguments: '{"from":"a","to":"e"}' },
  };
  const message = {
    content: "",
    reasoning_content: "Let me see.",
    tool_calls: [{ ...call, extra_content: { google: { thought_signature: "abc" } } }],
  };
  const server = await scriptedServer({ coder: (_, count) => (count === 1 ? choices([message]) : GOOD) });
  await search(server.url);
  const returned = server
    .of("coder")
    .flatMap(({ body }) => body.messages.filter(({ tool_calls }) => tool_calls));
  expect(returned[0]).toEqual({ role: "assistant", ...message });
});

test("an error inside a 200 is a failure in the server's words, and the symbolic laws are kept", async () => {
  const move = status(200, { error: { code: 502, message: "Provider returned error" } });
  const server = await scriptedServer({ planner: () => move, coder: () => move });
  const { result } = await search(server.url, { ...POOLED, retries: 0 }, { steps: 4 });
  expect(result).toMatchObject({ rules: [LAW] });
  expect(result.failures[0]).toMatch(/HTTP 502: Provider returned error/);
});

const liteLlm = (code: number, param: string | null) =>
  status(code, {
    error: {
      message:
        "litellm.UnsupportedParamsError: anthropic does not support parameters: ['seed'], for model=m.",
      type: "None",
      param,
      code: String(code),
    },
  });

test.each([liteLlm(400, "None"), liteLlm(500, null)])(
  "LiteLLM's refusal of a seed is understood (%#)",
  async (move) => {
    const server = await scriptedServer({ coder: ({ body }) => (body.seed === undefined ? GOOD : move) });
    const { result } = await search(server.url);
    expect(result).toMatchObject({ rules: [LAW], notices: [expect.stringContaining("without a seed")] });
  },
);

test.each([
  [
    "Ollama's malformed tool call",
    refusal(500, "error parsing tool call: raw='{tools not supported', err=EOF"),
  ],
  ["Groq's", status(400, { error: { message: "Failed to call a function.", code: "tool_use_failed" } })],
  ["any 500 that mentions a parameter", refusal(500, "the function runner crashed with seed 7")],
])("%s passes, and the request is made again as it was", async (_, move) => {
  const server = await scriptedServer({ coder: (_, count) => (count === 1 ? move : GOOD) });
  const { result } = await search(server.url);
  expect(result).toMatchObject({ rules: [LAW], notices: [] });
  expect(server.of("coder").filter(({ body }) => !body.tools || body.seed === undefined)).toEqual([]);
});

test("a prompt that OpenRouter flags fails alone, and the key is not blamed", async () => {
  const flagged = status(403, {
    error: {
      code: 403,
      message: 'm requires moderation on OpenRouter. Your input was flagged for "violence"',
      metadata: { reasons: ["violence"], flagged_input: "kill, key" },
    },
  });
  const server = await scriptedServer({ coder: (_, count) => (count === 1 ? flagged : GOOD) });
  const { result } = await search(server.url, {}, { steps: 3 }, `${WORDS} lima:rima lua:rua`);
  expect(result.rules).toEqual([LAW]);
  expect(result.notices).toEqual([expect.stringMatching(/gave no answer: HTTP 403: .*flagged/)]);
});

test.each([
  ["to the greeting", { greeting: () => refusal(403, "Forbidden") }],
  ["that names the key", { coder: () => refusal(403, "Key limit exceeded") }],
])("a 403 %s is a wrong key", async (_, script) => {
  await expect(search((await scriptedServer(script)).url)).rejects.toThrow(/wants a key \(HTTP 403/);
});
