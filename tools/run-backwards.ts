import { z } from "zod";
import { platform } from "#platform";
import { finderFor } from "../src/derivation/backward/list-finder.ts";
import { starred, written } from "../src/reports/wording.ts";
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
  }),
  async run({ words, top }, context) {
    const list = derivationsAt(context);
    const { read, find } = finderFor(list.rules, list);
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
