import { digest } from "../../src/digest.ts";
import { lawPrinter } from "../../src/rules/print.ts";
import { mapRules } from "../../src/search/hypothesis.ts";
import { cheaper, type SearchNode } from "../../src/search/tree.ts";
import type { Score } from "../../tools/score.ts";
import type { VerdictKind } from "../../traces/events.ts";
import type { Round } from "../round.ts";
import type { Proposal } from "../state.ts";

export type Scored = Proposal & { readonly verdict: Score };

/** The tree as one step extends it. Every proposal leaves here with a verdict in the trace. */
export class Growth {
  readonly nodes: SearchNode[];
  /** The cheapest node for each set of forms. */
  private readonly byForms: Map<string, SearchNode>;

  constructor(
    private readonly round: Round,
    nodes: readonly SearchNode[],
    /** Whether the goals of the step are detours. */
    private readonly detour: boolean,
  ) {
    this.nodes = [...nodes];
    this.byForms = new Map();
    for (const node of nodes) if (!this.twinOf(node)) this.byForms.set(node.key, node);
  }

  /** The node that already yields the same forms at no higher cost. */
  twinOf(score: Pick<Score, "key" | "cost">): SearchNode | undefined {
    const twin = this.byForms.get(score.key);
    return twin && !cheaper(score, twin) ? twin : undefined;
  }

  drop({ id, verdict }: Scored, outcome: VerdictKind, reason: string): void {
    this.round.emit({ type: "verdict", proposal: id, outcome, reason, ...traced(verdict, this.round) });
  }

  keep({ id: proposal, node: parent, goal, author, verdict }: Scored): SearchNode {
    const { context, step, emit } = this.round;
    const { cost, reward, key, derived, laws } = verdict;
    const shown = traced(verdict, this.round);
    const node: SearchNode = {
      id: this.nodes.length,
      parent,
      step,
      author,
      edits: verdict.edits,
      goal,
      ...(this.detour && { detour: true }),
      lineage: digest(JSON.stringify([this.nodes[parent]!.lineage, author, shown.edits])),
      cost,
      reward,
      key,
      solved: derived === context.task.assess(context.task.start).distances.length,
    };
    this.nodes.push(node);
    if (!this.twinOf(verdict)) this.byForms.set(key, node);
    emit({ type: "verdict", proposal, outcome: "kept", ...shown });
    emit({
      type: "node",
      node: node.id,
      parent,
      proposal,
      author,
      edits: shown.edits,
      cost,
      reward,
      derived,
      laws,
    });
    return node;
  }
}

const traced = ({ edits, cost, reward, mended, broken }: Score, { context }: Round) => ({
  edits: mapRules(edits, (rule) => lawPrinter(context.task.reading)(rule)),
  cost,
  reward,
  mended,
  broken,
});
