import { phoneticPrice } from "../phonology/alignment.ts";
import type { Segment } from "../phonology/word.ts";
import { CHANNEL } from "../tuning.ts";
import { exactly } from "./exact-bits.ts";

/** How likely a sound is to become each other sound of a language, from their features alone. */
export class SoundChanges {
  private readonly totals = new Map<Segment, number>();

  constructor(private readonly outcomes: readonly Segment[]) {}

  /** The bits to name `to`, given that `from` became some other single sound. */
  bits(from: Segment, to: Segment): number {
    const weight = (other: Segment) =>
      2 ** (-CHANNEL.steepness * Math.max(phoneticPrice(from, other), NEAREST));
    let total = this.totals.get(from);
    if (total === undefined) {
      total = this.outcomes.reduce((sum, other) => sum + (other === from ? 0 : weight(other)), 0);
      this.totals.set(from, total);
    }
    // Any sound can become any other in time, so a share is spread evenly.
    const near = Math.min(1, weight(to) / (total || 1));
    return exactly(-Math.log2((1 - CHANNEL.far) * near + CHANNEL.far / Math.max(1, this.outcomes.length)));
  }
}

/** A change of stress alone costs nothing to align, but is still a change. */
const NEAREST = 0.35;
