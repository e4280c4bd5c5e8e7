import type { Rule } from "../src/rules/rule.ts";
import { applyEdits, type Edit, faultOf, mapRules } from "../src/search/hypothesis.ts";
import { derivedCount } from "../src/search/tree.ts";
import { runBasicActionTool } from "../tools/run-basic-action.ts";
import type { Draft, Situation } from "./contracts.ts";

/** What the whole cascade does once a proposal's edits are made. */
export interface Score {
  readonly edits: readonly Edit[];
  readonly cost: number;
  readonly reward: number;
  readonly key: string;
  readonly derived: number;
  readonly laws: number;
  /** The examples that came nearer their targets, and those that went further off. */
  readonly mended: readonly number[];
  readonly broken: readonly number[];
}

export type Verdict = Score | { readonly failure: string };

type AtNode = Pick<Situation, "task" | "hypothesis">;

export function score({ task, hypothesis }: AtNode, edits: readonly Edit[], maxRules = Infinity): Verdict {
  const refusals = edits.map((edit) => ("rule" in edit ? task.refusal?.(edit.rule) : undefined));
  const fault = faultOf(hypothesis, edits) ?? refusals.find(Boolean);
  if (fault) return { failure: fault };
  const edited = applyEdits(hypothesis, edits, "verifier");
  const laws = edited.laws.length;
  if (laws > maxRules) return { failure: `needs ${laws} rules, and ${maxRules} are allowed` };
  const before = task.assess(hypothesis).distances;
  const assessment = task.assess(edited, hypothesis);
  const { cost, reward, key, distances } = assessment;
  const mended: number[] = [];
  const broken: number[] = [];
  for (let i = 0; i < distances.length; i++) {
    if (distances[i]! < before[i]!) mended.push(i);
    else if (distances[i]! > before[i]!) broken.push(i);
  }
  return { edits, cost, reward, key, derived: derivedCount(assessment), laws, mended, broken };
}

/** Runs each draft's code in the sandbox and scores what comes out. It never takes a coder's word. */
export async function verify(situation: Situation, drafts: readonly Draft[], maxRules?: number) {
  const faults = drafts.map(
    ({ edits, failure }) =>
      failure ?? (edits.length === 0 ? "edits nothing" : faultOf(situation.hypothesis, edits)),
  );
  const programs = drafts.flatMap(({ edits }, i) =>
    faults[i] ? [] : edits.flatMap((edit) => ("rule" in edit ? { code: edit.rule, at: edit.at } : [])),
  );
  const answers = programs.length > 0 ? await situation.tools.call(runBasicActionTool, { programs }) : [];
  let next = 0;
  return drafts.map((draft, i): Verdict => {
    let failure = faults[i];
    if (failure) return { failure };
    const edits = mapRules(draft.edits, () => {
      const answer = answers[next++]!;
      if ("rule" in answer) return answer.rule;
      failure ??= answer.error;
      return undefined;
    });
    return failure ? { failure } : score(situation, edits as Edit<Rule>[], maxRules);
  });
}
