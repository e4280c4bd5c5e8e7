import { z } from "zod";
import { defineTool } from "./define-tool.ts";
import { rulesOfPrograms } from "./sandbox/programs.ts";

const Program = z.object({
  code: z.string().describe("JavaScript that builds one BasicAction"),
  at: z.number().int().nonnegative().describe("The position in the cascade at which the law would stand"),
});

export const runBasicActionTool = defineTool({
  name: "run_basic_action",
  description:
    "Runs BasicAction programs in the sandbox. Returns for each the rule that it means, or an error.",
  schema: z.object({ programs: z.array(Program) }),
  run: ({ programs }, { task, hypothesis }) =>
    rulesOfPrograms(
      programs.map(({ code, at }) => ({
        code,
        alphabet: () => ({
          segments: task.segmentsAt(hypothesis, Math.min(at, hypothesis.laws.length)),
          wanted: [...new Set(task.examples(hypothesis).flatMap(({ target }) => target))],
        }),
      })),
    ),
  summarise: ({ programs }, answers) => ({
    input: { programs: programs.length },
    output: { failed: answers.filter((answer) => "error" in answer).length },
  }),
});
