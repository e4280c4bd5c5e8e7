import { truncateSync } from "node:fs";
import { dirname } from "node:path";
import { describe, expect, test } from "vitest";
import { readTrace } from "../../../host/traces/read-trace.ts";
import type { StepEvent } from "../../../traces/events.ts";
import { summaryOf } from "../../../traces/inspection/summary.ts";
import { buildTrace } from "../../../traces/reading/build-trace.ts";
import { parseEvents } from "../../../traces/reading/parse-events.ts";
import { searchReport } from "../../../traces/reports/search-report.ts";
import { save, scratch } from "../../cli/verner.ts";
import { numbered, SCRIPT, scriptedTrace, textOf } from "../scripted-run.ts";

const TEXT = textOf(SCRIPT);
const read = (text: string | Uint8Array) => readTrace(save("trace.jsonl", text));
const indexOfStep = (number: number) => SCRIPT.findIndex(({ step }) => step === number);

test("rebuilds the tree from a folder or from the file", async () => {
  const file = save("trace.jsonl", TEXT);
  for (const { nodes, winningPath, backtracks, stopReason } of [
    await readTrace(file),
    await readTrace(dirname(file)),
  ]) {
    expect(nodes.map(({ parent }) => parent?.id)).toEqual([undefined, 0, 0, 1, 3, 2]);
    expect([...winningPath].map(({ id }) => id)).toEqual([0, 1, 3]);
    expect(backtracks).toMatchObject([{ step: 4, from: { id: 3 }, to: { id: 2 } }]);
    expect(stopReason).toBe("no-open-goals");
  }
});

test("reads a trace that an editor saved with a byte order mark, CRLF and blank lines", async () => {
  const trace = await read(`\ufeff${TEXT.replaceAll("\n", "\r\n\r\n")}`);
  expect(trace.events).toEqual(numbered(SCRIPT));
});

test("opens when cut at any byte after the root, with every whole line", () => {
  const bytes = Buffer.from(TEXT);
  for (let end = Buffer.byteLength(textOf(SCRIPT.slice(0, 2))); end < bytes.length; end += 7) {
    const text = bytes.subarray(0, end).toString();
    const { events, cutOff } = parseEvents(text);
    const whole = text.split("\n").length - (cutOff || text.endsWith("\n") ? 1 : 0);
    expect(buildTrace(events).events).toHaveLength(whole);
  }
});

test("an unfinished run has the best so far, and says that its last line is cut off", async () => {
  const trace = await read(textOf(SCRIPT.slice(0, indexOfStep(2) + 1)).slice(0, -9));
  expect(summaryOf(trace)).toMatchObject({
    best: 1,
    stopReason: null,
    notices: [expect.stringContaining("cut off")],
  });
});

describe("a resumed run reads as an unbroken one", () => {
  const treeOf = async (events: StepEvent[]) => (await searchReport(buildTrace(numbered(events)))).tree;
  const resumed = (killedAt: number, after: number): StepEvent[] => [
    ...SCRIPT.slice(0, killedAt),
    { type: "resume", after, step: SCRIPT[after - 1]!.step },
  ];

  test("wherever it was killed, and whichever earlier step was saved", async () => {
    const { tree } = await searchReport(scriptedTrace());
    for (const saved of [1, ...[1, 2, 3, 4].map(indexOfStep)])
      for (let killedAt = saved; killedAt <= SCRIPT.length; killedAt++)
        expect(await treeOf([...resumed(killedAt, saved), ...SCRIPT.slice(saved)])).toEqual(tree);
  });

  test("after it was killed twice", async () => {
    const [saved, lost] = [indexOfStep(2), SCRIPT.slice(indexOfStep(2), indexOfStep(4))];
    const again: StepEvent = { type: "resume", after: saved, step: 1 };
    const events = [...resumed(saved + 6, saved), ...lost, again, ...SCRIPT.slice(saved)];
    expect(await treeOf(events)).toEqual((await searchReport(scriptedTrace())).tree);
  });
});

test.each([
  ["", "no start event"],
  ["protoform\treflex\n", "line 1 is not JSON"],
  [textOf(SCRIPT.slice(0, 1)), "ends before the search began"],
  [TEXT.replace('{"format":1,"seq":3', '{"format":1"seq":3'), "line 3 is not JSON"],
  [TEXT.replace('"cost":70', '"cost":"70"'), "line 2 is no event of a trace (cost:"],
  [TEXT.replace('"format":1', '"format":2'), "needs a later version"],
  [TEXT.replace('"type":"select","node":0', '"type":"select","node":9'), "event 3 names node 9"],
  [TEXT.replace('"kind":"reflexes"', '"kind":"../../cli"'), "line 1 is no event"],
])("names the fault in a damaged trace (%#)", async (text, fault) => {
  await expect(read(text)).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringContaining(fault),
  });
});

test("refuses what is no run, and a trace past the limit without reading it", async () => {
  await expect(readTrace(scratch())).rejects.toThrow("is not a run folder");
  await expect(readTrace("nowhere")).rejects.toThrow("no run at nowhere");
  const sparse = save("trace.jsonl", "");
  truncateSync(sparse, 3e9);
  await expect(readTrace(sparse)).rejects.toThrow(/over the limit of .* bytes in a trace/);
});
