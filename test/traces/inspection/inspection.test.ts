import fc from "fast-check";
import { expect, test } from "vitest";
import { historiesOf } from "../../../src/evidence/stages.ts";
import { timelineOf, totalsOf } from "../../../traces/inspection/calls.ts";
import { fateOf } from "../../../traces/inspection/fate.ts";
import { type TraceFilter, wordsNamed } from "../../../traces/inspection/filter.ts";
import { Words } from "../../../traces/inspection/words.ts";
import { callsReport } from "../../../traces/reports/calls-report.ts";
import { searchReport } from "../../../traces/reports/search-report.ts";
import { SCRIPT, scriptedTrace } from "../scripted-run.ts";

const trace = scriptedTrace();

test("says why each branch was dropped", () => {
  expect(trace.nodes.map((node) => fateOf(trace, node).reason)).toEqual([
    "on the way to the best",
    "on the way to the best",
    "its branch leads to node 5, which costs 17.0 more than the best, node 3",
    "the result",
    "raises the cost by 2.0",
    "the search ended before it was extended",
  ]);
});

test("keeps a branch at one depth, and indents its alternatives", async () => {
  const { tree } = await searchReport(trace, { all: true });
  expect(tree.map(({ depth, node, proposal }) => `${depth}:${node ?? proposal}`).join(" ")).toBe(
    "0:0 1:2 1:5 1:1.3 1:1.4 0:1 0:3 1:4",
  );
});

test.each<[TraceFilter, string[]]>([
  [{ word: "eye" }, ["1.1", "1.3", "4.1"]],
  [{ word: "*ika" }, ["2.1"]],
  [{ word: "ʔ u k u" }, ["1.1", "1.2", "2.1"]],
  [{ word: "zzz" }, []],
  [{ law: "t->k / _" }, ["1.2", "4.1"]],
  [{ agent: "tiny" }, ["1.4"]],
  [{ verdict: "no-gain" }, ["1.3"]],
  [{ verdict: "kept", word: "star" }, ["1.1", "1.2", "3.1"]],
  [{ search: "syntaxerror" }, ["1.4"]],
  [{ search: "became of *e" }, ["3.1"]],
])("filters by %j", async (filter, proposals) => {
  expect((await searchReport(trace, filter)).tree.map(({ proposal }) => proposal)).toEqual(proposals);
});

test("derives a word law by law, at a node and under a proposal that became none", async () => {
  const words = await Words.of(trace);
  const lines = (stages: ReturnType<Words["derivation"]>) =>
    stages.map(({ cells, law, kind }) => `${cells.join("")} ${law ?? kind}`);
  expect(lines(words.derivation(trace.best, 1))).toEqual([
    "kutu input",
    "ʔutu k > ʔ",
    "ʔuku t > k",
    "ʔuku target",
  ]);
  expect(lines(words.derivation(trace.proposals.get("1.3")!, 3))).toEqual([
    "lima input",
    "lika m > k",
    "lima target",
  ]);
});

const inColumns = (forms: string[][]) =>
  forms.map((_, at) => historiesOf(forms).map((history) => history[at]));

test("aligns forms in shared columns", () => {
  const rows = inColumns(["ʔate", "ate", "akie", "hakie"].map((form) => [...form]));
  expect(rows.map((row) => row.map((cell) => cell ?? "-").join(""))).toEqual([
    "ʔat-e",
    "-at-e",
    "-akie",
    "hakie",
  ]);
});

test("keeps a morpheme boundary in its column", () => {
  expect(inColumns([[..."k+es"], [..."k+ə"]])[1]).toEqual(["k", "+", "ə", null]);
});

test("alignment loses no segment, and leaves no column empty", () => {
  const forms = fc.array(fc.array(fc.constantFrom("p", "t", "a", "+"), { maxLength: 5 }), { minLength: 1 });
  fc.assert(
    fc.property(forms, (words) => {
      const rows = inColumns(words);
      expect(rows.map((row) => row.filter(Boolean))).toEqual(words);
      expect(new Set(rows.map(({ length }) => length)).size).toBe(1);
      expect(rows[0]!.every((_, column) => rows.some((row) => row[column]))).toBe(true);
    }),
    { seed: 5 },
  );
});

test("gives each tool and model call to its own agent, of several that ran together", () => {
  const timeline = timelineOf(trace);
  const inner = timeline[1]!.calls.map(({ name, inner }) => [name, inner.map((call) => call.name)]);
  expect(Object.fromEntries(inner)).toEqual({
    "symbolic planner": [],
    "symbolic coder": ["environments"],
    "tiny coder": ["tiny"],
  });
  expect(totalsOf(timeline)).toContainEqual(
    expect.objectContaining({ name: "tiny", calls: 1, inputTokens: 120 }),
  );
});

test("finds calls by their prompts, and by failure", () => {
  const names = (filter: TraceFilter) => callsReport(trace, filter).calls.map(({ name }) => name);
  expect(names({ word: "mata" })).toEqual(["tiny"]);
  expect(names({ verdict: "failed" })).toEqual(["catalogue"]);
});

test.each([
  ["tsi", "t͡s i"],
  ["t͡si", "ts i"],
  ["tha:55", "tʰ aː ⁵⁵"],
])("finds a word typed %s that is written %s", async (query, form) => {
  const protoform = JSON.stringify(form.split(" "));
  const own = scriptedTrace(JSON.parse(JSON.stringify(SCRIPT).replace('["l","i","m","a"]', protoform)));
  expect(wordsNamed(await Words.of(own), own.best, query)).toEqual([3]);
});
