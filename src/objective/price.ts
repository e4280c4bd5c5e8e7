import { featureChangeFor } from "../phonology/feature-change.ts";
import { type FeatureSpec, featureDistance, hasFeatures, isVowel } from "../phonology/features.ts";
import { withoutStress } from "../phonology/stress.ts";
import type { Segment } from "../phonology/word.ts";
import { Discounts } from "../prior/discounts.ts";
import type { Context, Neighbour, Output, Rule, Target } from "../rules/rule.ts";
import type { Law } from "../search/hypothesis.ts";
import { featureBits, isProcess } from "./familiarity.ts";
import type { Grammar } from "./grammar.ts";

/** What each part of a law takes to write down, in bits. */
export const BITS = {
  law: 3,
  /** A consonant, or a sound of which nothing more is known. */
  segment: 5,
  vowel: 4,
  /** Each member of a set after the first, beside its name. */
  member: 1,
  /** Vowel or consonant, the first thing that a law asks of a neighbour. */
  major: 2,
  /** A class, before its features. */
  class: 1.5,
  /** A class with both vowels and true consonants in it. */
  mixed: 3,
  /** One of the user's own classes. */
  named: 3,
  edge: 1.5,
  /** A place in an environment, before what it must hold. */
  place: 1.5,
  any: 2,
  /** A place that is skipped in order to ask about the one beyond it. */
  skip: 3,
  repeat: -1,
  /** A class to be changed claims more than one segment does, so it never costs less. */
  classTarget: 3.5,
  deletion: 3,
  /** A substitution costs this, and more the further it moves the sound. */
  substitution: 1.5,
  distance: 8,
  copy: 3,
};

const nameBits = (segment: Segment) => (isVowel(segment) ? BITS.vowel : BITS.segment);

const substitutionBits = (from: Segment, to: Segment) =>
  Math.min(nameBits(to) + 2, BITS.substitution + BITS.distance * featureDistance(from, to));

const literalsOf = (sounds: readonly Neighbour[]) =>
  sounds.flatMap((sound) => (sound.kind === "segment" ? sound.segment : []));

export const soundsOf = (target: Target | undefined) =>
  !target || target.kind === "same" ? [] : target.kind === "set" ? target.members : [target];

const isOpen = ({ anyOf: [first], repeat }: Context) =>
  !repeat && first?.kind === "class" && Object.keys(first.features).length === 0;

/** Open places with a named one beyond them. Those at the far end only count segments. */
const skipsIn = (outward: readonly Context[]) =>
  outward
    .slice(
      0,
      Math.max(
        0,
        outward.findLastIndex((context) => !isOpen(context)),
      ),
    )
    .filter(isOpen).length;

const nameOf = (members: readonly Segment[]) => members.toSorted().join(" ");

/** The description length of laws. */
export class PriceList {
  private readonly named: ReadonlySet<string>;
  private readonly discounts: Discounts | undefined;
  private readonly known = new WeakMap<Rule, number>();
  private readonly vowels: readonly Segment[];
  private readonly consonants: readonly Segment[];

  /** `segments` are those of the language, by which a class is seen to mix vowels with consonants. */
  constructor(
    readonly grammar: Grammar,
    segments: readonly Segment[] = [],
  ) {
    this.discounts = grammar.prior && new Discounts(grammar.prior);
    this.named = new Set(grammar.classes.map(({ members }) => nameOf(members)));
    const sounds = [...new Set(segments)];
    this.vowels = sounds.filter(isVowel);
    this.consonants = sounds.filter(
      (sound) => !isVowel(sound) && !hasFeatures(sound, { cons: false, son: true }),
    );
  }

  /** The user's own laws are known already, so only harm is a reason to drop them. */
  ofLaw({ rule, author }: Law): number {
    return author === "user" ? 0 : this.ofRule(rule);
  }

  ofRule(rule: Rule): number {
    let bits = this.known.get(rule);
    if (bits === undefined) {
      const frame = [...rule.left, ...rule.right].reduce((sum, at) => sum + this.ofContext(at), BITS.law);
      bits = rule.change.length === 0 ? frame + BITS.deletion : frame;
      bits += BITS.skip * (skipsIn(rule.left.toReversed()) + skipsIn(rule.right));
      // To replace a sound and to add another are two changes.
      if (rule.change.length > 1 && rule.change.every(({ kind }) => kind === "segment")) bits += BITS.law;
      for (const target of rule.target) bits += target.kind === "same" ? 0 : this.ofTarget(soundsOf(target));
      for (const [place, output] of rule.change.entries())
        bits += this.ofOutput(output, rule.target[place], frame);
      bits = this.discounts?.ofRule(rule, bits, this) ?? bits;
      this.known.set(rule, bits);
    }
    return bits;
  }

  /** A listed set is priced by its members. */
  ofSounds(sounds: readonly Neighbour[]): number {
    const literals = literalsOf(sounds);
    if (sounds.length > 1 && literals.length === sounds.length && this.named.has(nameOf(literals)))
      return BITS.named;
    return sounds.reduce((sum, sound) => sum + this.ofSound(sound) + BITS.member, -BITS.member);
  }

  ofTarget(sounds: readonly Neighbour[]): number {
    const bits = this.ofSounds(sounds);
    const listed = sounds[0]?.kind === "segment" && (sounds.length === 1 || bits > BITS.named);
    return listed ? bits : bits + BITS.classTarget;
  }

  private ofSound(sound: Neighbour): number {
    if (sound.kind === "segment")
      return nameBits(withoutStress(sound.segment)) + featureBits(sound.features) / 1.5;
    if (sound.kind !== "class") return BITS.edge;
    const bits = this.ofClass(sound.features);
    return this.discounts?.ofClass(sound.features, bits) ?? bits;
  }

  private ofClass(features: FeatureSpec): number {
    const bits = featureBits(features);
    if (bits === 0) return features.syl === undefined ? BITS.any : BITS.major;
    const holds = (sound: Segment) => hasFeatures(sound, features);
    return BITS.class + bits + (this.vowels.some(holds) && this.consonants.some(holds) ? BITS.mixed : 0);
  }

  ofContext({ anyOf, repeat }: Context): number {
    return BITS.place + this.ofSounds(anyOf) + (repeat ? BITS.repeat : 0);
  }

  ofOutput(output: Output, target: Target | undefined, frame: number): number {
    const members = literalsOf(soundsOf(target));
    switch (output.kind) {
      case "segment":
        return members.length === 0
          ? nameBits(output.segment)
          : Math.max(...members.map((member) => substitutionBits(member, output.segment)));
      case "nothing":
        return BITS.deletion;
      case "features":
        return Math.max(featureBits(output.features), BITS.major);
      case "mapping": {
        const pairs = members.map((from, i): [Segment, Segment] => [from, output.members[i]!.join("")]);
        const shared = members.length === output.members.length && featureChangeFor(pairs);
        // Like changes share their environment. Unrelated ones gain nothing by sharing a line.
        const repeated = shared && isProcess(shared) ? BITS.law : frame;
        const outputs = pairs.reduce((sum, [from, to]) => sum + substitutionBits(from, to), 0);
        return (outputs || BITS.segment * output.members.length) + (output.members.length - 1) * repeated;
      }
      default:
        return BITS.copy;
    }
  }
}
