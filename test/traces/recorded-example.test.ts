import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readTrace } from "../../host/traces/read-trace.ts";
import { applyCascade } from "../../src/rules/cascade.ts";
import { parseRuleFile } from "../../src/rules/rule-file.ts";
import { isDerived, Words } from "../../traces/inspection/words.ts";

const EXAMPLE = join(import.meta.dirname, "..", "..", "traces", "example");
const trace = await readTrace(EXAMPLE);

test("the recorded example's best node gives the forms of the rules that the run saved", async () => {
  const { rules } = parseRuleFile(readFileSync(join(EXAMPLE, "rules.txt"), "utf8"));
  expect(rules.length).toBeGreaterThan(3);
  const examples = (await Words.of(trace)).under(trace.best);
  expect(examples.map(({ output }) => output)).toEqual(
    examples.map(({ input }) => applyCascade(rules, input)),
  );
});

test("deriving the words again gives what the search counted, at every node", async () => {
  const words = await Words.of(trace);
  const counted = trace.nodes.map((node) => words.under(node).filter(isDerived).length);
  expect(counted).toEqual(trace.nodes.map(({ derived }) => derived));
});
