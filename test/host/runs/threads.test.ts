import { expect, test } from "vitest";
import { DraftingThreads } from "../../../host/drafting/drafting-threads.ts";
import { recordOf, taskOf } from "../../../host/run-record.ts";
import { DEFAULT_READING } from "../../../src/formats/reading.ts";
import { reflexesSpec } from "../../../src/problems/reflexes/task.ts";
import { leavesOf } from "../../../src/search/goal.ts";
import { pairsOf, rulesOf } from "../../evidence/lists.ts";

test("another thread drafts just what this one does", async () => {
  const pairs = pairsOf(
    "kana ʔana, lika liʔa, moku moʔu, kelo ʔelo, tama kama, nitu niku, lota loka, tepu kepu",
  );
  const record = recordOf(reflexesSpec({ pairs, reading: DEFAULT_READING }), {});
  const [move] = (await taskOf(record)).moves;
  const hypothesis = { laws: rulesOf("t > k").map((rule) => ({ rule, author: "symbolic" })), lexicon: {} };
  const request = { goal: leavesOf(move.goals(hypothesis))[0], appendOnly: false, seed: 0 };
  const here = move.draft(hypothesis, request);
  expect(here).not.toEqual([]);

  const threads = new DraftingThreads(record, 2, 0);
  try {
    // A draft is a promise once a thread is ready to take it.
    await expect
      .poll(() => threads.draft(move, hypothesis, request).constructor.name, { timeout: 60_000 })
      .toBe("Promise");
    const there = threads.draft(move, hypothesis, request);
    expect(there).toBeInstanceOf(Promise);
    expect(await there).toEqual(here);
  } finally {
    await threads.close();
  }
});
