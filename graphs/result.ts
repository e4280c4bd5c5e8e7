import type { Task } from "../src/problems/task.ts";
import { lawPrinter } from "../src/rules/print.ts";
import { printRuleFile } from "../src/rules/rule-file.ts";
import type { StopReason } from "../src/search/settings.ts";
import { bestNode, derivedCount, hypothesisAt } from "../src/search/tree.ts";
import type { Usage } from "../traces/events.ts";
import { type Opinions, opinionsOn } from "./opinions.ts";
import type { SearchState } from "./state.ts";

const RESULT_FORMAT = 1;

/** The best hypothesis so far. */
export interface Best {
  /** The cascade, in the notation of rule files. */
  readonly rules: readonly string[];
  /** For each rule, the agent, model or tool that proposed it. */
  readonly authors: readonly string[];
  readonly reward: number;
  /** The share of the examples that are derived exactly. */
  readonly accuracy: number;
  /** What the search lowers: the errors left, plus the price of the rules. */
  readonly cost: number;
  /** The node of the search tree that holds this cascade. */
  readonly node: number;
  readonly steps: number;
  /** How many proposals were verified. */
  readonly proposals: number;
}

/** What every search gives, beside the findings of its kind of task. It is plain JSON: result.json. */
export interface RunSummary extends Best, Opinions {
  readonly format: number;
  readonly kind: string;
  readonly stopReason: StopReason;
  readonly seconds: number;
  readonly usage: Usage;
  readonly notices: readonly string[];
  /** Present where a model or a tool failed. The result is then what the search found without its help. */
  readonly failures?: readonly string[];
  /** The text of rules.txt. */
  readonly ruleFile: string;
  /** The run folder, if there is one. */
  readonly run?: string;
}

export type RunResult<Findings = unknown> = RunSummary & Findings;

export function bestOf(task: Task, state: SearchState): Best {
  const { id, reward, cost } = bestNode(state.nodes);
  const hypothesis = hypothesisAt(task, state.nodes, id);
  const assessment = task.assess(hypothesis);
  return {
    rules: hypothesis.laws.map(({ rule }) => lawPrinter(task.reading)(rule)),
    authors: hypothesis.laws.map(({ author }) => author),
    reward,
    accuracy: derivedCount(assessment) / Math.max(assessment.distances.length, 1),
    cost,
    node: id,
    steps: state.step,
    proposals: state.verified,
  };
}

type Circumstances = Pick<RunSummary, "kind" | "stopReason" | "seconds" | "usage" | "notices" | "failures">;

export function resultOf(task: Task, state: SearchState, circumstances: Circumstances): RunResult {
  const { kind, stopReason, seconds, usage, notices, failures } = circumstances;
  const best = bestOf(task, state);
  const at = ({ id }: { id: number }) => hypothesisAt(task, state.nodes, id);
  const { ruleFile, findings } = task.conclude(at({ id: best.node }), () =>
    state.nodes.map((node) => ({ hypothesis: at(node), cost: node.cost, goal: node.goal })),
  );
  return {
    format: RESULT_FORMAT,
    kind,
    notices,
    ...(failures && { failures }),
    ...best,
    stopReason,
    ruleFile: printRuleFile(ruleFile),
    ...(findings as object),
    ...opinionsOn(at({ id: best.node }), task, state),
    seconds,
    usage,
  };
}
