import { z } from "zod";
import { stressMarkOf, withoutStress } from "../src/phonology/stress.ts";
import { defineTool, type ToolContext } from "./define-tool.ts";
import { rulesOfPrograms } from "./sandbox/programs.ts";
import type { Alphabet } from "./sandbox/tables.ts";

const Program = z.object({
  code: z.string().describe("JavaScript that builds one BasicAction"),
  at: z.number().int().nonnegative().describe("The position in the cascade at which the law would stand"),
});

const SPEAKS_OF_STRESS = /[ˈˌ]|stress/i;

function alphabetFor({ code, at }: z.output<typeof Program>, { task, hypothesis }: ToolContext): Alphabet {
  const segments = task.segmentsAt(hypothesis, Math.min(at, hypothesis.laws.length));
  const examples = task.examples(hypothesis);
  // Where forms are shown without their stress, a coder who tests for `a` means `ˈa` too.
  const blind = !SPEAKS_OF_STRESS.test(code) && !examples.some(({ output }) => output.some(stressMarkOf));
  return {
    segments: blind ? [...new Set(segments.map(withoutStress))] : segments,
    wanted: [...new Set(examples.flatMap(({ target }) => target))],
  };
}

export const runBasicActionTool = defineTool({
  name: "run_basic_action",
  description:
    "Runs BasicAction programs in the sandbox. Returns for each the rule that it means, or an error.",
  schema: z.object({ programs: z.array(Program) }),
  run: ({ programs }, context) =>
    rulesOfPrograms(
      programs.map((program) => ({ code: program.code, alphabet: () => alphabetFor(program, context) })),
    ),
  summarise: ({ programs }, answers) => ({
    input: { programs: programs.length },
    output: { failed: answers.filter((answer) => "error" in answer).length },
  }),
});
