import fc from "fast-check";
import { expect, test } from "vitest";
import { basicActionSource } from "../../../src/rules/basic-action.ts";
import { applyRule } from "../../../src/rules/cascade.ts";
import type { Rule } from "../../../src/rules/rule.ts";
import { ruleFault } from "../../../src/rules/well-formed.ts";
import { isDeclaration } from "../../../tools/sandbox/declaration.ts";
import { AWKWARD_SEGMENTS, arbitraryRichRule, arbitraryRule, SEGMENTS } from "../../rules/arbitraries.ts";
import { action, runAll } from "./run.ts";

const rules = (segments: readonly string[], numRuns: number) =>
  fc.sample(arbitraryRule(segments), { seed: 1, numRuns }).filter((rule) => !ruleFault(rule));

test.each([
  ["sounds", SEGMENTS],
  ["raw and awkward characters", [...AWKWARD_SEGMENTS, ..."!+`\u2028\0\ud83d"]],
])("a rule over %s comes back from the sandbox as it went in", async (_, segments) => {
  const sent = [
    ...rules(segments, 1000),
    ...fc.sample(arbitraryRichRule(segments), { seed: 1, numRuns: 300 }),
  ];
  const sources = sent.map(basicActionSource);
  expect(sources.filter((source) => !isDeclaration(source))).toEqual([]);
  const answers = await runAll(sources);
  for (const [i, rule] of sent.entries()) expect(answers[i], sources[i]).toEqual({ rule });
});

test("a program means the same in a runtime of its own", async () => {
  const sent = rules(SEGMENTS, 100);
  const answers = await runAll(sent.map((rule) => `const law = ${basicActionSource(rule)}`));
  expect(answers).toEqual(sent.map((rule) => ({ rule })));
});

/** The paper's procedure, token by token, with nothing of the engine in it. */
function applyAsInThePaper(code: string, word: readonly string[]): string[] {
  type Fn = (token: string) => string | string[];
  const { predicates, changePos, mappingFn } = new Function("BasicAction", "isNothing", `return ${code}`)(
    Object,
    (x: string) => x === "@",
  ) as { predicates: Fn[]; changePos: number[]; mappingFn: Fn[] };
  const tokens = ["#", ...word, "#"].flatMap((token) => ["@", token]).slice(1);
  const written: (string | string[])[] = [...tokens];
  let free = 0;
  for (let start = 0; start + predicates.length <= tokens.length; start++) {
    if (start + changePos[0]! < free || !predicates.every((test, i) => test(tokens[start + i]!))) continue;
    for (const [i, at] of changePos.entries()) written[start + at] = mappingFn[i]!(tokens[start + at]!);
    free = start + changePos.at(-1)! + 1;
  }
  return written.flat().filter((token) => !"#@!".includes(token));
}

const PLAIN = ["a", "i", "p", "t", "n"];
const sound = fc.constantFrom(...PLAIN);
const among = (tokens: string[]) =>
  fc.subarray(tokens, { minLength: 1 }).map((some) => `(x) => ${JSON.stringify(some)}.includes(x)`);
const mapping = fc.oneof(
  fc.constant('() => "!"'),
  sound.map((to) => `() => "${to}"`),
  sound.map((to) => `(x) => [x, "${to}"]`),
  fc.tuple(sound, sound).map(([from, to]) => `(x) => (x === "${from}" ? "${to}" : x)`),
);
const context = fc.array(among([...PLAIN, "#"]), { maxLength: 1 });
const rewriting = fc
  .tuple(context, fc.array(fc.tuple(among(PLAIN), mapping), { minLength: 1, maxLength: 2 }), context)
  .map(([left, changes, right]) =>
    action(
      [...left, ...changes.map(([test]) => test), ...right].join(", isNothing, "),
      changes.map((_, i) => 2 * (left.length + i)).join(),
      changes.map(([, to]) => to).join(),
    ),
  );
const inserting = fc
  .tuple(among([...PLAIN, "#"]), sound, among([...PLAIN, "#"]))
  .map(([left, to, right]) => action(`${left}, isNothing, ${right}`, "1", `() => "${to}"`));

test("the native engine does with a tabulated program what its functions would do", async () => {
  const programs = fc.sample(fc.oneof(rewriting, rewriting, inserting), { seed: 2, numRuns: 300 });
  const words = fc.sample(fc.array(sound, { minLength: 1, maxLength: 7 }), { seed: 3, numRuns: 25 });
  const answers = await runAll(programs, PLAIN);
  for (const [i, code] of programs.entries()) {
    expect(answers[i], code).toHaveProperty("rule");
    const { rule } = answers[i] as { rule: Rule };
    expect(
      words.map((word) => applyRule(rule, word)),
      code,
    ).toEqual(words.map((word) => applyAsInThePaper(code, word)));
  }
});
