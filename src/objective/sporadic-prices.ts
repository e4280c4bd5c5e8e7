import type { Segment } from "../phonology/word.ts";
import type { ChangePrices } from "../prior/change-prices.ts";
import { NO_SOUND } from "../prior/change-traits.ts";
import { exactly } from "../prior/exact-bits.ts";
import { RESIDUAL } from "../tuning.ts";

/**
 * The bits to name what a reflex has in place of a derived sound. It may be a change that no law makes, or a word
 * that a law missed, so the prior counts in both directions. It may also be a slip that has nothing to do with sound.
 */
export function sporadicBits(changes: ChangePrices, from: Segment, to: Segment, sounds: number): number {
  const onward = 2 ** -changes.ofResult(from, to);
  const back = from === NO_SOUND || to === NO_SOUND ? onward : 2 ** -changes.ofResult(to, from);
  return exactly(-Math.log2(((1 - RESIDUAL.slip) * (onward + back)) / 2 + RESIDUAL.slip / sounds));
}
