import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { replaceTask, runPrograms } from "../../../bench/replace-tasks.mjs";
import { type RunOptions, runSearch } from "../../../host/run.ts";
import { ProgramCascade } from "../../../src/problems/replace/cascade.ts";
import { refusal, ruleOf, run } from "../../../src/problems/replace/program.ts";
import type { ReplaceFindings } from "../../../src/problems/replace/task.ts";
import { applyCascade } from "../../../src/rules/cascade.ts";
import { parseRule } from "../../../src/rules/parse.ts";
import { parseRuleFile } from "../../../src/rules/rule-file.ts";
import type { TraceEvent } from "../../../traces/events.ts";

const search = (inputs: string[], outputs: string[], options: RunOptions = {}) =>
  runSearch<ReplaceFindings>({ kind: "replace", data: { inputs, outputs } }, options);

async function expectSolved(inputs: string[], outputs: string[], maxRules: number) {
  const { programs, stopReason, ruleFile } = await search(inputs, outputs, { maxRules });
  expect(stopReason).toBe("solved");
  expect(programs.length).toBeLessThanOrEqual(maxRules);
  expect(programs.flat().every((side) => [...side].length <= 3)).toBe(true);
  expect(inputs.map((input) => runPrograms(programs, input))).toEqual(outputs);
  const { rules, reading } = parseRuleFile(ruleFile);
  expect(inputs.map((input) => applyCascade(rules, [...input], reading).join(""))).toEqual(outputs);
}

const text = (minLength: number, maxLength: number) =>
  fc.string({ unit: fc.constantFrom(..."ab+$ˈ"), minLength, maxLength });
const program = fc.tuple(text(1, 3), text(0, 3));

describe("a program", () => {
  test("means the same as its rule in the engine, and as split and join", () => {
    fc.assert(
      fc.property(text(0, 12), program, (word, [from, to]) => {
        const expected = word.split(from).join(to);
        expect(run(word, from, to)).toBe(expected);
        expect(applyCascade([ruleOf([...from], [...to])], [...word], { raw: true }).join("")).toBe(expected);
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  test("is judged at a position as if the whole cascade were run again", () => {
    const words = fc.array(text(0, 6), { minLength: 4, maxLength: 4 });
    const programs = fc.array(program, { minLength: 1, maxLength: 4 });
    fc.assert(
      fc.property(words, words, programs, program, fc.nat(), (inputs, targets, programs, added, n) => {
        const cascade = new ProgramCascade(programs, targets, [inputs]);
        const afresh = (edited: typeof programs) => new ProgramCascade(edited, targets, [inputs]).error;
        const at = n % programs.length;
        expect(cascade.errorWith(at, added)).toBe(afresh(programs.toSpliced(at, 0, added)));
        expect(cascade.errorWithout(at)).toBe(afresh(programs.toSpliced(at, 1)));
        if (!cascade.interacts(at, added))
          expect(cascade.errorWith(at + 1, added)).toBe(cascade.errorWith(at, added));
      }),
      { seed: 2, numRuns: 500 },
    );
  });

  test.each(["a > b / _ c", "{a, b} > c", "V > e", "∅ > a", "a b c d > e", "a > b c d e"])(
    "cannot be %s",
    (rule) => expect(refusal(parseRule(rule))).toMatch(/replace program/),
  );
});

describe("the search", () => {
  test.each([
    ["a chain shift", ["ka", "ta", "kat"], ["qa", "ka", "qak"], 2],
    ["a swap, through a spare character", ["ab", "a", "b", "bba"], ["ba", "b", "a", "aab"], 3],
    ["a word with two small faults", ["omeaco", "bancd", "fg"], ["meacmdg", "bancd", "fg"], 4],
    ["a deletion", ["ahb", "hc", "dh"], ["ab", "c", "d"], 1],
    ["text too long for one program", ["ax", "xb", "c"], ["apqrst", "pqrstb", "c"], 2],
    ["raw characters", ["a b", "+$", "é😀", '#"'], ["a_b", "$&$", "éˈ", ';"'], 4],
    ["words that need no program", ["a", ""], ["a", ""], 0],
  ])("solves %s", (_, inputs, outputs, maxRules) => expectSolved(inputs, outputs, maxRules));

  test("solves invented tasks with no more programs than made them", async () => {
    const alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    for (let id = 0; id < 8; id++) {
      const shape = id < 6 ? { words: 5, programs: 4 } : { words: 50, programs: 12, alphabet };
      const { inputs, outputs } = replaceTask(id, shape);
      await expectSolved(inputs, outputs, shape.programs);
    }
  });

  test("gives the best that it can for examples that contradict one another", async () => {
    const { misses, stopReason } = await search(["a", "a", "ca"], ["b", "d", "cb"], { maxRules: 1 });
    expect(stopReason).not.toBe("solved");
    expect(misses).toEqual([{ input: "a", output: "b", target: "d" }]);
  });

  test("has each proposal serve a goal of the plan, and pass through the sandbox", async () => {
    const events: TraceEvent[] = [];
    await search(["ka", "ta"], ["qa", "ka"], { onEvent: (event) => events.push(event) });
    const chosen = events.flatMap((event) => (event.type === "goals" ? event.chosen : []));
    const proposals = events.filter((event) => event.type === "proposal");
    expect(proposals.length).toBeGreaterThan(1);
    expect(chosen).toEqual(expect.arrayContaining(proposals.map(({ goal }) => goal)));
    expect(events).toContainEqual(expect.objectContaining({ type: "tool_call", tool: "run_basic_action" }));
  });

  test("serves the beam graph, which only appends", async () => {
    const { programs } = await search(["ka", "ta"], ["qa", "sa"], { strategy: "beam" });
    expect(programs.toSorted()).toEqual([
      ["k", "q"],
      ["t", "s"],
    ]);
  });

  test.each([
    [["a"], [], /outputs is empty/],
    [["a"], ["a", "b"], /differ in number/],
    [["a".repeat(201)], ["a"], /limit of 200/],
  ])("refuses bad examples", (inputs, outputs, message) =>
    expect(search(inputs, outputs)).rejects.toThrow(message),
  );
});
