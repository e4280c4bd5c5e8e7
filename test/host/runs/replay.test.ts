import { expect, test } from "vitest";
import { z } from "zod";
import { replay } from "../../../api/replay.ts";
import { resume } from "../../../api/resume.ts";
import { runSearch } from "../../../host/run.ts";
import { defineTool } from "../../../tools/define-tool.ts";
import { scriptedServer } from "../../agents/model/scripted-server.ts";
import { answer, LAW, taskOf, WORDS } from "../../agents/model/search.ts";
import { scratch } from "../../cli/verner.ts";
import { essence, specOf } from "./invented.ts";

const spec = specOf();

test("a replay stops where its original was interrupted", async () => {
  const controller = new AbortController();
  const onEvent = ({ step }) => step === 3 && controller.abort();
  const original = await runSearch(spec, { out: scratch(), signal: controller.signal, onEvent });
  expect(essence(await replay(original.run!))).toEqual({ ...essence(original), identical: true });
});

test("a replay says where it parts from its original", async () => {
  const proposing = (rules: string[]) =>
    defineTool({
      name: "hunch",
      description: "",
      provides: "proposals",
      schema: z.object({}),
      run: () => rules,
    });
  const original = await runSearch(spec, { steps: 2, out: scratch(), tools: [proposing([])] });
  const replayed = await replay(original.run!, { tools: [proposing(["l > r / _ {a, e, i}"])] });
  expect(replayed).toMatchObject({ identical: false, partsAtStep: 1 });
});

/** A model whose answers never repeat, so that only stored replies can give the same search twice. */
async function fickleModel() {
  const laws = ["k > ʔ / a _ #", "k > ʔ / i _ #", LAW];
  const server = await scriptedServer({
    coder: (_, count) => answer(laws[count - 1] ?? `s > z / _ ${"a ".repeat(count)}`),
  });
  const models = { models: [{ name: "m", baseUrl: server.url }], alone: true };
  return {
    server,
    options: { models, steps: 3, samples: 1, strategy: "beam", beams: 1, rulePrice: 0 } as const,
  };
}

test("a model's run is replayed with its server gone", async () => {
  const { server, options } = await fickleModel();
  const original = await runSearch(taskOf(WORDS), { ...options, out: scratch() });
  server.close();
  expect(original).toMatchObject({ accuracy: 1, usage: { inputTokens: 100 * server.requests.length } });
  expect(essence(await replay(original.run!))).toEqual({ ...essence(original), identical: true });
});

test("a resumed run does not ask its model again for the replies of lost work", async () => {
  const unbroken = await runSearch(taskOf(WORDS), (await fickleModel()).options);
  const { server, options } = await fickleModel();
  const out = scratch();
  const onEvent = ({ type, step }) => {
    if (type === "proposal" && step === 2) throw new Error("crash");
  };
  await expect(runSearch(taskOf(WORDS), { ...options, out, onEvent })).rejects.toThrow("crash");
  expect(essence(await resume(out))).toEqual(essence(unbroken));
  expect(server.of("coder")).toHaveLength(3);
});
