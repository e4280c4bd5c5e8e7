import { expect, test } from "vitest";
import { z } from "zod";
import { replay } from "../../../graphs/replay.ts";
import { runSearch } from "../../../graphs/run.ts";
import { defineTool } from "../../../tools/define-tool.ts";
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
