import type { Work } from "../../../search/move.ts";
import { ABSENT, GAP } from "../comparison/sounds.ts";
import { cheapest, type History } from "../model/history.ts";
import { withShifts } from "./settle.ts";
import { pathAbove, type ShiftPrices } from "./shifts.ts";
import { withLikeliestWords } from "./words.ts";

/**
 * Some changes can only be reversed together, as those of a chain shift, or a law on a class of sounds. So this reverses
 * all the changes of a branch, and shifts back what was better before.
 */
function* withBranchReversed(history: History, at: number, prices: ShiftPrices): Work<History> {
  const { nodes, model } = history;
  const [changes, path] = [history.changesTo(at), pathAbove(history, at)];
  const layerOf = (node: number) =>
    nodes[node]!.layer.map((from, column) => {
      const isGiven = node === 0 && model.given[column] !== ABSENT;
      if (from < GAP || from !== changes.above[column] || isGiven) return from;
      return changes.below[column] === ABSENT ? changes.at(from, column).usual : changes.below[column]!;
    });
  const reversed = history.withLayers(new Map(path.map((node) => [node, layerOf(node)])));
  const revised = yield* withShifts(reversed, prices, (node) => path.includes(node));
  return cheapest(history, revised, withLikeliestWords(revised));
}

/**
 * Reverses the branches that are likeliest to run backwards. One has the dearest gains, which is what losses then look
 * like. The others are the two sides of a root that splits in two, since no outgroup shows which of them changed.
 */
export function* withBranchesReversed(start: History, prices: ShiftPrices): Work<History> {
  const gains = start.nodes.map((_, at) => (at > 0 ? start.changesTo(at).bitsOf(GAP) : -Infinity));
  const { children } = start.nodes[0]!;
  let history = start;
  for (const at of new Set([gains.indexOf(Math.max(...gains)), ...(children.length === 2 ? children : [])]))
    history = yield* withBranchReversed(history, at, prices);
  return history;
}
