import type { Json } from "../../src/json.ts";
import type { TaskSpec } from "../../src/problems/task.ts";
import type { Edit } from "../../src/search/hypothesis.ts";
import type { StopReason } from "../../src/search/settings.ts";
import { cheaper } from "../../src/search/tree.ts";
import type { TraceEvent } from "../events.ts";

export type EventOf<Type extends TraceEvent["type"]> = Extract<TraceEvent, { type: Type }>;
export type Plan = EventOf<"goals">;
export type TraceGoal = Plan["goals"][number];

export interface TraceNode {
  readonly id: number;
  readonly step: number;
  readonly parent?: TraceNode;
  readonly author: string;
  /** What makes it from its parent, with rules as they are printed. */
  readonly edits: readonly Edit<string>[];
  readonly cost: number;
  readonly reward: number;
  readonly derived: number;
  readonly laws: number;
  /** The proposal that it came from. */
  readonly origin?: TraceProposal;
  readonly children: TraceNode[];
  /** The steps that extended it. */
  readonly visits: TraceStep[];
  /** What was tried on it. */
  readonly proposals: TraceProposal[];
  /** The cheapest node of its branch, which may be itself. */
  cheapest: TraceNode;
}

export interface TraceProposal {
  readonly id: string;
  readonly step: number;
  /** The node that it edits. */
  readonly node: TraceNode;
  /** From the top of the goal tree down to the goal that it serves. */
  readonly goals: readonly TraceGoal[];
  readonly agent: string;
  /** Above 0 for an answer to the verifier's counterexamples. */
  readonly attempt: number;
  /** Its edits, with rules as BasicAction source. */
  readonly code: readonly Edit<string>[];
  /** Absent where the run stopped in the middle of the step. */
  verdict?: EventOf<"verdict">;
  /** The node that it became. */
  child?: TraceNode;
  /** The same edits, tried again on top of the step's other laws. */
  restatedAs?: TraceProposal;
}

export interface Backtrack {
  readonly step: number;
  readonly from: TraceNode;
  readonly to: TraceNode;
  readonly reason: string;
}

export interface TraceStep {
  readonly number: number;
  readonly selected: TraceNode[];
  readonly plans: Plan[];
  readonly proposals: TraceProposal[];
  readonly nodes: TraceNode[];
  readonly events: TraceEvent[];
  backtrack?: Backtrack;
  /** The cheapest node so far, when the step is over. */
  best?: TraceNode;
}

/** A search, rebuilt from its events. */
export interface Trace {
  /** The run's folder or the trace's file, as it was named. */
  readonly name: string;
  /** Without the work that was lost to a crash and done again. */
  readonly events: readonly TraceEvent[];
  readonly task: TaskSpec;
  readonly settings: Json;
  /** By id. The root is first. */
  readonly nodes: readonly TraceNode[];
  readonly proposals: ReadonlyMap<string, TraceProposal>;
  /** From step 0, which plants the root. */
  readonly steps: readonly TraceStep[];
  readonly backtracks: readonly Backtrack[];
  /** The result, or the best so far. */
  readonly best: TraceNode;
  /** From the root down to the best node. */
  readonly winningPath: ReadonlySet<TraceNode>;
  /** Absent while the run goes on, or if it was killed. */
  readonly stopReason?: StopReason;
  /** Whether the last line of the file was incomplete. */
  readonly cutOff: boolean;
}

/** The cheapest, and of equals the earliest. */
export const bestOf = (nodes: readonly TraceNode[]): TraceNode | undefined =>
  nodes.reduce((best, node) => (cheaper(node, best!) ? node : best), nodes[0]);

/** From the root down to the node. */
export function ancestry(node: TraceNode): TraceNode[] {
  const line = [node];
  for (let above = node.parent; above; above = above.parent) line.push(above);
  return line.reverse();
}
