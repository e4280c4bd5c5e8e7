import { featureBits } from "../../objective/familiarity.ts";
import type { Grammar } from "../../objective/grammar.ts";
import { BITS, PriceList, soundsOf } from "../../objective/price.ts";
import { changeFeatures } from "../../phonology/feature-change.ts";
import { type Feature, featuresOf, hasFeatures } from "../../phonology/features.ts";
import type { Segment } from "../../phonology/word.ts";
import type { Neighbour, Rule } from "../../rules/rule.ts";
import { matchesSound } from "../../rules/sound.ts";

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
  assimilation: -4,
} as const;

/** Values that cost more to name, such as [-lateral], mean only "all the rest", and do not spread. */
const SPREADING_BITS = 5;

const PROSODIC: readonly string[] = ["stress", "primary", "hightone", "lowtone", "rising", "falling"];

export const isAnySegment = (sound: Neighbour): boolean =>
  sound.kind === "class" && Object.keys(sound.features).length === 0;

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
    const bits = super.ofSounds(sounds);
    // A class that the user has named is no list.
    const listed = bits > BITS.named ? sounds.filter(({ kind }) => kind !== "edge").length - 1 : 0;
    const ofSound = (sound: Neighbour) =>
      sound.kind === "boundary" ? SURCHARGE.boundary : isAnySegment(sound) ? SURCHARGE.filler : 0;
    return sounds.reduce((sum, sound) => sum + ofSound(sound), bits + SURCHARGE.listing * listed);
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
    const shortens =
      output?.kind === "copy" || target.every((place) => JSON.stringify(place) === JSON.stringify(output));
    if (target.length > 1 && rule.change.length === 1)
      bits += shortens ? SURCHARGE.degemination : SURCHARGE.fusion;
    if (output?.kind === "features")
      bits += SURCHARGE.furtherChange * (Object.keys(output.features).length - 1);
    const gained = this.valuesGainedIn(rule);
    if (gained.length > 0 && gained.every(([name]) => PROSODIC.includes(name))) {
      const named = [...soundsOf(target[0]), ...places.flatMap(({ anyOf }) => anyOf)];
      const segmental = (sound: Neighbour) =>
        sound.kind === "segment" ||
        (sound.kind === "class" &&
          Object.keys(sound.features).some((name) => ![...PROSODIC, "syl", "long"].includes(name)));
      if (named.some(segmental)) bits += SURCHARGE.crossTier;
    }
    return bits + (this.isMotivated(rule) ? SURCHARGE.assimilation : 0);
  }

  /** The values that the rule gives to every sound which it changes, and which some of them lacked. */
  private valuesGainedIn({ target: [target], change: [output] }: Rule): [Feature, boolean][] {
    const sounds = soundsOf(target);
    const resultOf = (from: Segment) => {
      if (output?.kind === "features") return changeFeatures(from, output.features);
      if (output?.kind !== "mapping") return output?.kind === "segment" ? output.segment : undefined;
      return output.members[sounds.findIndex((sound) => matchesSound(sound, from))]?.[0];
    };
    const changes = this.membersOf(sounds).flatMap((from) => {
      const to = resultOf(from);
      return to && to !== from ? { from: featuresOf(from), to: featuresOf(to) } : [];
    });
    return (Object.entries(changes[0]?.to ?? {}) as [Feature, boolean][]).filter(
      ([name, value]) =>
        (output?.kind !== "features" || name in output.features) &&
        changes.every(({ to }) => to[name] === value) &&
        changes.some(({ from }) => from[name] !== value),
    );
  }

  /** Whether the nearest sound on one side accounts for the change, by always having a value that it brings. */
  isMotivated(rule: Rule): boolean {
    const {
      change: [output],
      left,
      right,
    } = rule;
    if (output?.kind === "place" || output?.kind === "copy") return output.of.part !== "target";
    const causes = this.valuesGainedIn(rule)
      .filter(([name, value]) => name !== "syl" && featureBits({ [name]: value }) <= SPREADING_BITS)
      .map(([name, value]) => ({ [name]: value || PROSODIC.includes(name) }));
    return [left.toReversed(), right].some((side) => {
      const anyOf = side.find((place) => !place.repeat && place.anyOf[0]!.kind !== "boundary")?.anyOf ?? [];
      const members = anyOf.some(({ kind }) => kind === "edge") ? [] : this.membersOf(anyOf);
      return (
        members.length > 0 && causes.some((cause) => members.every((member) => hasFeatures(member, cause)))
      );
    });
  }
}
