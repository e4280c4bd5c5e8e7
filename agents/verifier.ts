import type { Rule } from "../src/rules/rule.ts";
import { type Edit, faultOf, mapRules } from "../src/search/hypothesis.ts";
import { runBasicActionTool } from "../tools/run-basic-action.ts";
import { score, type Verdict } from "../tools/score.ts";
import type { Draft, Situation } from "./contracts.ts";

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
