import { z } from "zod";
import { digest } from "../../src/digest.ts";
import { spaced } from "../../src/phonology/word.ts";
import type { Goal } from "../../src/search/goal.ts";
import type { Situation } from "../contracts.ts";

/** Begins the id of a goal that a model made by merging or splitting. Only a model can code for it. */
export const MODEL_GOAL = "model:";

/** What a planner may answer, given so many numbered goals. */
export function planSchema(goals: number) {
  const goal = z.number().int().min(1).max(goals);
  const label = z
    .string()
    .min(1)
    .transform((text) => text.replace(/[\s\p{C}]+/gu, " ").slice(0, 120));
  const segments = z
    .string()
    .max(100)
    .transform((text) => text.normalize().match(/[^\s∅]+/gu) ?? []);
  const item = z.union(
    [
      z.object({ goal }),
      z.object({ merge: z.array(goal).min(2), label }),
      z.object({ split: goal, label, words: z.array(z.number().int()).min(1) }),
      z.object({ add: z.object({ from: segments, to: segments }) }),
    ],
    `must be a goal, merge, split or add, with goal numbers from 1 to ${goals}`,
  );
  return z.object({ agenda: z.array(item).max(100) });
}

export type PlanItem = z.output<ReturnType<typeof planSchema>>["agenda"][number];

/** The goal that an item of a model's agenda stands for, if the words leave room for it. */
export function goalOf(
  item: PlanItem,
  open: readonly Goal[],
  { task, hypothesis }: Situation,
): Goal | undefined {
  if ("goal" in item) return open[item.goal - 1];
  if ("add" in item)
    return spaced(item.add.from) === spaced(item.add.to) ? undefined : task.goalFor(hypothesis, item.add);
  if ("merge" in item) {
    const parts = open.filter((_, i) => item.merge.includes(i + 1));
    return {
      id:
        MODEL_GOAL +
        parts
          .map(({ id }) => id)
          .toSorted()
          .join(" + "),
      level: "outcome",
      label: item.label,
      words: [...new Set(parts.flatMap(({ words }) => words))].sort((a, b) => a - b),
      promise: parts.reduce((sum, { promise }) => sum + promise, 0),
    };
  }
  const whole = open[item.split - 1]!;
  const words = whole.words.filter((word) => item.words.includes(word + 1));
  if (words.length === 0) return undefined;
  return {
    id: `${MODEL_GOAL}${whole.id} / ${digest(words.join())}`,
    parent: whole.id,
    level: "environment",
    label: `${whole.label}: ${item.label}`,
    words,
    promise: (whole.promise * words.length) / whole.words.length,
  };
}
