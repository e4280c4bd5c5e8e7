import { readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { symbolicCoder } from "../../../agents/symbolic/coder.ts";
import { resume } from "../../../api/resume.ts";
import { runSearch } from "../../../host/run.ts";
import { readTrace } from "../../../host/traces/read-trace.ts";
import { scratch } from "../../cli/verner.ts";
import { essence, eventsIn, specOf } from "./invented.ts";

const spec = specOf();

const treeOf = async (run: string) =>
  (await readTrace(run)).nodes.map(({ step, parent, edits, cost }) => [step, parent?.id, edits, cost]);

describe.each(["tree", "beam"] as const)("with the %s strategy", async (strategy) => {
  const settings = { strategy, steps: 4, beams: 2 };
  const unbroken = await runSearch(spec, { ...settings, out: scratch() });
  const stride = Math.ceil(eventsIn(unbroken.run!).length / 4);

  /** Breaks the run off again and again, each time further in, until it ends. */
  async function brokenBy(stop: (controller: AbortController) => void) {
    const out = scratch();
    for (let go = 0; ; go++) {
      const controller = new AbortController();
      let left = 2 + go * go * 5 + (go > 3 ? stride : 0);
      const controls = {
        signal: controller.signal,
        checkpointSeconds: 0,
        onEvent: () => --left === 0 && stop(controller),
      };
      const going = go === 0 ? runSearch(spec, { ...settings, ...controls, out }) : resume(out, controls);
      const result = await going.catch((error) => {
        if (error.message !== "crash") throw error;
      });
      if (result && result.stopReason !== "interrupted") return { result, breaks: go };
    }
  }

  test.each([
    ["interrupted", (controller: AbortController) => controller.abort()],
    [
      "crashed",
      () => {
        throw new Error("crash");
      },
    ],
  ])("a run that is %s at many points ends as an unbroken one", async (_, stop) => {
    const { result, breaks } = await brokenBy(stop);
    expect(breaks).toBeGreaterThan(3);
    expect(essence(result)).toEqual(essence(unbroken));
    expect(await treeOf(result.run!)).toEqual(await treeOf(unbroken.run!));
  });
});

test("a finished run gives its result again, or goes on under a larger budget", async () => {
  const short = await runSearch(spec, { steps: 1, out: scratch() });
  expect(essence(await resume(short.run!))).toEqual(essence(short));
  expect(essence(await resume(short.run!, { steps: 4 }))).toEqual(
    essence(await runSearch(spec, { steps: 4 })),
  );
});

test("a folder is refused while another search has it, and free once that ends", async () => {
  const out = scratch();
  let refusal: unknown;
  const coder = {
    name: "nosy",
    async code(situation, assignment) {
      refusal ??= resume(out, { coders: [coder] }).catch((error) => error.message);
      await refusal;
      return symbolicCoder.code(situation, assignment);
    },
  };
  const first = await runSearch(spec, { steps: 1, out, coders: [coder] });
  expect(await refusal).toMatch(/in use/);
  expect(essence(await resume(out, { coders: [coder] }))).toEqual(essence(first));
  await expect(resume(out)).rejects.toThrow(/needs again its coder nosy/);
});

test.each([
  ["run.json", () => "{", /Cannot read .*run.json/],
  ["run.json", (text: string) => text.replace('"format":1', '"format":2'), /needs a later version/],
  ["run.json", (text: string) => text.replace('"tree"', '"bush"'), /is damaged/],
  [
    "checkpoints.sqlite",
    () => "no database, but long enough to be taken for the header of one",
    /Cannot open/,
  ],
  ["trace.jsonl", (text: string) => text.slice(0, text.indexOf("\n") + 1), /has lost events/],
])("a damaged %s is named (%#)", async (name, damage, message) => {
  const { run } = await runSearch(spec, { steps: 1, out: scratch() });
  writeFileSync(join(run!, name), damage(readFileSync(join(run!, name), "utf8")));
  await expect(resume(run!)).rejects.toMatchObject({
    name: "InputError",
    message: expect.stringMatching(message),
  });
});

test("half a line at the end of the trace is dropped", async () => {
  const first = await runSearch(spec, { steps: 1, out: scratch() });
  const trace = join(first.run!, "trace.jsonl");
  truncateSync(trace, statSync(trace).size - 9);
  expect(essence(await resume(first.run!))).toEqual(essence(first));
  expect(eventsIn(first.run!).filter(({ type }) => type === "finish")).toHaveLength(1);
});
