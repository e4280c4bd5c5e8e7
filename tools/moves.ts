import { z } from "zod";
import { platform } from "#platform";
import { InputError } from "../src/input-error.ts";
import { type Goal, leavesOf } from "../src/search/goal.ts";
import type { Hypothesis } from "../src/search/hypothesis.ts";
import { type Drafter, isWork, type Move, type Work } from "../src/search/move.ts";
import { defineTool } from "./define-tool.ts";

const Request = z.object({
  goal: z
    .union([z.string(), z.custom<Goal>((goal) => typeof goal === "object" && goal && "id" in goal)])
    .optional()
    .describe("The id of a goal that `correspondences` lists for this move. Default: the most promising."),
  appendOnly: z.boolean().default(false).describe("Whether a new law must come last"),
  strict: z.boolean().default(false).describe("Whether only plain laws with few exceptions are wanted"),
  seed: z.number().int().default(0),
});

/** Long work stops this often, so that Ctrl-C and the clock are seen. */
const PAUSE_MS = 50;

export async function finishedInTurns<Result>(work: Work<Result>, signal?: AbortSignal): Promise<Result> {
  for (let since = performance.now(); ; ) {
    const { done, value } = work.next();
    if (done) return value;
    if (performance.now() - since < PAUSE_MS) continue;
    await platform.yieldToEvents();
    signal?.throwIfAborted();
    since = performance.now();
  }
}

export const draftHere: Drafter = (move, hypothesis, request, signal) => {
  const work = move.draft(hypothesis, request);
  return isWork(work) ? finishedInTurns(work, signal) : work;
};

function goalNamed(id: string | undefined, move: Move, hypothesis: Hypothesis): Goal {
  const leaves = leavesOf(move.goals(hypothesis)).sort((a, b) => b.promise - a.promise);
  const goal = leaves.find((leaf) => id === undefined || leaf.id === id || leaf.parent === id);
  if (goal) return goal;
  const some = leaves.slice(0, 5).map((leaf) => JSON.stringify(leaf.id));
  throw new InputError(
    `${move.name} has no such goal. ${some.length > 0 ? `It has ${some.join(", ")}.` : "It has none."}`,
  );
}

/** A move as a tool: it takes a goal, and gives lists of edits, best first. */
export const moveTool = (move: Move) =>
  defineTool({
    name: move.name,
    description: move.description,
    schema: Request,
    run: ({ goal, ...request }, { hypothesis, signal, drafter = draftHere }) =>
      drafter(
        move,
        hypothesis,
        { ...request, goal: typeof goal === "object" ? goal : goalNamed(goal, move, hypothesis) },
        signal,
      ),
    summarise: ({ goal }, drafts) => ({
      input: { goal: (typeof goal === "object" ? goal.label : goal) ?? null },
      output: { drafts: drafts.length },
    }),
  });
