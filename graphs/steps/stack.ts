import { basicActionSource } from "../../src/rules/basic-action.ts";
import { mapRules, rebase } from "../../src/search/hypothesis.ts";
import { hypothesisAt, type SearchNode } from "../../src/search/tree.ts";
import { STACKING } from "../../src/tuning.ts";
import { score } from "../../tools/score.ts";
import type { Round } from "../round.ts";
import type { Growth, Scored } from "./growth.ts";

/**
 * Verifies the other goals' winners on top of the best one, so that laws which have nothing to do with
 * one another take one step between them. Returns how many it verified, and the winners that it took.
 */
export function stack(round: Round, growth: Growth, top: SearchNode, others: readonly Scored[]) {
  const { task, settings } = round.context;
  const parent = growth.nodes[top.parent!]!;
  const base = hypothesisAt(task, growth.nodes, parent.id);
  const taken = new Set<Scored>();
  let verified = 0;
  for (const winner of others) {
    const hypothesis = hypothesisAt(task, growth.nodes, top.id);
    const edits = rebase(winner.verdict.edits, base, hypothesis);
    const verdict = edits && score({ task, hypothesis }, edits, settings.maxRules);
    if (!verdict || "failure" in verdict) continue;
    verified++;
    const restated = { ...winner, id: `${winner.id}+`, node: top.id, verdict };
    round.emit({
      type: "proposal",
      proposal: restated.id,
      restates: winner.id,
      node: top.id,
      goal: winner.goal,
      agent: winner.author,
      attempt: 0,
      edits: mapRules(verdict.edits, (rule) => basicActionSource(rule)),
    });
    const twin = growth.twinOf(verdict);
    if (twin) growth.drop(restated, "duplicate", `gives the same forms as node ${twin.id}`);
    else if (top.cost - verdict.cost < STACKING.kept * (parent.cost - winner.verdict.cost))
      growth.drop(restated, "no-gain", "loses its gain beside the laws just taken");
    else {
      top = growth.keep(restated);
      taken.add(winner);
    }
  }
  return { verified, taken };
}
