import { tool } from "@langchain/core/tools";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { type RunOptions, runSearch } from "../../../host/run.ts";
import { defineTool, type Provision, type Tool } from "../../../tools/define-tool.ts";
import type { TraceEvent } from "../../../traces/events.ts";
import { specOf } from "../runs/invented.ts";

const spec = specOf();

const providing = (provides: Provision, run: Tool["run"], more: Partial<Tool> = {}) =>
  defineTool({ name: "mine", description: "", provides, schema: z.object({}), run, ...more });

async function searchWith(tools: RunOptions["tools"], options: RunOptions = {}, task = spec) {
  const events: TraceEvent[] = [];
  const result = await runSearch(task, {
    steps: 2,
    tools,
    onEvent: (event) => events.push(event),
    ...options,
  });
  const calls = events.filter((event) => event.type === "tool_call").filter((call) => call.tool === "mine");
  const proposals = events
    .filter((event) => event.type === "proposal")
    .filter(({ agent }) => agent === "mine");
  const verdicts = events
    .filter((event) => event.type === "verdict")
    .filter((verdict) => proposals.some(({ proposal }) => proposal === verdict.proposal));
  return { result, events, calls, proposals, verdicts };
}

const alone = (await searchWith([])).result;

describe("proposals", () => {
  test("go through the verifier, which keeps a bad one out of the result", async () => {
    const bad = ["a > z", "a >> z", { code: "for (;;);" }, { rule: "a > z", at: 99 }];
    const { result, verdicts } = await searchWith([providing("proposals", () => bad)], { steps: 1 });
    expect(result.authors).not.toContain("mine");
    expect(verdicts.some(({ broken }) => broken?.length)).toBe(true);
    const failures = new Set(
      verdicts.filter(({ outcome }) => outcome === "failed").map(({ reason }) => reason),
    );
    expect([...failures]).toEqual([
      expect.stringContaining("a >> z"),
      expect.any(String),
      expect.stringContaining("position"),
    ]);
    expect(result.notices).toEqual([expect.stringContaining("a >> z")]);
  });

  test("are tried last and first, unless they say where", async () => {
    const positions = async (proposal: unknown, options?: RunOptions) => {
      const { proposals } = await searchWith([providing("proposals", () => [proposal])], options);
      const later = proposals.filter(({ step, restates }) => step === 2 && !restates);
      return [...new Set(later.map(({ edits }) => (edits[0].at === 0 ? "first" : "last")))];
    };
    expect(await positions("a > z")).toEqual(["last", "first"]);
    expect(await positions({ rule: "a > z", at: "first" })).toEqual(["first"]);
    expect(await positions("a > z", { without: ["insertion"] })).toEqual(["last"]);
  });
});

test("a tool is given the facts that its schema names, and no others", async () => {
  const inputs: unknown[] = [];
  const schema = z.looseObject({ segments: z.any(), rules: z.any(), goal: z.any() });
  await searchWith([providing("proposals", (input) => (inputs.push(input) ? [] : []), { schema })]);
  expect(inputs[0]).toEqual({
    segments: expect.arrayContaining(["l", "r", "ʃ"]),
    rules: [],
    goal: { label: expect.any(String), words: expect.any(Array) },
  });
  expect(inputs.at(-1).rules).not.toEqual([]);
});

test("a goal is taken up that the planner would have passed over", async () => {
  const words = ["pata", "kami", "sulo", "lene", "tika", "monu", "naki", "posi", "ŋali", "toŋo", "maŋu"];
  const rare = specOf(words.map((protoform) => ({ protoform, reflex: protoform.replace(/^ŋ/, "n") })));
  const chosen = async (tools: Tool[]) =>
    (await searchWith(tools, { rulePrice: 5, without: ["loans"] }, rare)).events.flatMap((event) =>
      event.type === "goals" ? event.chosen : [],
    );
  expect(await chosen([])).toEqual([]);
  expect(await chosen([providing("goals", () => [{ from: "ŋ", to: "n" }])])).toContain("ŋ > n");
});

test("a LangChain tool is accepted as it is, and may answer in text", async () => {
  const answer = JSON.stringify([{ name: "odd", members: ["p", "l"] }]);
  const schema = z.object({ segments: z.array(z.string()) });
  const { events } = await searchWith([
    tool(() => answer, { name: "mine", schema, metadata: { provides: "classes" } }),
  ]);
  expect(events[0].settings.grammar.classes).toEqual(JSON.parse(answer));
});

test.each(["goals", "proposals"] as const)(
  "a provider of %s that fails at every call is reported once",
  async (provides) => {
    const { result, calls } = await searchWith([providing(provides, () => Promise.reject("no catalogue"))]);
    expect(calls.length).toBeGreaterThan(1);
    expect(result).toMatchObject({ rules: alone.rules, notices: [expect.stringContaining("no catalogue")] });
  },
);

describe("a tool", () => {
  const circular = () => {
    const list: unknown[] = [];
    return list.concat(list.push(list), list);
  };
  test.each([
    ["throws", () => Promise.reject(new Error("no catalogue")), /no catalogue/],
    ["throws nothing at all", () => Promise.reject(), /undefined/],
    ["never answers", () => new Promise(() => {}), /no answer in 0.3 s/],
    [
      "loops",
      () => {
        for (;;);
      },
      /no answer in 0.3 s/,
    ],
    ["returns nothing", () => {}, /wrong shape/],
    ["returns the wrong shape", () => [7], /wrong shape.* at \[0\]/],
    ["returns a circle", circular, /circular/],
  ])("that %s is reported, and the run goes on", async (_, run, message) => {
    const { result, calls } = await searchWith([providing("classes", run, { timeoutSeconds: 0.3 })], {
      steps: 0,
    });
    expect(calls[0]!.error).toMatch(message);
    expect(result.notices).toEqual([expect.stringMatching(message)]);
    expect(result.stopReason).toBe("step-limit");
  });
});

test("a run is stopped at once while a tool keeps it waiting", async () => {
  const controller = new AbortController();
  const stuck = providing("goals", () => new Promise(() => controller.abort()), { timeoutSeconds: 600 });
  const { result } = await searchWith([stuck], { signal: controller.signal });
  expect(result).toMatchObject({ stopReason: "interrupted", notices: [] });
});

test.each([
  [{ name: "two words" }, /letters, digits/],
  [{ name: "align" }, /Two tools are named align/],
  [{ provides: "laws" }, /at provides/],
  [{ schema: { type: "object" } }, /zod 4 schema/],
  [{ run: undefined }, /at run/],
  [{ schema: z.object({ family: z.string() }) }, /requires "family".*segments, rules, words/],
])("a tool that could never work is refused at the start (%#)", async (fault, message) => {
  await expect(searchWith([providing("goals", () => [], fault)])).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringMatching(message),
  });
});
