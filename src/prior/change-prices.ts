import type { Segment } from "../phonology/word.ts";
import { PRICES } from "../tuning.ts";
import { changeTraits, NO_SOUND } from "./change-traits.ts";
import { Choice, type Traits, type Weights } from "./choice.ts";
import { exactly } from "./exact-bits.ts";

/** The sounds at the two ends of a history, without stress. */
export interface Ends {
  readonly ancestor: ReadonlySet<Segment>;
  readonly daughter: ReadonlySet<Segment>;
}

/** How likely each sound of a language is to become each other, to be lost or to be inserted. Stress is left aside. */
export class ChangePrices {
  /** Which sound changes, and into what. */
  readonly change: Choice;
  readonly gain: Choice;
  private readonly attested: ReadonlySet<Segment>;
  private readonly sources = new Map<Segment, number>();
  private readonly results = new Map<Segment, Map<Segment, number>>();

  constructor(
    weights: Weights,
    private readonly sounds: readonly Segment[],
    private readonly ends?: Ends,
  ) {
    this.attested = new Set([...sounds, NO_SOUND]);
    const changes = sounds.flatMap((from) => this.outcomesOf(from).map((to) => this.traitsOf(from, to)));
    this.change = new Choice(weights, "change", ["", "in a language"], changes);
    const gains = sounds.map((sound) => this.traitsOf(NO_SOUND, sound));
    this.gain = new Choice(weights, "gain", ["", "in a language"], [...gains, COPY]);
  }

  /** The bits to say that it is this sound that changes. */
  ofSource(from: Segment): number {
    let bits = this.sources.get(from);
    if (bits === undefined) {
      let total = 0;
      for (const to of this.outcomesOf(from)) total += 2 ** -this.change.bits(this.traitsOf(from, to));
      bits = exactly(Math.max(0, -Math.log2(total)));
      this.sources.set(from, bits);
    }
    return bits;
  }

  /** The bits to say what a sound becomes, once it is known to change. Either may be NO_SOUND. */
  ofResult(from: Segment, to: Segment): number {
    const results = this.results.get(from) ?? new Map<Segment, number>();
    this.results.set(from, results);
    let bits = results.get(to);
    if (bits === undefined) {
      const traits = this.traitsOf(from, to);
      bits =
        from === NO_SOUND
          ? this.gain.bits(traits)
          : Math.max(0, this.change.bits(traits) - this.ofSource(from));
      if (!this.attested.has(to)) bits += PRICES.unattested;
      results.set(to, bits);
    }
    return bits;
  }

  /** Whether the ancestor has a sound, the daughter, or both. A sound that only the ancestor has must have changed. */
  standingOf(sound: Segment): string | undefined {
    if (!this.ends || sound === NO_SOUND) return undefined;
    const [old, present] = [this.ends.ancestor.has(sound), this.ends.daughter.has(sound)];
    return old ? (present ? "kept" : "lost") : present ? "new" : undefined;
  }

  traitsOf(from: Segment, to: Segment): Traits {
    const [source, result] = [this.standingOf(from), this.standingOf(to)];
    if (!source && !result) return changeTraits(from, to);
    return [
      ...changeTraits(from, to),
      ...(source ? [`from a ${source} sound`] : []),
      ...(result ? [`to a ${result} sound`] : []),
    ];
  }

  private outcomesOf(from: Segment): Segment[] {
    return [NO_SOUND, ...this.sounds.filter((to) => to !== from)];
  }
}

/** An inserted copy of a neighbour. */
export const COPY = ["copy"];
