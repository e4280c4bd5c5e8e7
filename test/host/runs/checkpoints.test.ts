import { statSync } from "node:fs";
import { join } from "node:path";
import { MemorySaver } from "@langchain/langgraph";
import { SqliteSaver } from "@langchain/langgraph-checkpoint-sqlite";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Checkpoints } from "../../../graphs/checkpoints.ts";
import { NO_USAGE } from "../../../graphs/event-log.ts";
import { lockDatabase } from "../../../host/folder-lock.ts";
import { scratch } from "../../cli/verner.ts";

const progress = (state: object) => ({ state, seq: 1, seconds: 0, usage: NO_USAGE, notices: [] });

test("the last state comes back, however its lists grew, shrank or changed", async () => {
  const state = fc.record({ step: fc.nat(), extended: fc.array(fc.nat(2), { maxLength: 4 }) });
  const property = fc.asyncProperty(fc.array(state, { minLength: 1 }), async (states) => {
    const thread = { checkpointer: new MemorySaver(), id: "run" };
    for (const state of states) await (await Checkpoints.open(thread)).save(progress(state));
    expect((await Checkpoints.open(thread)).latest?.state).toEqual(states.at(-1));
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});

test("checkpoints grow with the search tree, not with its square", async () => {
  const folder = scratch();
  const { database, release: close } = lockDatabase(join(folder, "checkpoints.sqlite"), "busy");
  const saver = new SqliteSaver(database);
  const checkpoints = await Checkpoints.open({ checkpointer: saver, id: "run" });
  const nodes = Array.from({ length: 5000 }, (_, id) => ({ id, key: "k".repeat(100) }));
  for (let step = 1; step <= 50; step++)
    await checkpoints.save(progress({ step, nodes: nodes.slice(0, step * 100) }));
  close();
  expect(statSync(join(folder, "checkpoints.sqlite")).size).toBeLessThan(1.5 * JSON.stringify(nodes).length);
});
