import { finished } from "../../../search/move.ts";
import { FAMILY } from "../../../tuning.ts";
import type { History } from "../model/history.ts";
import { dissolved, interchanges } from "../revision/rearranging.ts";
import { ShiftPrices } from "../revision/shifts.ts";
import { gapsBySound, shareOfWins } from "./resampling.ts";

/** For each subgroup by its id, the share of samples in which it clearly beats an open split and each neighbouring tree. */
export function supportIn(history: History): Map<string, number> {
  const prices = new ShiftPrices();
  return new Map(
    history.subgroups.map((at) => {
      const rivals = [dissolved(history, at), ...finished(interchanges(history, prices, at))];
      const gaps = rivals.map((rival) => gapsBySound(history, rival, history.root));
      return [history.nodes[at]!.id, shareOfWins(gaps, FAMILY.support)];
    }),
  );
}
