import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { DraftingThreads } from "../../../host/drafting/drafting-threads.ts";
import { recordOf, taskOf } from "../../../host/run-record.ts";
import { threadEntry } from "../../../host/thread-entry.ts";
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
    // On this thread the move gives nothing, so the drafts can only come from the other.
    const idle = { ...move, draft: () => [] };
    await expect.poll(() => threads.draft(idle, hypothesis, request), { timeout: 60_000 }).toEqual(here);
  } finally {
    await threads.close();
  }
});

test.each(["draft", "search", "tool-module"])(
  "a pool's `require` of the %s thread links no ES module",
  (name) => {
    // With this flag such a `require` throws. The process ends before the import that follows has begun.
    const script = `require(${JSON.stringify(threadEntry(name))}); process.exit(0);`;
    const flags = ["--no-experimental-require-module", "--eval", script];
    expect(spawnSync(process.execPath, flags, { encoding: "utf8" })).toMatchObject({ status: 0, stderr: "" });
  },
);
