import type { SelectionPolicy } from "../../search/policy.ts";
import { bestNode, cheaper, type SearchNode } from "../../search/tree.ts";
import { meritOf } from "./theory.ts";

/** What each turn off the first choice adds to a node's regret, beside how much worse it looked. */
const TURN = 0.2;
/** A step that loses is regretted this much, and 1 more for so many bits of loss. */
const LOSS = { regret: 0.5, bits: 30 };
/** How far a choice counts for more when much was at stake, since the small ones mostly commute. */
const STAKE = 0.25;
/** A solution is doubted for some steps, and the longer its rules are, the more. */
const DOUBT = { steps: 2, bitsForAStep: 7 };

/**
 * Follows a branch by the steps of most merit for as long as they pay, then takes up the choice that was closest
 * when it was made. A wrong underlying form is chosen early and found out late, so the cheapest nodes, which are
 * all deep, cannot undo it.
 */
export const descendAndReconsider =
  (ruleBits: (nodes: readonly SearchNode[], id: number) => number): SelectionPolicy =>
  ({ nodes, current, fresh, spent }) => {
    const gain = ({ parent, cost }: SearchNode) => nodes[parent ?? 0]!.cost - cost;
    const merit = (node: SearchNode) =>
      meritOf(gain(node), ruleBits(nodes, node.id) - ruleBits(nodes, node.parent!));
    const most = (choices: readonly SearchNode[], measure: (node: SearchNode) => number) =>
      choices.reduce((best, node) => (measure(node) > measure(best) + 1e-7 ? node : best));
    const paying = fresh.filter((node) => cheaper(node, current));
    if (paying.length > 0) return { node: most(paying, merit).id };
    if (!spent.has(current.id)) return { node: current.id };

    const best = bestNode(nodes);
    const doubted = nodes.at(-1)!.step - best.step;
    if (best.solved && doubted > DOUBT.steps + ruleBits(nodes, best.id) / DOUBT.bitsForAStep)
      return undefined;

    const pays = (node: SearchNode) => cheaper(node, nodes[node.parent ?? 0]!);
    const firstChoices = nodes.map(() => 0);
    for (const node of nodes.filter(pays))
      firstChoices[node.parent!] = Math.max(firstChoices[node.parent!]!, merit(node));
    // A node that was left for a cheaper child would only lead there again.
    const open = nodes.filter(({ id }) => !spent.has(id) && firstChoices[id] === 0);
    if (open.length === 0) return undefined;
    const regrets = [0];
    for (const node of nodes.slice(1)) {
      const first = firstChoices[node.parent!]!;
      const worse = pays(node)
        ? Math.log(first / merit(node))
        : LOSS.regret - gain(node) / LOSS.bits + Math.log1p(first);
      regrets[node.id] = regrets[node.parent!]! + (worse > 0 ? TURN + worse : 0);
    }
    const next = open.includes(best)
      ? best
      : most(open, (node) => STAKE * Math.log1p(Math.max(gain(node), 0)) - regrets[node.id]!);
    const reason = next === best ? "the best so far" : "the closest choice that was passed over";
    return {
      node: next.id,
      backtrack: `no goal lowers the cost of ${current.cost.toFixed(1)}, and node ${next.id} is ${reason}`,
    };
  };
