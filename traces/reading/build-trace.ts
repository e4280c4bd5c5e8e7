import { InputError } from "../../src/input-error.ts";
import { cheaper } from "../../src/search/tree.ts";
import type { TraceEvent } from "../events.ts";
import { standingEvents } from "./standing-events.ts";
import {
  ancestry,
  type Backtrack,
  type EventOf,
  type Trace,
  type TraceGoal,
  type TraceNode,
  type TraceProposal,
  type TraceStep,
} from "./trace.ts";

/** Links flat events into a tree, and refuses any that names what no earlier event made. */
class Links {
  readonly nodes: TraceNode[] = [];
  readonly proposals = new Map<string, TraceProposal>();
  readonly steps: TraceStep[] = [];
  readonly backtracks: Backtrack[] = [];
  /** Each goal of the latest plans, with the goals above it. */
  private readonly goalLines = new Map<string | undefined, TraceGoal[]>();

  add(event: TraceEvent) {
    const step = this.stepOf(event);
    step.events.push(event);
    if (event.type === "node") this.addNode(event, step);
    else if (event.type === "proposal") this.addProposal(event, step);
    else if (event.type === "verdict") this.proposal(event.proposal, event).verdict = event;
    else if (event.type === "goals") this.addPlan(event, step);
    else if (event.type === "select") {
      const node = this.node(event.node, event);
      step.selected.push(node);
      node.visits.push(step);
    } else if (event.type === "backtrack") {
      const [from, to] = [this.node(event.from, event), this.node(event.to, event)];
      step.backtrack = { step: step.number, from, to, reason: event.reason };
      this.backtracks.push(step.backtrack);
    }
  }

  node(id: number, { seq }: TraceEvent): TraceNode {
    const node = this.nodes[id];
    if (!node) throw new InputError(`event ${seq} names node ${id}, which no earlier event made.`);
    return node;
  }

  private proposal(id: string, { seq }: TraceEvent): TraceProposal {
    const proposal = this.proposals.get(id);
    if (!proposal) throw new InputError(`event ${seq} names proposal ${id}, which no earlier event made.`);
    return proposal;
  }

  private stepOf({ step: number }: TraceEvent): TraceStep {
    const last = this.steps.at(-1);
    if (last && number <= last.number) return last;
    const step = { number, selected: [], plans: [], proposals: [], nodes: [], events: [], best: last?.best };
    this.steps.push(step);
    return step;
  }

  private addNode(event: EventOf<"node">, step: TraceStep) {
    const { node: id, author, edits, cost, reward, derived, laws } = event;
    if (id !== this.nodes.length)
      throw new InputError(`event ${event.seq} makes node ${id}, where node ${this.nodes.length} is due.`);
    const parent = id === 0 ? undefined : this.node(event.parent ?? id, event);
    const origin = event.proposal === undefined ? undefined : this.proposal(event.proposal, event);
    const made = { id, step: step.number, parent, origin, author, edits, cost, reward, derived, laws };
    const node = { ...made, children: [], visits: [], proposals: [] } as unknown as TraceNode;
    node.cheapest = node;
    if (origin) origin.child = node;
    parent?.children.push(node);
    this.nodes.push(node);
    step.nodes.push(node);
    if (!step.best || cheaper(node, step.best)) step.best = node;
  }

  private addPlan(plan: EventOf<"goals">, step: TraceStep) {
    if (step.plans.push(plan) === 1) this.goalLines.clear();
    for (const goal of plan.goals)
      this.goalLines.set(goal.id, [...(this.goalLines.get(goal.parent) ?? []), goal]);
  }

  private addProposal(event: EventOf<"proposal">, step: TraceStep) {
    const { proposal: id, agent, attempt, edits: code, restates } = event;
    const node = this.node(event.node, event);
    const goals = this.goalLines.get(event.goal) ?? [];
    const proposal = { id, step: step.number, node, goals, agent, attempt, code };
    if (restates !== undefined) this.proposal(restates, event).restatedAs = proposal;
    this.proposals.set(id, proposal);
    node.proposals.push(proposal);
    step.proposals.push(proposal);
  }
}

export function buildTrace(all: readonly TraceEvent[], { name = "trace", cutOff = false } = {}): Trace {
  const events = standingEvents(all);
  const start = events.find((event) => event.type === "start");
  if (!start) throw new InputError("it has no start event.");
  const links = new Links();
  const rescored = events
    .flatMap((event) => (event.type === "resume" && event.costs ? [event.costs] : []))
    .at(-1);
  for (const event of events)
    links.add(event.type === "node" ? { ...event, cost: rescored?.[event.node] ?? event.cost } : event);
  const { nodes, proposals, steps, backtracks } = links;
  if (nodes.length === 0) throw new InputError("it ends before the search began.");

  // Children come after their parents, so one pass from the end carries each branch's best up to its top.
  for (const { parent, cheapest } of nodes.toReversed()) {
    if (!parent || cheaper(parent.cheapest, cheapest)) continue;
    if (cheaper(cheapest, parent.cheapest) || cheapest.id < parent.cheapest.id) parent.cheapest = cheapest;
  }
  const finish = events.findLast((event) => event.type === "finish");
  const best = finish ? links.node(finish.best, finish) : steps.at(-1)!.best!;
  const { task, settings } = start;
  const tree = { nodes, proposals, steps, backtracks, best, winningPath: new Set(ancestry(best)) };
  return { name, events, task, settings, ...tree, stopReason: finish?.stopReason, cutOff };
}
