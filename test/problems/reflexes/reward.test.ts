import fc from "fast-check";
import { expect, test } from "vitest";
import { DEFAULT_READING } from "../../../src/formats/reading.ts";
import { createTask } from "../../../src/problems/reflexes/task.ts";
import { applyCascade } from "../../../src/rules/cascade.ts";
import { SearchSettings } from "../../../src/search/settings.ts";
import { arbitraryRule, arbitraryWord } from "../../rules/arbitraries.ts";
import { sampleSize } from "../../sample-size.ts";

function distance(a: readonly string[], b: readonly string[]): number {
  let row = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (const [i, x] of a.entries()) {
    const next = [i + 1];
    for (const [j, y] of b.entries())
      next.push(Math.min(row[j + 1] + 1, next[j] + 1, row[j] + Number(x !== y)));
    row = next;
  }
  return row[b.length];
}

const sounds = (word: readonly string[]) => word.filter((segment) => segment !== "+");
const pair = fc.record({ protoform: arbitraryWord(), reflex: arbitraryWord().map(sounds) });
const cascade = fc.array(arbitraryRule(), { maxLength: 3 });

test("the reward is the paper's, whichever hypothesis was assessed before", () => {
  fc.assert(
    fc.property(fc.array(pair, { minLength: 1, maxLength: 6 }), cascade, cascade, (pairs, first, second) => {
      const total = (rules) =>
        pairs.reduce(
          (sum, { protoform, reflex }) => sum + distance(sounds(applyCascade(rules, protoform)), reflex),
          0,
        );
      const rules = [...second, ...first.slice(1)];
      fc.pre(total([]) > 0 && total(rules) < 300);
      const task = createTask({ pairs, reading: DEFAULT_READING }, SearchSettings.parse({}));
      const of = (some) => ({ laws: some.map((rule) => ({ rule, author: "user" })), lexicon: {} });
      const assessed = task.assess(of(rules), of(first));
      expect(assessed.reward).toBeCloseTo(1 - total(rules) / total([]), 12);
      const afresh = createTask({ pairs, reading: DEFAULT_READING }, SearchSettings.parse({})).assess(
        of(rules),
      );
      expect(assessed).toEqual(afresh);
    }),
    { seed: 2, numRuns: sampleSize(300) },
  );
});
