import { expect, test } from "vitest";
import { fork } from "../../../api/fork.ts";
import { replay } from "../../../api/replay.ts";
import { resume } from "../../../api/resume.ts";
import { runSearch } from "../../../host/run.ts";
import { readRecord } from "../../../host/run-folder.ts";
import { readTrace } from "../../../host/traces/read-trace.ts";
import { scratch } from "../../cli/verner.ts";
import { essence, specOf } from "./invented.ts";

const original = await runSearch(specOf(), { steps: 4, seed: 5, grammar: { star: false }, out: scratch() });
const run = original.run!;
const { nodes } = await readTrace(run);

test("a fork starts at the node's hypothesis, whichever node that is", async () => {
  for (const { id, cost, laws } of nodes.filter(({ id }) => id % 4 === 0)) {
    const forked = await fork(run, { node: id, steps: 0 });
    expect(forked.cost).toBeCloseTo(cost, 6);
    expect(forked.rules).toHaveLength(laws);
  }
  expect((await fork(run, { steps: 0 })).rules).toEqual(original.rules);
});

test("a fork keeps the settings that are not given anew", async () => {
  const forked = await fork(run, { node: 1, maxRules: 2, grammar: { features: "none" }, out: scratch() });
  expect(forked.rules).toHaveLength(2);
  expect(readRecord(forked.run!).settings).toMatchObject({
    seed: 5,
    maxRules: 2,
    grammar: { star: false, features: "none" },
  });
});

test("a fork can be resumed, replayed and forked in turn", async () => {
  const begun = await fork(run, { node: 1, steps: 1, out: scratch() });
  const continued = await resume(begun.run!, { steps: 3 });
  expect(essence(continued)).toEqual(essence(await fork(run, { node: 1, steps: 3 })));
  expect(await replay(begun.run!)).toMatchObject({ identical: true, rules: continued.rules });
  expect((await fork(begun.run!, { steps: 0 })).rules).toEqual(continued.rules);
});

test("a fork refuses a node that is not there, or that is over the limit of rules", async () => {
  await expect(fork(run, { node: nodes.length })).rejects.toThrow(/has no node/);
  await expect(fork(run, { maxRules: 1 })).rejects.toThrow(/rules already/);
});
