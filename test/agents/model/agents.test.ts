import { expect, test } from "vitest";
import { z } from "zod";
import { lawReply } from "../../../agents/model/law-prompt.ts";
import { runSearch } from "../../../host/run.ts";
import { defineTool } from "../../../tools/define-tool.ts";
import { type Seen, scriptedServer, toolCall } from "./scripted-server.ts";
import { answer, BEAM, code, LAW, search } from "./search.ts";

const VOICING = "apa:aba ipu:ibu opo:obo upa:uba ata:ada itu:idu oto:odo ute:ude pal:pal tin:tin";

test("the paper's setting asks for s samples of the six-part prompt, and keeps the best", async () => {
  const server = await scriptedServer({ coder: () => answer(LAW) });
  const { result } = await search(server.url, {}, { ...BEAM, samples: 20 });
  const [{ body, prompt, path }] = server.of("coder") as [Seen];
  expect(path).toBe("/v1/chat/completions");
  expect([body.n, body.tools]).toEqual([20, undefined]);
  expect(prompt.match(/^# \d\./gm)).toHaveLength(6);
  expect(prompt).toContain("mak > maʔ | # m a k # > # m a ʔ #");
  expect(result).toMatchObject({ rules: [LAW], authors: ["model:m"], reward: 1 });
});

test("a coder is told what a narrow rule language refuses", async () => {
  const server = await scriptedServer({ coder: () => answer("a b > c") });
  const { rules } = await runSearch(
    { kind: "replace", data: { inputs: ["aba", "bab"], outputs: ["ca", "bc"] } },
    { models: { models: [{ name: "m", baseUrl: server.url }], alone: true }, ...BEAM },
  );
  expect(rules).toEqual(["a b > c"]);
  expect(server.of("coder")[0]!.prompt).toContain("- a replace program has no environment");
});

test("a coder repairs its law from the words that it broke", async () => {
  const coder = ({ body }: Seen) => answer(body.messages.length === 1 ? "k > ʔ" : LAW);
  const server = await scriptedServer({ coder });
  expect((await search(server.url)).result.rules).toEqual([LAW]);
  expect(server.of("coder").at(-1)!.last).toContain("*kana: kana → ʔana, the reflex is kana");
});

test("a coder repairs code that failed from the reason", async () => {
  const broken = lawReply("new BasicAction({ predicates: [isVelar] })");
  const server = await scriptedServer({
    coder: ({ last }) => (/isVelar.* not defined/.test(last) ? answer(LAW) : broken),
  });
  expect((await search(server.url)).result.rules).toEqual([LAW]);
});

test("a coder may put its law before an earlier one", async () => {
  const words = "ta:ka ti:ki tu:ku to:ko te:ke ata:aka ka:ʔa ki:ʔi ku:ʔu ko:ʔo";
  const before = lawReply(`// insert before law 1\n${code("k > ʔ")}`);
  const server = await scriptedServer({
    coder: ({ prompt }) => (prompt.includes("1. t > k") ? before : answer("t > k")),
  });
  const { result } = await search(server.url, {}, { steps: 2 }, words);
  expect(result).toMatchObject({ rules: ["k > ʔ", "t > k"], reward: 1 });
});

test.each([
  ["try_law", '{"edits": "k > ʔ"}', /"mended":6,"broken":3/],
  ["find_words", '{"pattern": "k V"}', /kana/],
  ["dictionary", '{"word": "mak"}', /"output":"MAK"/],
  ["dictionary", '{"word": 3}', /"error"/],
  ["try_law", '{"edits": ', /no JSON object/],
  ["shell", "{}", /the tools are .*try_law/],
])("a coder's call of %s with %s is answered", async (name, text, outcome) => {
  const dictionary = defineTool({
    name: "dictionary",
    description: "Looks a word up.",
    schema: z.object({ word: z.string() }),
    run: ({ word }) => word.toUpperCase(),
  });
  const coder = ({ body }: Seen) => (body.messages.length === 1 ? toolCall(name, text) : answer(LAW));
  const server = await scriptedServer({ coder });
  expect((await search(server.url, {}, { tools: [dictionary] })).result.rules).toEqual([LAW]);
  expect(server.of("coder").at(-1)!.last).toMatch(outcome);
});

test("a coder that only calls tools runs out of rounds", async () => {
  const server = await scriptedServer({ coder: () => toolCall("align", '{"from": "a", "to": "e"}') });
  const { failures } = await search(server.url, { toolRounds: 2 }, { without: ["goal-tree"] });
  expect(failures).toContain("the reply holds no edit");
  expect(
    Math.max(
      ...server.of("coder").map(({ body }) => body.messages.filter(({ role }) => role === "tool").length),
    ),
  ).toBe(2);
});

test("the token budget ends the search, and stops requests within a step", async () => {
  const server = await scriptedServer({ coder: () => "I cannot say." });
  const { result } = await search(server.url, { tokenBudget: 200, concurrency: 1 }, { steps: 9 }, VOICING);
  expect(result.stopReason).toBe("token-limit");
  expect(server.requests).toHaveLength(2);
});
