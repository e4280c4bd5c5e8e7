import type { Work } from "../../../search/move.ts";
import { ABSENT, GAP } from "../comparison/sounds.ts";
import { cheapest, type History } from "../model/history.ts";
import { withShifts } from "./settle.ts";
import { pathAbove, type ShiftPrices } from "./shifts.ts";
import { withLikeliestWords } from "./words.ts";

/**
 * Some changes can only be reversed together, as those of a chain shift. A loss that runs backwards is a dear gain, so
 * this takes the branch with the dearest gains, reverses all its changes, and shifts back what was better before.
 */
export function* withBranchReversed(history: History, prices: ShiftPrices): Work<History> {
  const { nodes, model } = history;
  const gains = nodes.map((_, at) => (at > 0 ? history.changesTo(at).bitsOf(GAP) : -Infinity));
  const at = gains.indexOf(Math.max(...gains));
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
