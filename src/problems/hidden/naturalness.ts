import { isMotivated, PROSODIC, valuesGainedIn } from "../../objective/motives.ts";
import { PriceList } from "../../objective/price.ts";
import { hasFeatures } from "../../phonology/features.ts";
import type { Neighbour, Rule } from "../../rules/rule.ts";
import { soundsOfTarget } from "../../rules/rule.ts";

/** What a living rule pays, in bits, on top of the price of a sound law. */
export const SURCHARGE = {
  /** Each member of a list after the first, but for the edge of the word. */
  listing: 10,
  /** A place that any segment may fill. */
  filler: 3,
  boundary: 3,
  /** Each feature of a change after the first. */
  furtherChange: 3,
  /** Each place of an environment after the second. */
  furtherPlace: 2,
  /** Two sounds that fuse into a third. */
  fusion: 5,
  /** Taken off where a doubled sound is shortened. */
  degemination: -3,
  insertion: 2,
  /** A new consonant other than a glide or a glottal. */
  insertedConsonant: 6,
  /** Tone or stress that depends on the quality of a sound. */
  crossTier: 4,
  /** Taken off where a sound comes to agree with a neighbour, or loses a tone or stress that clashes with one. */
  assimilation: -2,
} as const;

export const isAnySegment = (sound: Neighbour): boolean =>
  sound.kind === "class" && Object.keys(sound.features).length === 0;

/**
 * Prices rules as a phonologist would judge them. With the underlying forms free to change, almost any rule can
 * be made to fit a small table, so an arbitrary one must cost more than it does between two attested languages.
 */
export class NaturalPrices extends PriceList {
  private readonly surcharges = new WeakMap<Rule, number>();

  override ofRule(rule: Rule): number {
    if (!this.surcharges.has(rule)) this.surcharges.set(rule, this.surchargeOn(rule));
    return super.ofRule(rule) + this.surcharges.get(rule)!;
  }

  override ofSounds(sounds: readonly Neighbour[]): number {
    const bits = super.ofSounds(sounds);
    // A class that the user has named is no list.
    const listed = !this.isNamed(sounds) ? sounds.filter(({ kind }) => kind !== "edge").length - 1 : 0;
    const ofSound = (sound: Neighbour) =>
      sound.kind === "boundary" ? SURCHARGE.boundary : isAnySegment(sound) ? SURCHARGE.filler : 0;
    return sounds.reduce((sum, sound) => sum + ofSound(sound), bits + SURCHARGE.listing * listed);
  }

  override ofTarget(sounds: readonly Neighbour[]): number {
    return super.ofTarget(sounds) + (this.isNamed(sounds) ? 0 : SURCHARGE.listing * (sounds.length - 1));
  }

  private surchargeOn(rule: Rule): number {
    const {
      target,
      change: [output],
      left,
      right,
    } = rule;
    const places = [...left, ...right].filter(({ repeat }) => !repeat);
    let bits = SURCHARGE.furtherPlace * Math.max(places.length - 2, 0);
    if (target.length === 0) {
      const stray = output?.kind === "segment" && hasFeatures(output.segment, { cons: true });
      return bits + SURCHARGE.insertion + (stray ? SURCHARGE.insertedConsonant : 0);
    }
    const shortens =
      output?.kind === "copy" || target.every((place) => JSON.stringify(place) === JSON.stringify(output));
    if (target.length > 1 && rule.change.length === 1)
      bits += shortens ? SURCHARGE.degemination : SURCHARGE.fusion;
    if (output?.kind === "features")
      bits += SURCHARGE.furtherChange * (Object.keys(output.features).length - 1);
    const gained = valuesGainedIn(rule, this.segments);
    if (gained.length > 0 && gained.every(([name]) => PROSODIC.includes(name))) {
      const named = [...soundsOfTarget(target[0]!), ...places.flatMap(({ anyOf }) => anyOf)];
      const segmental = (sound: Neighbour) =>
        sound.kind === "segment" ||
        (sound.kind === "class" &&
          Object.keys(sound.features).some((name) => ![...PROSODIC, "syl", "long"].includes(name)));
      if (named.some(segmental)) bits += SURCHARGE.crossTier;
    }
    return bits + (isMotivated(rule, this.segments) ? SURCHARGE.assimilation : 0);
  }
}
