import type { SearchState } from "../graphs/state.ts";
import type { Task } from "../src/problems/task.ts";
import { printRule } from "../src/rules/print.ts";
import { printRuleFile } from "../src/rules/rule-file.ts";
import type { StopReason } from "../src/search/settings.ts";
import { bestNode, derivedCount, hypothesisAt } from "../src/search/tree.ts";
import type { Usage } from "../traces/events.ts";

/** What every search gives, beside the findings of its kind of task. It is plain JSON: result.json. */
export interface RunSummary {
  readonly format: number;
  readonly kind: string;
  /** The cascade, in the notation of rule files. */
  readonly rules: readonly string[];
  /** For each rule, the agent, model or tool that proposed it. */
  readonly authors: readonly string[];
  readonly reward: number;
  /** The share of the examples that are derived exactly. */
  readonly accuracy: number;
  /** What the search lowers: the errors left, plus the price of the rules. */
  readonly cost: number;
  readonly stopReason: StopReason;
  /** The node of the search tree that holds this cascade. */
  readonly node: number;
  readonly steps: number;
  /** How many proposals were verified. */
  readonly proposals: number;
  readonly seconds: number;
  readonly usage: Usage;
  readonly notices: readonly string[];
  /** The text of rules.txt. */
  readonly ruleFile: string;
  /** The run folder, if there is one. */
  readonly run?: string;
}

export type RunResult<Findings = unknown> = RunSummary & Findings;

/** The part of the result that the best node of a search decides. */
export function outcomeOf(task: Task, state: SearchState) {
  const best = bestNode(state.nodes);
  const hypothesis = hypothesisAt(task, state.nodes, best.id);
  const assessment = task.assess(hypothesis);
  const explored = () => state.nodes.map(({ id }) => hypothesisAt(task, state.nodes, id));
  const { ruleFile, findings } = task.conclude(hypothesis, explored);
  return {
    rules: hypothesis.laws.map(({ rule }) => printRule(rule)),
    authors: hypothesis.laws.map(({ author }) => author),
    reward: best.reward,
    accuracy: derivedCount(assessment) / Math.max(assessment.distances.length, 1),
    cost: best.cost,
    stopReason: state.stopReason!,
    node: best.id,
    steps: state.step,
    proposals: state.verified,
    ruleFile: printRuleFile(ruleFile),
    ...(findings as object),
  };
}
