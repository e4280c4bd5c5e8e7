import type { Work } from "../../../search/move.ts";
import { cheapest, type History } from "../model/history.ts";
import { type ShiftPrices, shifted, shiftsIn } from "./shifts.ts";
import { withLikeliestWords } from "./words.ts";

/** A round that saves less than this share of the bits is the last. */
const LEAST_SAVING = 0.001;
const MOST_ROUNDS = 6;

/** Tries each shift of some nodes once, and takes those that pay. */
export function* withShifts(
  start: History,
  prices: ShiftPrices,
  isOpen: (node: number) => boolean = () => true,
): Work<History> {
  let history = start;
  for (const shift of shiftsIn(() => history, isOpen)) {
    if (prices.of(history, shift) < 0) history = cheapest(history, shifted(history, shift));
    yield;
  }
  return history;
}

/** Revises whole correspondences and single words in turn, on one tree. */
export function* settled(start: History, prices: ShiftPrices, rounds = MOST_ROUNDS): Work<History> {
  let history = start;
  for (let round = 0; round < rounds; round++) {
    const before = history.bits;
    history = cheapest(history, withLikeliestWords(history));
    history = yield* withShifts(history, prices);
    if (history.bits > before * (1 - LEAST_SAVING)) break;
  }
  return cheapest(history, withLikeliestWords(history));
}
