import { z } from "zod";
import { goalsOf } from "../src/search/move.ts";
import { defineTool } from "./define-tool.ts";

export const correspondencesTool = defineTool({
  name: "correspondences",
  description:
    "Aligns the current forms with their targets and lists what still differs, as a tree of goals: " +
    "each sound, what it should become, and where. Each goal names the tool that drafts for it, as `move`.",
  schema: z.object({ limit: z.number().int().positive().optional().describe("The most goals to list") }),
  run: ({ limit }, { task, hypothesis }) => goalsOf(task.moves, hypothesis).slice(0, limit),
  summarise: (input, goals) => ({ input, output: { goals: goals.length } }),
});
