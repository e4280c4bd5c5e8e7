import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseRuleFile } from "../../src/rules/rule-file.ts";
import { rulesOf } from "../../src/search/hypothesis.ts";
import { hypothesisOf } from "../../traces/inspection/cascade.ts";
import { isDerived, Words } from "../../traces/inspection/words.ts";
import { readTrace } from "../../traces/reading/read-trace.ts";

const EXAMPLE = join(import.meta.dirname, "..", "..", "traces", "example");
const trace = await readTrace(EXAMPLE);

test("the recorded example's best node has the rules that the run saved", () => {
  const { rules } = parseRuleFile(readFileSync(join(EXAMPLE, "rules.txt"), "utf8"));
  expect(rules.length).toBeGreaterThan(3);
  expect(rulesOf(hypothesisOf(trace.best))).toEqual(rules);
});

test("deriving the words again gives what the search counted, at every node", async () => {
  const words = await Words.of(trace);
  const counted = trace.nodes.map((node) => words.under(node).filter(isDerived).length);
  expect(counted).toEqual(trace.nodes.map(({ derived }) => derived));
});
