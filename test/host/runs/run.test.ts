import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { MemorySaver } from "@langchain/langgraph";
import { describe, expect, test } from "vitest";
import { symbolicCoder } from "../../../agents/symbolic/coder.ts";
import { symbolicPlanner } from "../../../agents/symbolic/planner.ts";
import { runSearch } from "../../../host/run.ts";
import { recordOf } from "../../../host/run-record.ts";
import { RunStore } from "../../../host/run-store.ts";
import { InputError } from "../../../src/input-error.ts";
import { parseRuleFile } from "../../../src/rules/rule-file.ts";
import { scratch } from "../../cli/verner.ts";
import { essence, eventsIn, specOf } from "./invented.ts";

const spec = specOf();
const plain = await runSearch(spec, { steps: 4 });

describe("the run folder", () => {
  test("loses the alternatives of an earlier ending, but for one that the user has edited", () => {
    const out = join(scratch(), "run");
    const store = new RunStore(out, recordOf(spec, {}), true);
    const endWith = (...laws: string[]) =>
      store.conclude({ ...plain, alternatives: laws.map((ruleFile) => ({ ruleFile })) });
    endWith("a > e", "a > i", "a > o");
    writeFileSync(join(out, "alternative-3.txt"), "a > u");
    endWith("a > i");
    store.close();
    const left = readdirSync(out).filter((name) => name.startsWith("alternative"));
    expect(left.map((name) => readFileSync(join(out, name), "utf8"))).toEqual(["a > i", "a > u"]);
  });

  test("holds the rules, the result and a numbered trace, and changes nothing in the search", async () => {
    const out = join(scratch(), "a", "run");
    const result = await runSearch(spec, {
      steps: 4,
      out,
      checkpointSeconds: 0,
      notices: ["Row 3 is empty."],
    });
    expect(result.rules.length).toBeGreaterThan(3);
    expect(essence(result)).toEqual({ ...essence(plain), notices: ["Row 3 is empty."] });
    expect(readdirSync(out).sort()).toEqual([
      "checkpoints.sqlite",
      "digests.json",
      "result.json",
      "rules.txt",
      "run.json",
      "trace.jsonl",
    ]);
    expect(JSON.parse(readFileSync(join(out, "result.json"), "utf8"))).toEqual(result);
    expect(parseRuleFile(readFileSync(join(out, "rules.txt"), "utf8")).rules).toHaveLength(
      result.rules.length,
    );
    const events = eventsIn(out);
    expect(events.map(({ seq, format }) => [seq, format])).toEqual(events.map((_, at) => [at + 1, 1]));
    expect([events[0]!.type, events.at(-1)!.type]).toEqual(["start", "finish"]);
  });

  test("is never overwritten", async () => {
    const [run, notes] = [scratch(), scratch()];
    await runSearch(spec, { steps: 0, out: run });
    await expect(runSearch(spec, { out: run })).rejects.toThrow(/holds an earlier run/);
    writeFileSync(join(notes, "rules.txt"), "p > f\n");
    await expect(runSearch(spec, { out: notes })).rejects.toThrow(/already has rules.txt/);
    expect(readdirSync(notes)).toEqual(["rules.txt"]);
  });

  test.each([{ maxRules: -1 }, { tools: ["missing.mjs"] }])(
    "is not made for bad options: %j",
    async (options) => {
      const out = join(scratch(), "run");
      await expect(runSearch(spec, { ...options, out })).rejects.toThrow(InputError);
      expect(existsSync(out)).toBe(false);
    },
  );
});

test("the number of jobs never changes the result", async () => {
  expect(essence(await runSearch(spec, { steps: 4, jobs: 1 }))).toEqual(essence(plain));
});

test("the time limit ends a search that waits on an agent, with the best so far", async () => {
  const waiting = { name: "waiting", code: ({ signal }) => sleep(600_000, [], { signal }) };
  const result = await runSearch(spec, { seconds: 0.2, coders: [waiting] });
  expect(result).toMatchObject({ stopReason: "time-limit", rules: [], steps: 0 });
});

test("a search on any LangGraph saver continues from its last checkpoint", async () => {
  const thread = { checkpointer: new MemorySaver(), id: "one" };
  const controller = new AbortController();
  const onEvent = ({ step }) => step === 3 && controller.abort();
  const stopped = await runSearch(spec, { steps: 4, thread, signal: controller.signal, onEvent });
  expect(stopped).toMatchObject({ stopReason: "interrupted", steps: 2 });
  const steps = new Set();
  const continued = await runSearch(spec, {
    steps: 4,
    thread,
    onEvent: (event) => event.type === "select" && steps.add(event.step),
  });
  expect(essence(continued)).toEqual(essence(plain));
  expect([...steps][0]).toBe(3);
});

describe("replaced parts", () => {
  test("a planner chooses the goals", async () => {
    const planner = {
      name: "liquids",
      async plan(situation, attempts) {
        const { goals, agenda } = await symbolicPlanner.plan(situation, attempts);
        return { goals, agenda: agenda.filter(({ id }) => id.startsWith("l > r")) };
      },
    };
    expect((await runSearch(spec, { planner })).rules).toEqual([expect.stringMatching(/ > /)]);
  });

  test("a coder is credited with its laws, and its tokens are counted", async () => {
    let calls = 0;
    const coder = {
      name: "mine",
      code(situation, assignment) {
        const usage = { inputTokens: 10, outputTokens: 1 };
        situation.emit({
          type: "model_call",
          model: "m",
          agent: "mine",
          messages: [],
          replies: [],
          usage,
          ms: calls++,
        });
        return symbolicCoder.code(situation, assignment);
      },
    };
    const result = await runSearch(spec, { steps: 4, coders: [coder] });
    expect(result.authors).toEqual(plain.rules.map(() => "mine"));
    expect(result.usage).toEqual({ inputTokens: 10 * calls, outputTokens: calls });
  });

  test("a policy ends the search", async () => {
    expect(await runSearch(spec, { policy: () => undefined })).toMatchObject({
      steps: 1,
      stopReason: "no-open-goals",
    });
  });
});
