import { seedFor } from "../src/random.ts";
import { printRule } from "../src/rules/print.ts";
import type { Rule } from "../src/rules/rule.ts";
import { type Goal, leavesOf } from "../src/search/goal.ts";
import {
  applyEdits,
  creditOf,
  type Edit,
  type Hypothesis,
  type Law,
  lifted,
  MODEL,
  rebase,
} from "../src/search/hypothesis.ts";
import { goalsOf, isWork, type Work } from "../src/search/move.ts";
import { cheaper, evidenceOf } from "../src/search/tree.ts";
import { DRAFTING, REFITTING, STACKING } from "../src/tuning.ts";
import { type AtNode, score } from "./score.ts";

const keyOf = (goal: Goal) => `${goal.id}\n${evidenceOf(goal)}`;

const directGoals = ({ task, hypothesis }: AtNode) =>
  leavesOf(goalsOf(task.moves, hypothesis)).filter(({ detour }) => !detour);

/** For each rule that the moves have put in place of a model's laws, those laws as the model wrote them. */
type Wordings = Map<Rule, readonly Law[]>;

/** A model's law that is fitted again is still the model's idea. */
function withCredit(edits: readonly Edit[], { laws }: Hypothesis, wordings: Wordings): readonly Edit[] {
  const positions = edits.flatMap(lifted);
  const taken = laws.filter((_, at) => positions.includes(at));
  const source = taken.find(({ author }) => author.startsWith(MODEL));
  if (!source) return edits;
  const written = taken.flatMap((law) => wordings.get(law.rule) ?? law);
  return edits.map((edit) => {
    if (!("rule" in edit)) return edit;
    wordings.set(edit.rule, written);
    return { ...edit, credit: creditOf({ ...source, refitted: true }) };
  });
}

/**
 * The words cannot choose between two laws that do alike on them, and the shorter is often the less true: a set with
 * only its attested members, say. So a model's wording comes back wherever it does as well, the cheapest first, as long
 * as the whole still pays. A wording that the base has is never given up for its price.
 */
function inOwnWords({ task, hypothesis: base }: AtNode, fitted: Hypothesis, wordings: Wordings): Hypothesis {
  const restoring = (law: Law, hypothesis: Hypothesis) => {
    const at = hypothesis.laws.indexOf(law);
    const inserts = wordings
      .get(law.rule)!
      .map((each): Edit => ({ kind: "insert", at, rule: each.rule, credit: creditOf(each) }));
    const verdict = score({ task, hypothesis }, [{ kind: "remove", at }, ...inserts]);
    return "failure" in verdict || verdict.broken.length > verdict.mended.length ? undefined : verdict;
  };
  const standing = new Set(base.laws.map(({ rule }) => printRule(rule)));
  const candidates = fitted.laws
    .filter(({ rule }) => wordings.has(rule))
    .map((law) => ({
      law,
      stands: wordings.get(law.rule)!.every(({ rule }) => standing.has(printRule(rule))),
      cost: restoring(law, fitted)?.cost ?? Number.MAX_VALUE,
    }))
    .sort((a, b) => Number(b.stands) - Number(a.stands) || a.cost - b.cost);
  const pays = (assessment: { cost: number }) => cheaper(assessment, task.assess(base));
  let hypothesis = fitted;
  for (const { law, stands } of candidates) {
    const verdict = restoring(law, hypothesis);
    if (verdict && (stands || pays(verdict) || !pays(task.assess(hypothesis))))
      hypothesis = applyEdits(hypothesis, verdict.edits, law.author);
  }
  return hypothesis;
}

/** With a layer for these words, and all words sorted into their layers anew, if that lowers the cost. */
export function withLoansIfCheaper({ task, hypothesis }: AtNode, loans: readonly number[]): Hypothesis {
  const layered = task.withLoans?.(hypothesis, loans) ?? hypothesis;
  return cheaper(task.assess(layered), task.assess(hypothesis)) ? layered : hypothesis;
}

/**
 * Fits an edited hypothesis to the words with the task's own moves, on the goals that the edits have opened. The laws
 * that are there are revised before any is added, or a wrong condition would get a patch and stay.
 */
export function* refit(node: AtNode, edited: Hypothesis, seed: number): Work<Hypothesis> {
  const { task, hypothesis: base } = node;
  let hypothesis = edited;
  const tried = new Set(directGoals(node).map(keyOf));
  // A new layer of loans bears on every law.
  const unsettled = edited.laws.filter((law) => edited.lexicon !== base.lexicon || !base.laws.includes(law));
  let left = Math.min(REFITTING.most, REFITTING.least + REFITTING.perLaw * unsettled.length);
  const wordings: Wordings = new Map();

  /** The drafts that pay for the first few goals, or for the first that has one. The best comes first. */
  function* paying(goals: readonly Goal[]) {
    const { cost } = task.assess(hypothesis);
    const found: { edits: readonly Edit[]; gain: number; goal: Goal }[] = [];
    for (const [nth, goal] of goals.entries()) {
      if (left <= 0 || (nth >= DRAFTING.batch && found.length > 0)) break;
      tried.add(keyOf(goal));
      const move = task.moves.find(({ name }) => name === goal.move)!;
      const work = move.draft(hypothesis, { goal, appendOnly: false, seed: seedFor(seed, left--, 0) });
      const [edits] = isWork(work) ? yield* work : work;
      const verdict = edits && score({ task, hypothesis }, edits);
      if (verdict && "cost" in verdict && cheaper(verdict, { cost }))
        found.push({ edits: withCredit(edits, hypothesis, wordings), gain: cost - verdict.cost, goal });
      yield;
    }
    return found.sort((a, b) => b.gain - a.gain);
  }

  while (left > 0) {
    const open = directGoals({ task, hypothesis })
      .filter((goal) => !tried.has(keyOf(goal)))
      .sort((a, b) => b.promise - a.promise);
    let drafts = yield* paying(open.filter(({ level }) => level === "revision"));
    if (drafts.length === 0) drafts = yield* paying(open.filter(({ level }) => level !== "revision"));
    if (drafts.length === 0) break;
    const drafted = hypothesis;
    for (const { edits, gain, goal } of drafts) {
      const restated = rebase(edits, drafted, hypothesis);
      const next = restated && applyEdits(hypothesis, restated, "symbolic");
      if (next && task.assess(hypothesis).cost - task.assess(next, hypothesis).cost >= STACKING.kept * gain)
        hypothesis = next;
      else tried.delete(keyOf(goal));
    }
  }
  return inOwnWords(node, withLoansIfCheaper({ task, hypothesis }, []), wordings);
}
