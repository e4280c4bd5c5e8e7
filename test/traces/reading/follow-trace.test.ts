import { appendFileSync, truncateSync } from "node:fs";
import { expect, test } from "vitest";
import { followTrace } from "../../../host/traces/follow-trace.ts";
import type { StepEvent } from "../../../traces/events.ts";
import { save } from "../../cli/verner.ts";
import { SCRIPT, textOf } from "../scripted-run.ts";

const indexOfStep = (number: number) => SCRIPT.findIndex(({ step }) => step === number);

test("yields each step once, across a kill in the middle of a line and a resume", async () => {
  const killed = SCRIPT.slice(0, indexOfStep(2) + 3);
  const resume: StepEvent = { type: "resume", after: indexOfStep(2), step: 1 };
  const [before, all] = [textOf(killed), textOf([...killed, resume, ...SCRIPT.slice(indexOfStep(2))])];
  const path = save("trace.jsonl", `${before}{"format":1,"se`);
  const seen: number[][] = [];
  for await (const { steps } of followTrace(path)) {
    if (seen.push(steps.map(({ number }) => number)) > 1) continue;
    truncateSync(path, Buffer.byteLength(before));
    appendFileSync(path, all.slice(before.length));
  }
  expect(seen).toEqual([
    [0, 1],
    [2, 3, 4],
  ]);
});

test("waits on a run that has written nothing, until it is told to stop", async () => {
  const following = followTrace(save("trace.jsonl", ""), { signal: AbortSignal.timeout(50) });
  await expect(following.next()).rejects.toMatchObject({ name: "AbortError" });
});
