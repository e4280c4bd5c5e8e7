import { z } from "zod";
import { platform } from "#platform";
import { finderFor } from "../src/derivation/backward/list-finder.ts";
import { starred, written } from "../src/reports/wording.ts";
import { layerCalled } from "../src/rules/entering.ts";
import { lawsOfLayer } from "../src/rules/stratum.ts";
import { defineTool } from "./define-tool.ts";
import { derivationsAt } from "./review.ts";

export const runBackwardsTool = defineTool({
  name: "run_backwards",
  description:
    "Runs the laws backwards on words of the daughter. Gives the protoforms that would yield each, likeliest " +
    "first, and patterns for them all, in which {a,b} is one of these and (a,b) one or none.",
  schema: z.object({
    words: z.array(z.string().max(200)).min(1).max(20),
    top: z.number().int().min(1).max(20).default(5).describe("The most protoforms for a word"),
    layer: z.string().max(200).optional().describe("The layer of loans that the words came with"),
  }),
  async run({ words, top, layer }, context) {
    const list = derivationsAt(context);
    const stratum = layer ? layerCalled(list, layer) : undefined;
    const { read, find } = finderFor(lawsOfLayer(list.rules, stratum), list);
    const answers = [];
    for (const word of words) {
      const { form, candidates, patterns, impossible, underivable } = find(read(word), top);
      const protoforms = candidates.map(({ protoform }) => starred(protoform));
      answers.push({
        word: written(form),
        protoforms,
        patterns,
        ...(impossible && { impossible, underivable }),
      });
      await platform.yieldToEvents();
      context.signal?.throwIfAborted();
    }
    return answers;
  },
});
