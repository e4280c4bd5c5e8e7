import { expect, test } from "vitest";
import { lawReply } from "../../../agents/model/law-prompt.ts";
import { modelTeam } from "../../../agents/model/team.ts";
import { type RunOptions, runSearch } from "../../../host/run.ts";
import type { Evidence } from "../../../src/evidence/evidence.ts";
import { DEFAULT_READING } from "../../../src/formats/reading.ts";
import { parseRule } from "../../../src/rules/parse.ts";
import { parseRuleFile } from "../../../src/rules/rule-file.ts";
import type { TraceEvent } from "../../../traces/events.ts";
import { block, review } from "./historians.ts";
import { choices, type Script, type Seen, scriptedServer, status, toolCall } from "./scripted-server.ts";
import { code, LAW, POOLED, search, WORDS } from "./search.ts";

/** Made-up words in which stops were voiced between vowels, and a final k became ʔ. */
const VOICING =
  "apa:aba ipu:ibu opo:obo upa:uba epi:ebi ata:ada itu:idu oto:odo ute:ude eti:edi lipa:liba nuto:nudo " +
  "pal:pal tin:tin pun:pun tal:tal alpa:alpa anti:anti sap:sap nit:nit";
const BOTH = `${VOICING} ${WORDS}`;
const VOICED = "{p, t} > {b, d} / V _ V";

/** The models' turn alone, after a search that had found these laws. */
async function reviewed(script: Script, laws: string[], words = BOTH, options: RunOptions = {}) {
  const server = await scriptedServer({
    planner: (_, count) => review(count === 1 ? "Lenition" : ""),
    ...script,
  });
  const pairs = words.split(" ").map((pair, nth) => {
    const [protoform, reflex] = pair.split(":").map((form) => [...form]);
    return { protoform, reflex, gloss: `thing ${nth + 1}` };
  });
  const data = {
    pairs,
    reading: DEFAULT_READING,
    languages: ["Old Tarn", "Tarnish"],
    laws: laws.map((law) => ({ rule: parseRule(law), author: "symbolic" })),
  };
  const events: TraceEvent[] = [];
  const result = await runSearch<Evidence>({ kind: "reflexes", data } as never, {
    teams: [await modelTeam({ models: [{ name: "m", baseUrl: server.url }] }, "tree")],
    onEvent: (event) => events.push(event),
    ...options,
  });
  return { result, server, events };
}

/** A coder who gives one answer, and is then done. */
const once = (...lines: string[]): Script => ({
  coder: (_, count) => (count === 1 ? block(...lines) : "done"),
});

test("the planner sees the languages, each law's support and bits, and the failing words with their glosses", async () => {
  const { server } = await reviewed(once(), [LAW]);
  const { prompt } = server.of("planner")[0]!;
  expect(prompt).toContain('"Old Tarn" became "Tarnish"');
  expect(prompt).toMatch(/1\. k > ʔ \/ _ # ; mends 6, saves \d+, costs \d+/);
  expect(prompt).toContain('1. *apa > aba "thing 1", but the laws give apa');
});

test("what the planner says becomes goals of the tree, and the coder's groups answer them", async () => {
  const planner = (_: Seen, count: number) =>
    review(count === 1 ? "Stops weakened" : "", count === 1 ? [30] : []);
  const { events, server } = await reviewed({ ...once("group 1: Voicing", VOICED), planner }, [LAW]);
  const [, history, loans] = events.find((event) => event.type === "goals")!.goals;
  expect(history).toMatchObject({ label: "The history: Stops weakened (patches: 1)", words: [0, 1] });
  expect(loans).toMatchObject({ label: "a layer of loans: learned words", words: [29] });
  expect(server.of("coder")[0]!.prompt).toContain("Stops weakened");
  expect(events.find((event) => event.type === "proposal")!.goal).toBe(history!.id);
});

test("a review that is no JSON stands as one goal, with a notice", async () => {
  const planner = (_: Seen, count: number) => (count === 1 ? "I think that stops weakened." : "done");
  const { result, server } = await reviewed({ ...once(VOICED), planner }, [LAW]);
  expect(server.of("coder")[0]!.prompt).toContain('"I think that stops weakened."');
  expect(result).toMatchObject({ accuracy: 1, notices: [expect.stringContaining("not the JSON asked for")] });
});

test.each([
  ["notation", block(VOICED)],
  ["BasicAction", lawReply(code(VOICED))],
])("a law in %s runs in the sandbox, and stays as it was written", async (_, reply) => {
  const { result, events } = await reviewed({ coder: (_, count) => (count === 1 ? reply : "done") }, [LAW]);
  expect(result).toMatchObject({ rules: [LAW, VOICED], authors: ["symbolic", "model:m"] });
  expect(result.ruleFile).toContain(VOICED);
  expect(events).toContainEqual(expect.objectContaining({ tool: "run_basic_action", agent: "verifier" }));
});

test("each group is judged apart, and a line that cannot be read costs the others nothing", async () => {
  const groups = ["group: Good", VOICED, "p > > b", "group: Bad", "a > o", "group: Broken", "remove 9"];
  const { result, server } = await reviewed(once(...groups), [LAW]);
  expect(result.rules).toEqual([LAW, VOICED]);
  const { last } = server.of("coder")[1]!;
  expect(last).toMatch(/"Good" pays\.\n- Left out, since they could not be read: "p > > b"/);
  expect(last).toContain('"Bad" is refused');
  expect(last).toMatch(/"Broken" could not be used: .*there is no law 9/);
});

test("a law with a wrong condition is refitted before it is judged", async () => {
  const { result } = await reviewed(once("Voicing: {p, t} > {b, d}"), [LAW]);
  expect(result).toMatchObject({ accuracy: 1, remarks: [{ name: "Voicing", refitted: true }] });
  expect(result.authors).toContain("model:m");
});

test("a group that swells the words is refused as it was written", async () => {
  const { server } = await reviewed(once(...Array(4).fill("∅ > a a")), [LAW]);
  expect(server.of("coder")[1]!.last).toMatch(/is refused\.\n- As written.*\n- Broken/);
});

test("the verdict gives the figures that try_law gave, and the next review tells of it", async () => {
  const edits = "{p, t} > {b, d} / _ o";
  const replies = [
    toolCall("try_law", JSON.stringify({ edits })),
    block("group: One", edits, "group: Other", "a > o"),
  ];
  const { server } = await reviewed({ coder: (_, count) => replies[count - 1] ?? "done" }, [LAW], BOTH);
  const { bits, mended, broken } = JSON.parse(server.of("coder")[1]!.last).output;
  expect([mended, broken]).toEqual([3, 1]);
  expect(server.of("planner")[1]!.prompt).toMatch(
    /# What has been tried[\s\S]*"One" pays[\s\S]*"Other" is refused/,
  );
  const figures = `As written, it saves ${bits.saved} bits and pays ${bits.paid}, net ${bits.net}; mends 3 words and breaks 1`;
  expect(server.of("coder")[2]!.last).toContain(figures);
});

const LONE = `${BOTH} sumo:sumu`;
const DEAR = ["group: Raising", "o > u / # s u m _ #"];

test("a law that is refused for its price is said to be, and is kept as a named alternative", async () => {
  const { result, server } = await reviewed(once(...DEAR), [LAW, VOICED], LONE);
  expect(server.of("coder")[1]!.last).toMatch(/"Raising" is refused[\s\S]*The price/);
  expect(server.of("planner")[1]!.prompt).toMatch(/"Raising" is refused.*The price/);
  expect(result.rules).toEqual([LAW, VOICED]);
  expect(result.alternatives).toMatchObject([
    { name: "Raising", by: "model:m", moreWords: 1, rules: [LAW, VOICED, DEAR[1]] },
  ]);
  expect(result.alternatives![0]!.moreBits).toBeGreaterThan(0);
});

test("a name and a reason are the model's, and change neither the rule file nor the evidence", async () => {
  const plain = await reviewed(once(VOICED), [LAW]);
  const named = await reviewed(once(`Lenition: ${VOICED} ; certain, and known to all`), [LAW]);
  expect(named.result.remarks).toEqual([
    { law: 1, by: "model:m", name: "Lenition", reason: "certain, and known to all" },
  ]);
  for (const field of ["ruleFile", "laws", "cost"] as const)
    expect(named.result[field]).toEqual(plain.result[field]);
});

/** They have both a stop between vowels and a final k, and underwent neither change. */
const LEARNED = "sapak mipok latok nutuk sipek motek lupik natak".split(" ");
const callingLoans = (loans: number[]): Script => ({
  planner: (_, count) => review("", count === 1 ? loans : []),
  coder: () => "done",
});

test("a few words that a model calls loans grow into a layer, which the next review is told of", async () => {
  const words = `${LEARNED.map((word) => `${word}:${word}`).join(" ")} ${BOTH}`;
  const { result, server } = await reviewed(callingLoans([1, 2, 3]), [LAW, VOICED], words);
  expect(result).toMatchObject({ accuracy: 1, loans: [{ by: "model:m", forms: LEARNED.slice(0, 3) }] });
  expect(parseRuleFile(result.ruleFile).strata).toMatchObject([{ entersAfter: 2 }]);
  expect(server.of("planner")[1]!.prompt).toContain('The layer "loans" missed the first 2 laws.');
});

test("words that are wrongly called loans make no layer", async () => {
  const { result } = await reviewed(callingLoans([21, 22, 23, 24, 25, 26]), [LAW, VOICED]);
  expect(result).toMatchObject({ rules: [LAW, VOICED], accuracy: 1 });
  expect(parseRuleFile(result.ruleFile).strata ?? []).toEqual([]);
});

test("a model that has nothing to add says so in one request", async () => {
  const { server } = await reviewed({ planner: () => review("") }, [LAW]);
  expect(server.requests.map(({ role }) => role)).toEqual(["greeting", "planner"]);
});

test.each(["a > e", "[] > ∅", "remove all"])(
  "a model that keeps saying %s changes nothing, in at most 8 requests",
  async (edits) => {
    const coder = ({ body }: Seen) =>
      body.tools ? toolCall("try_law", JSON.stringify({ edits })) : block(edits);
    const server = await scriptedServer({ planner: () => review("All is wrong"), coder });
    const symbolic = await search("", {}, { models: undefined, steps: undefined }, LONE);
    const pooled = await search(server.url, POOLED, { steps: undefined }, LONE);
    expect(pooled.result).toMatchObject({ rules: symbolic.result.rules, authors: symbolic.result.authors });
    expect(pooled.result.stopReason).toBe("no-open-goals");
    expect(server.requests).toHaveLength(8);
  },
);

test("more steps for the search are no more reviews", async () => {
  const laws = ["k > ʔ / _ #", "p > b / V _ V", "t > d / V _ V"];
  const server = await scriptedServer({
    planner: () => review("More"),
    coder: (_, count) => block(laws[count - 1]!),
  });
  const { result } = await search(server.url, { planner: "model", reviews: 2 }, { steps: 50 }, BOTH);
  expect(result).toMatchObject({ rules: laws.slice(0, 2), stopReason: "step-limit" });
});

test("the whole lines of a reply that was cut off are used, and its half line is not", async () => {
  const cut = choices([{ content: `\`\`\`\n${VOICED}\nk > ʔ` }], "length");
  const { result, events } = await reviewed({ coder: (_, count) => (count === 1 ? cut : "done") }, [LAW]);
  expect(result).toMatchObject({
    rules: [LAW, VOICED],
    notices: [expect.stringContaining("--reply-tokens")],
  });
  expect(JSON.stringify(events.filter(({ type }) => type === "proposal"))).not.toContain("ʔ");
});

test("where a server counts no tokens, the estimate takes in the tools", async () => {
  const uncounted = status(200, { choices: [{ message: { role: "assistant", content: "done" } }] });
  const server = await scriptedServer({ greeting: () => uncounted, coder: () => uncounted });
  const [bare, equipped] = [await search(server.url, { toolRounds: 0 }), await search(server.url)];
  const tools = JSON.stringify(server.requests.at(-1)!.body.tools);
  expect(equipped.result.usage.inputTokens - bare.result.usage.inputTokens).toBeGreaterThan(tools.length / 5);
});
