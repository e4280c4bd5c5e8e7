import { InputError } from "../../src/input-error.ts";
import {
  baseOf,
  type Candidate,
  candidateNamed,
  cascadeOf,
  isNode,
  proposalOf,
} from "../inspection/cascade.ts";
import { type GoalBranch, goalLabelsOf, goalTreeOf, restatedOn } from "../inspection/goal-tree.ts";
import { hiddenFormsOf } from "../inspection/hidden-forms.ts";
import { ordersAt } from "../inspection/orders.ts";
import { Words } from "../inspection/words.ts";
import type { Trace } from "../reading/trace.ts";
import { entryOf, type TraceEntry } from "./entry.ts";
import { derivationsOf, wordOf } from "./word-report.ts";

export interface GoalReport {
  readonly label: string;
  readonly level: string;
  readonly words: number;
  readonly waitsOn: readonly string[];
  readonly chosen: boolean;
  readonly proposals: readonly TraceEntry[];
  readonly subgoals: readonly GoalReport[];
}

const goalReport = (
  trace: Trace,
  { goal, chosen, waitsOn, proposals, subgoals }: GoalBranch,
): GoalReport => ({
  label: goal.label,
  level: goal.level,
  words: goal.words.length,
  waitsOn,
  chosen,
  proposals: proposals.map((proposal) => entryOf(trace, proposal)),
  subgoals: subgoals.map((subgoal) => goalReport(trace, subgoal)),
});

/** The orders among a candidate's laws, each with the word that shows it. Laws are counted from 0. */
const orderReports = (words: Words, candidate: Candidate) =>
  ordersAt(words, candidate).map(({ witness, inFavour, against, ...order }) => ({
    ...order,
    inFavour: inFavour.length,
    against: against.length,
    witness: wordOf(words, candidate, witness),
  }));

/**
 * All that is known of a node (`12`, `best`) or a proposal (`3.2`): why it was made, what it did to the
 * words, and what was tried on it. With `word`, also the derivations of the words so named.
 */
export async function nodeReport(trace: Trace, id: number | string, { word }: { word?: string } = {}) {
  const candidate = candidateNamed(trace, String(id));
  if (!candidate)
    throw new InputError(
      `${trace.name} has no node or proposal ${id}. Its nodes are 0 to ${trace.nodes.length - 1}.`,
    );
  const words = await Words.of(trace);
  const proposal = proposalOf(candidate);
  const node = isNode(candidate) ? candidate : undefined;
  const affected = (list: readonly number[] = []) =>
    list
      .filter((index) => index < words.given.length)
      .map((index) => ({
        ...wordOf(words, candidate, index),
        before: wordOf(words, baseOf(candidate) ?? candidate, index).output,
      }));
  return {
    ...entryOf(trace, candidate),
    goals: proposal ? goalLabelsOf(trace, proposal) : [],
    code: proposal?.code.flatMap((edit) => ("rule" in edit ? edit.rule : [])) ?? [],
    rules: cascadeOf(candidate).laws.map(({ rule }) => rule),
    orders: orderReports(words, candidate),
    hiddenForms: hiddenFormsOf(trace, candidate),
    stems: words.stems(candidate),
    mendedWords: affected(proposal?.verdict?.mended),
    brokenWords: affected(proposal?.verdict?.broken),
    restated: node ? restatedOn(node).map((restated) => entryOf(trace, restated)) : [],
    plans: (node?.visits ?? []).map((step) => {
      const plan = goalTreeOf(trace, step, node!);
      return { step: step.number, ...plan, goals: plan.goals.map((goal) => goalReport(trace, goal)) };
    }),
    derivations: word ? derivationsOf(words, candidate, word) : undefined,
  };
}

export type NodeReport = Awaited<ReturnType<typeof nodeReport>>;
