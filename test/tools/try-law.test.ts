import { expect, test } from "vitest";
import { verify } from "../../agents/verifier.ts";
import { DEFAULT_READING } from "../../src/formats/reading.ts";
import { createTask } from "../../src/problems/reflexes/task.ts";
import { basicActionSource } from "../../src/rules/basic-action.ts";
import { parseRule } from "../../src/rules/parse.ts";
import { printRule } from "../../src/rules/print.ts";
import { mapRules } from "../../src/search/hypothesis.ts";
import { SearchSettings } from "../../src/search/settings.ts";
import { Toolbox } from "../../tools/toolbox.ts";
import { reportOf, tryEdits } from "../../tools/trial.ts";

const WORDS =
  "mak:maʔ nik:niʔ suk:suʔ lek:leʔ tok:toʔ pak:paʔ kana:kana kilu:kilu maku:maku sol:sol kiki:kiki " +
  "koka:koka luka:luka neki:neki soko:soko lami:lame";
const pairs = WORDS.split(" ")
  .map((pair) => pair.split(":"))
  .map(([protoform, reflex]) => ({ protoform: [...protoform!], reflex: [...reflex!] }));
const task = createTask({ pairs, reading: DEFAULT_READING }, SearchSettings.parse({}));

const under = (...laws: string[]) => ({
  task,
  hypothesis: {
    laws: laws.map((law) => ({ rule: parseRule(law), author: "symbolic", fixed: law.endsWith("locked") })),
    lexicon: {},
  },
});
const report = (edits: string, ...laws: string[]) => {
  const node = under(...laws);
  return reportOf(node, tryEdits(node, edits));
};

test.each([
  ["x > y", "a>b c>d e>f x>y"],
  ["first: x > y\nfirst: y > z", "x>y y>z a>b c>d e>f"],
  ["Insert before law 2: x > y\nafter 3: y > z", "a>b x>y c>d e>f y>z"],
  ["add x > y ; a comment\n\n", "a>b c>d e>f x>y"],
  ["replace 2: x > y\nafter 2: y > z", "a>b x>y y>z e>f"],
  ["replace 1, 3 with x > y", "x>y c>d"],
  ["remove 1-2", "e>f"],
  ["remove laws 1 and 3", "c>d"],
  ["remove all\r\n1. x > y\r\n2. y > z", "x>y y>z"],
  ["move 3 first\nmove 1 after 2", "e>f c>d a>b"],
  ["N = m n\nbefore 1: N > l", "{m,n}>l a>b c>d e>f"],
])("%j makes %s", (edits, cascade) => {
  const { after } = tryEdits(under("a > b", "c > d", "e > f"), edits);
  expect(after.laws.map(({ rule }) => printRule(rule).replaceAll(" ", "")).join(" ")).toBe(cascade);
});

test.each([
  ["remove 3", /no law 3, since the cascade has 2/],
  ["remove 1\nreplace 1: x > y", /edits one law twice/],
  ["remove 2", /fixed law/],
  ["replace two: x > y", /this is no edit/],
  ["insert at 2: x > y", /this is no edit/],
  ["before 1:", /a law must follow/],
  ["x > y\nbefore 1: k > s before i", /line 2, column/],
  ["N > l", /line 1.*no word has N/],
  ["@version 1", /no edits/],
  [" ", /No edit was given/],
])("%j is refused", (edits, reason) => {
  expect(() => tryEdits(under("a > b", "c > d ; locked"), edits)).toThrow(reason);
});

test("the bits are those of the verifier", async () => {
  const node = under("k > ʔ");
  const trial = tryEdits(node, "replace 1: k > ʔ / _ #");
  const tools = new Toolbox([], node, "test", () => {});
  const edits = mapRules(trial.edits, (rule) => basicActionSource(rule));
  const [verdict] = await verify({ ...node, tools, emit() {}, seed: 0 }, [{ edits }]);
  expect(trial.saved - trial.paid).toBeCloseTo(task.assess(node.hypothesis).cost - verdict.cost);
  expect([trial.saved > 0, trial.paid > 0, trial.mended]).toEqual([true, true, verdict.mended]);
});

test("a report has the words, and says what stands in the way", () => {
  expect(report("k > ʔ / _ #")).toMatchObject({
    laws: ["1. k > ʔ / _ #"],
    pays: true,
    derived: { before: 9, after: 15, of: 16 },
    mendedWords: expect.arrayContaining(["*mak: mak → maʔ, right"]),
  });
  expect(report("k > ʔ")).toMatchObject({
    pays: false,
    brokenWords: expect.arrayContaining(["*kana: kana → ʔana, the reflex is kana"]),
    obstacle: expect.stringMatching(/^The broken words/),
  });
  expect(report("i > e / l a m _ #")).toMatchObject({ mended: 1, obstacle: expect.stringMatching(/price/) });
  expect(report("x > y").obstacle).toMatch(/change no word/);
});
