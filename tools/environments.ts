import { z } from "zod";
import type { DraftRequest } from "../src/problems/task.ts";
import { defineTool } from "./define-tool.ts";

export const environmentsTool = defineTool({
  name: "environments",
  description:
    "For one goal, separates the places that must change from those that must not, and returns edits.",
  schema: z.custom<DraftRequest>((request) => typeof request === "object" && request && "goal" in request),
  run: (request, { task, hypothesis }) => task.draft(hypothesis, request),
  summarise: ({ goal, counterexample }, drafts) => ({
    input: { goal: goal.label, counterexamples: counterexample?.broken.length ?? 0 },
    output: { drafts: drafts.length },
  }),
});
