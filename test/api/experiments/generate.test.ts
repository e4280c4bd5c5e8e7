import { join } from "node:path";
import { expect, it } from "vitest";
import { experiment } from "../../../api/experiments/experiment.ts";
import { generate } from "../../../api/experiments/generate.ts";
import { examplesOfRun } from "../../../api/experiments/run-examples.ts";
import { provenCode, type TrainingExample } from "../../../api/experiments/training-example.ts";
import { induce } from "../../../api/induction/induce.ts";
import { spaced } from "../../../src/phonology/word.ts";
import { applyRule } from "../../../src/rules/cascade.ts";
import { parseRule } from "../../../src/rules/parse.ts";
import type { Rule } from "../../../src/rules/rule.ts";
import { rulesOfPrograms } from "../../../tools/sandbox/programs.ts";
import { scriptedServer } from "../../agents/model/scripted-server.ts";
import { save, scratch, verner } from "../../cli/verner.ts";

async function all(examples: AsyncIterable<TrainingExample>) {
  const found: TrainingExample[] = [];
  for await (const example of examples) found.push(example);
  return found;
}

const rowsOf = (prompt: string) =>
  [...prompt.matchAll(/^(.+) > (.+)$/gm)].map(([, from, to]) => [from!, to!]);

/** Reads an example back as text, and runs its code on the words of its prompt. */
async function expectToPass({ messages: [prompt, reply] }: TrainingExample) {
  const code = /^```js\n(.*)\n```$/s.exec(reply!.content)![1]!;
  const [answer] = await rulesOfPrograms([{ code, alphabet: () => ({ segments: [], wanted: [] }) }]);
  const { rule } = answer as { rule: Rule };
  const rows = rowsOf(prompt!.content);
  expect(rows.map(([from]) => [from, spaced(applyRule(rule, from!.split(" ")))])).toEqual(rows);
  expect(rows.some(([from, to]) => from !== to)).toBe(true);
}

it.each([
  ["smp", []],
  ["smp", ["examples/sanskrit.tsv"]],
  ["ling", []],
  ["ling", ["examples/hawaiian.tsv"]],
] as const)("writes %s examples from %j whose code passes their prompts", async (algorithm, words) => {
  const examples = await all(generate(algorithm, { count: 24, words, prompt: "short" }));
  expect(examples).toHaveLength(24);
  for (const example of examples) await expectToPass(example);
});

it("lets no code through that fails its words", async () => {
  const words = [{ form: ["t", "a"], target: ["s", "a"] }];
  await expect(provenCode(parseRule("t > k"), words)).rejects.toThrow("fails on t a");
});

it("prints chat JSONL, the same for the same seed", async () => {
  const print = async (seed: string) =>
    (await verner(["generate", "smp", "--count", "3", "--seed", seed])).stdout;
  const text = await print("1");
  const turns = ["user", "assistant"].map((role) => ({
    role,
    content: expect.stringContaining("BasicAction"),
  }));
  expect(
    text
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toEqual(Array(3).fill({ messages: turns }));
  expect(await print("1")).toBe(text);
  expect(await print("2")).not.toBe(text);
});

it("tests a model on other tasks than it was taught, in the same wording", async () => {
  const server = await scriptedServer({ coder: () => "No idea." });
  const asking = { prompt: "short", examples: 6 } as const;
  const models = { models: [{ name: "model", baseUrl: server.url }], alone: true, ...asking };
  await experiment({ name: "smp" }, { count: 3, strategy: "beam", samples: 1, jobs: 1, models });
  const asked = server.of("coder").map(({ prompt }) => prompt);
  const taught = (await all(generate("smp", { count: 3, ...asking }))).map(
    ({ messages }) => messages[0]!.content,
  );
  const outline = (prompt: string) => prompt.replace(/^.+ > .+$/gm, "word");
  expect(asked.map(outline)).toEqual(taught.map(outline));
  const words = (prompts: string[]) => prompts.flatMap(rowsOf).map(String);
  expect(words(asked).filter((word) => words(taught).includes(word))).toEqual([]);
});

it("turns the laws of a run into examples, with each law's output or with the reflexes", async () => {
  const out = join(scratch(), "run");
  const { rules, words } = await induce("examples/hawaiian.tsv", { out });
  const examples = await all(examplesOfRun(out, { prompt: "short" }));
  expect(examples.length).toBeGreaterThanOrEqual(rules.length);
  for (const example of examples) await expectToPass(example);

  const asSearched = await all(examplesOfRun(out, { prompt: "short", reflexes: true }));
  const targets = asSearched.flatMap(({ messages }) => rowsOf(messages[0]!.content).map(([, to]) => to));
  expect(words.map(({ reflex }) => reflex)).toEqual(expect.arrayContaining(targets));
  expect(asSearched.map(({ messages }) => messages[1])).toEqual(examples.map(({ messages }) => messages[1]));
});

it("refuses a list with too few sounds", async () => {
  const { status, stderr } = await verner(["generate", "smp", "--words", save("words.txt", "papa\napa\n")]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("fewer than 3 different sounds")]);
});
