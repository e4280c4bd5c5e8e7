import { isMotivated, PROSODIC, valuesGainedIn } from "../../objective/motives.ts";
import { PriceList } from "../../objective/price.ts";
import { hasFeatures } from "../../phonology/features.ts";
import type { Neighbour, Rule } from "../../rules/rule.ts";
import { soundsOfTarget } from "../../rules/rule.ts";
import { SURCHARGE } from "../../tuning.ts";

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
    const listed = this.isNamed(sounds)
      ? 0
      : Math.max(0, sounds.filter(({ kind }) => kind !== "edge").length - 1);
    const ofSound = (sound: Neighbour) =>
      sound.kind === "boundary" ? SURCHARGE.boundary : isAnySegment(sound) ? SURCHARGE.filler : 0;
    return sounds.reduce((sum, sound) => sum + ofSound(sound), bits + SURCHARGE.listing * listed);
  }

  override ofTarget(sounds: readonly Neighbour[]): number {
    const isClass = sounds[0]?.kind === "class";
    return (
      super.ofTarget(sounds) +
      (isClass ? SURCHARGE.classTarget : 0) +
      (this.isNamed(sounds) ? 0 : SURCHARGE.listing * (sounds.length - 1))
    );
  }

  private surchargeOn(rule: Rule): number {
    const {
      target,
      change: [output],
      left,
      right,
    } = rule;
    const places = [...left, ...right].filter(({ repeat }) => !repeat);
    let bits = SURCHARGE.rule + SURCHARGE.furtherPlace * Math.max(places.length - 2, 0);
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
