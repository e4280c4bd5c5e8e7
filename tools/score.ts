import { applyEdits, type Edit, faultOf } from "../src/search/hypothesis.ts";
import { derivedCount } from "../src/search/tree.ts";
import type { ToolContext } from "./define-tool.ts";

/** What the whole cascade does once a proposal's edits are made. */
export interface Score {
  readonly edits: readonly Edit[];
  readonly cost: number;
  /** By how much the price of the laws rises, where the task keeps that apart. */
  readonly paid?: number;
  readonly reward: number;
  readonly key: string;
  readonly derived: number;
  readonly laws: number;
  /** The examples that came nearer their targets, and those that went further off. */
  readonly mended: readonly number[];
  readonly broken: readonly number[];
}

export type Verdict = Score | { readonly failure: string };

export type AtNode = Pick<ToolContext, "task" | "hypothesis">;

/** The one measure of edits, for the verifier and for whoever tries them first. */
export function score({ task, hypothesis }: AtNode, edits: readonly Edit[], maxRules = Infinity): Verdict {
  const refusals = edits.map((edit) => ("rule" in edit ? task.refusal?.(edit.rule) : undefined));
  const fault = faultOf(hypothesis, edits) ?? refusals.find(Boolean);
  if (fault) return { failure: fault };
  const edited = applyEdits(hypothesis, edits, "verifier");
  const laws = edited.laws.length;
  if (laws > maxRules) return { failure: `needs ${laws} rules, and ${maxRules} are allowed` };
  const { distances: before, price } = task.assess(hypothesis);
  const assessment = task.assess(edited, hypothesis);
  const { cost, reward, key, distances } = assessment;
  const mended: number[] = [];
  const broken: number[] = [];
  for (let i = 0; i < distances.length; i++) {
    if (distances[i]! < before[i]!) mended.push(i);
    else if (distances[i]! > before[i]!) broken.push(i);
  }
  const paid = price === undefined ? undefined : assessment.price! - price;
  return { edits, cost, paid, reward, key, derived: derivedCount(assessment), laws, mended, broken };
}
