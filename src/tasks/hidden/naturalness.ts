import { changeFeatures } from "../../phonology/feature-change.ts";
import { type Feature, featuresOf, hasFeatures } from "../../phonology/features.ts";
import type { Segment } from "../../phonology/word.ts";
import type { Neighbour, Rule, Sound } from "../../rules/rule.ts";
import { matchesSound } from "../../rules/sound.ts";
import { featureBits } from "../../search/familiarity.ts";
import type { Grammar } from "../../search/grammar.ts";
import { PriceList } from "../../search/price.ts";

/** What a living rule pays, in bits, on top of the price of a sound law. */
export const SURCHARGE = {
  /** Each member of a list after the first, but for the edge of the word. */
  listing: 6,
  /** A place that any segment may fill. */
  filler: 3,
  boundary: 3,
  /** Each feature of a change after the first. */
  furtherChange: 2,
  /** Each place of an environment after the second. */
  furtherPlace: 2,
  insertion: 2,
  /** A new consonant other than a glide or a glottal. */
  insertedConsonant: 3,
  /** Taken off where a sound comes to agree with a neighbour. */
  assimilation: -4,
} as const;

/** Values that cost more to name, such as [-lateral], mean only "all the rest", and do not spread. */
const SPREADING_BITS = 5;

/**
 * Prices rules as a phonologist would judge them. With the underlying forms free to change, almost any rule can
 * be made to fit a small table, so an arbitrary one must cost more than it does between two attested languages.
 */
export class NaturalPrices extends PriceList {
  constructor(
    grammar: Grammar,
    private readonly segments: readonly Segment[],
  ) {
    super(grammar, segments);
  }

  private readonly surcharges = new WeakMap<Rule, number>();

  override ofRule(rule: Rule): number {
    if (!this.surcharges.has(rule)) this.surcharges.set(rule, this.surchargeOn(rule));
    return super.ofRule(rule) + this.surcharges.get(rule)!;
  }

  override ofSounds(sounds: readonly Neighbour[]): number {
    const listed = Math.max(sounds.filter((sound) => sound.kind !== "edge").length - 1, 0);
    return sounds.reduce(
      (bits, sound) => {
        if (sound.kind !== "class") return sound.kind === "boundary" ? bits + SURCHARGE.boundary : bits;
        const open = Object.keys(sound.features).length === 0;
        return bits + (open ? SURCHARGE.filler : 0);
      },
      super.ofSounds(sounds) + SURCHARGE.listing * listed,
    );
  }

  private membersOf(sounds: readonly Neighbour[]): Segment[] {
    const fits = (sound: Neighbour, segment: Segment) =>
      (sound.kind === "segment" || sound.kind === "class") && matchesSound(sound, segment);
    return this.segments.filter((segment) => sounds.some((sound) => fits(sound, segment)));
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
    if (output?.kind === "features")
      bits += SURCHARGE.furtherChange * (Object.keys(output.features).length - 1);
    return bits + (this.assimilates(rule) ? SURCHARGE.assimilation : 0);
  }

  /** Whether every sound that the rule changes takes on a feature that all the sounds of some neighbour have. */
  private assimilates({ target: [target], change: [output], left, right }: Rule): boolean {
    if (!target || target.kind === "same" || !output) return false;
    if (output.kind === "place" || output.kind === "copy") return output.of.part !== "target";
    const sounds: readonly Sound[] = target.kind === "set" ? target.members : [target];
    const results = this.membersOf(sounds).flatMap((from) => {
      const to =
        output.kind === "features"
          ? changeFeatures(from, output.features)
          : output.kind === "mapping"
            ? output.members[sounds.findIndex((sound) => matchesSound(sound, from))]?.[0]
            : output.kind === "segment" && output.segment;
      return to && to !== from ? { from: featuresOf(from), to: featuresOf(to) } : [];
    });
    const gained = (Object.entries(results[0]?.to ?? {}) as [Feature, boolean][]).filter(
      ([name, value]) =>
        (output.kind !== "features" || name in output.features) &&
        name !== "syl" &&
        featureBits({ [name]: value }) <= SPREADING_BITS &&
        results.every(({ to }) => to[name] === value) &&
        results.some(({ from }) => from[name] === !value),
    );
    const nearest = [left.toReversed(), right].flatMap(
      (side) => side.find(({ anyOf, repeat }) => !repeat && anyOf[0]!.kind !== "boundary") ?? [],
    );
    return nearest.some(({ anyOf }) => {
      const members = anyOf.some(({ kind }) => kind === "edge") ? [] : this.membersOf(anyOf);
      return (
        members.length > 0 &&
        gained.some(([name, value]) => members.every((member) => hasFeatures(member, { [name]: value })))
      );
    });
  }
}
