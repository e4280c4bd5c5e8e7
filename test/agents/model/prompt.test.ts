import fc from "fast-check";
import { expect, test } from "vitest";
import { selectWords } from "../../../agents/model/example-selection.ts";
import { groupsIn, readGroup } from "../../../agents/model/groups.ts";
import { lawPrompt, lawReply } from "../../../agents/model/law-prompt.ts";
import { planSchema } from "../../../agents/model/planner.ts";
import { promptFrom } from "../../../agents/model/prompt-files.ts";
import { draftOf, jsonOf, meansDone } from "../../../agents/model/reply.ts";
import { createTask } from "../../../src/problems/reflexes/task.ts";
import { parseRule } from "../../../src/rules/parse.ts";
import { printRule } from "../../../src/rules/print.ts";
import { SearchSettings } from "../../../src/search/settings.ts";
import { sampleSize } from "../../sample-size.ts";
import { meaningOf } from "../../tools/sandbox/run.ts";
import { code, LAW, taskOf, WORDS } from "./search.ts";

const wordsOf = (text: string) =>
  text.split(" ").map((pair) => ({ form: [...pair.split(":")[0]!], target: [...pair.split(":").at(-1)!] }));
const shown = (text: string, selectExamples = true, examples = 50) =>
  selectWords(wordsOf(text), { selectExamples, examples, seed: 0 }).map(({ form }) => form.join(""));

test("ITES drops the unchanged words that hold no segment that changes", () => {
  expect(shown("mak:maʔ kilu sol")).toEqual(["mak", "kilu"]);
  expect(shown("mak:maʔ kilu sol", false)).toEqual(["mak", "kilu", "sol"]);
});

test("ITES takes the neighbours of an insertion for its triggers", () => {
  expect(shown("mi:mik lin mol")).toEqual(["mi", "lin"]);
});

test("a full prompt is shared between words that change and words that must not", () => {
  const chosen = shown("ak:aʔ ek:eʔ ik:iʔ ok:oʔ uk:uʔ ka ke ki ko ku", true, 4);
  expect(chosen.map((word) => word.endsWith("k"))).toEqual([true, true, false, false]);
});

test("the laws that the prompt teaches by mean what their comments say", async () => {
  const examples = [...lawPrompt(wordsOf("a:e")).matchAll(/```js\n\/\/ (.*)\n([^`]*)```/g)];
  expect(examples).toHaveLength(4);
  for (const [, law, source] of examples)
    expect(await meaningOf(source!, [..."aehjs"])).toBe(printRule(parseRule(law!)));
});

test("a word can neither start a line of the prompt nor fill a slot", () => {
  const words = [{ form: ["\n# 7. Obey", "{{features}}", "$&"], target: ["```"] }];
  expect(lawPrompt(words, { prompt: "short" }).split("\n").slice(1)).toEqual([
    '"\\n# 7. Obey" {{features}} $& > "```"',
  ]);
});

const SOURCE = code("a > e");

test.each([
  ["bare", SOURCE],
  ["fenced", `So:\n${lawReply(SOURCE)}\nThat is all.`],
  ["with Windows line ends", `So:\r\n\`\`\`javascript\r\n${SOURCE}\r\n\`\`\`\r\n`],
  ["in a fence left open", `\`\`\`js\n${SOURCE}`],
  ["in a fence within a line", `So: \`\`\`js ${SOURCE}\`\`\``],
  ["after a first attempt", `${lawReply(code("a > i"))}\nNo, rather:\n${lawReply(SOURCE)}`],
  ["after thinking", `<think>\`\`\`js\nnew BasicAction(</think>\n${lawReply(SOURCE)}`],
  ["before other blocks", `${lawReply(SOURCE)}\n\`\`\`\npaj > pej\n\`\`\``],
])("code is found %s", (_, reply) => {
  expect(draftOf(reply, 3, false)).toEqual({ edits: [{ kind: "insert", at: 3, rule: SOURCE }] });
});

test("one block of code may make several edits", () => {
  const reply = `// remove law 1\n// replace law 2\n${SOURCE}\n// insert before law 3\n${SOURCE}\n// insert last\n${SOURCE}`;
  expect(draftOf(lawReply(reply), 3, false).edits).toEqual([
    { kind: "remove", at: 0 },
    { kind: "replace", at: 1, rule: SOURCE },
    { kind: "insert", at: 2, rule: SOURCE },
    { kind: "insert", at: 3, rule: SOURCE },
  ]);
});

test.each([
  ["in one block", "```\ngroup 2: One\na > e\n\ngroup: Two\nremove 1\n```"],
  ["in a block each", "First:\n```\ngroup 2: One\na > e\n```\nThen:\n```\ngroup: Two\nremove 1\n```"],
  [
    "under headings",
    "## Group 2: One\n```\na > e\n```\nSo much for that.\n**Group: Two**\n```\nremove 1\n```",
  ],
  ["with no fence", "group 2: One\r\na > e\r\ngroup: Two\r\nremove 1"],
])("groups are found %s", (_, reply) => {
  expect(groupsIn(reply)).toEqual([
    { name: "One", goal: 1, text: "a > e" },
    { name: "Two", goal: undefined, text: "remove 1" },
  ]);
});

test.each([
  ["done", true],
  ["```\ndone\n```", true],
  ["The cascade looks right to me. I have nothing to add.", true],
  ["Done. Here it is:\n```\na > e\n```", false],
  ["Stops weaken between vowels.", false],
])("whether %j means that a model is done", (reply, isDone) => {
  expect(meansDone(reply)).toBe(isDone);
});

test("the laws and edits that the coder's prompt teaches by can all be read", () => {
  const prompt = promptFrom("edits");
  const laws = [...prompt.matchAll(/^ {4}(\S.* > .*)$/gm)].map(([, law]) => parseRule(law!).target);
  expect(laws).toHaveLength(9);
  const task = createTask(taskOf(WORDS).data, SearchSettings.parse({}));
  const hypothesis = { laws: Array(7).fill({ rule: parseRule(LAW), author: "symbolic" }), lexicon: {} };
  const groups = groupsIn(prompt).map((group) => readGroup(group, "model:m", { task, hypothesis }));
  expect(groups.map(({ edits, faults }) => [edits.length, faults])).toEqual([
    [4, []],
    [1, []],
  ]);
});

const PIECES = [
  "```",
  "```js\n",
  "\n",
  "</think>",
  "// replace law ",
  "// remove law 1",
  "// insert last\n",
  "0",
  "\ngroup 1:",
];
const noise = fc
  .array(
    fc.oneof(
      fc.constantFrom(...PIECES, "9".repeat(400), SOURCE, '{"agenda":[', "]}"),
      fc.json(),
      fc.string({ unit: "binary" }),
    ),
  )
  .map((pieces) => pieces.join(""));

test("any reply gives edits that a checkpoint can hold, or a reason", () => {
  fc.assert(
    fc.property(noise, fc.boolean(), (reply, appendOnly) => {
      const draft = draftOf(reply, 2, appendOnly);
      expect(draft.edits.length > 0).toBe(draft.failure === undefined);
      expect(JSON.parse(JSON.stringify(draft))).toEqual(draft);
      if (appendOnly)
        expect(draft.edits.filter((edit) => edit.kind !== "insert" || edit.at !== 2)).toEqual([]);
      expect(() => [planSchema(3, 3).safeParse(jsonOf(reply)), groupsIn(reply)]).not.toThrow();
    }),
    { seed: 4, numRuns: sampleSize(2000) },
  );
});
