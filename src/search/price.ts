import { featureChangeFor } from "../phonology/feature-change.ts";
import { type FeatureSpec, featureDistance } from "../phonology/features.ts";
import type { Segment } from "../phonology/word.ts";
import type { Context, Neighbour, Output, Rule, Target } from "../rules/rule.ts";
import type { Grammar } from "./grammar.ts";

/** What each part of a law takes to write down, in bits. */
export const BITS = {
  law: 4,
  segment: 5,
  /** Each member of a set after the first. */
  member: 5,
  /** Vowel or consonant, the first thing that a law asks of a neighbour. */
  major: 2,
  feature: 3,
  stress: 2,
  /** Each further feature of a class or a change. */
  further: 2.5,
  edge: 1.5,
  /** A place in an environment, before what it must hold. */
  place: 2,
  any: 1,
  repeat: -1,
  /** A class to be changed claims more than one segment does, so it never costs less. */
  classTarget: 3.5,
  deletion: 3,
  /** A substitution costs this, and more the further it moves the sound. */
  substitution: 2,
  distance: 8,
  copy: 3,
} as const;

function featureBits(features: FeatureSpec = {}): number {
  const { syl, primary, stress = primary, ...others } = features;
  const count = Object.keys(others).length;
  const major = syl === undefined ? 0 : count > 0 || stress !== undefined ? BITS.major / 2 : BITS.major;
  return major + (stress === undefined ? 0 : BITS.stress) + (count && BITS.feature + (count - 1) * BITS.further);
}

const substitutionBits = (from: Segment | undefined, to: Segment) =>
  from === undefined
    ? BITS.segment
    : Math.min(BITS.segment + 1, BITS.substitution + BITS.distance * featureDistance(from, to));

const literalsOf = (sounds: readonly Neighbour[]) =>
  sounds.flatMap((sound) => (sound.kind === "segment" && !sound.features ? sound.segment : []));

const soundsOf = (target: Target | undefined) =>
  !target || target.kind === "same" ? [] : target.kind === "set" ? target.members : [target];

const nameOf = (members: readonly Segment[]) => members.toSorted().join(" ");

/** The description length of laws. */
export class PriceList {
  private readonly named: ReadonlySet<string>;
  private readonly known = new WeakMap<Rule, number>();

  constructor(readonly grammar: Grammar) {
    this.named = new Set(grammar.classes.map(({ members }) => nameOf(members)));
  }

  ofRule(rule: Rule): number {
    let bits = this.known.get(rule);
    if (bits === undefined) {
      const frame = [...rule.left, ...rule.right].reduce<number>((sum, at) => sum + this.ofContext(at), BITS.law);
      bits = rule.change.length === 0 ? frame + BITS.deletion : frame;
      for (const target of rule.target) bits += target.kind === "same" ? BITS.any : this.ofTarget(soundsOf(target));
      for (const [place, output] of rule.change.entries()) bits += this.ofOutput(output, rule.target[place], frame);
      this.known.set(rule, bits);
    }
    return bits;
  }

  /** A listed set is priced by its members. */
  ofSounds(sounds: readonly Neighbour[]): number {
    if (sounds.length > 1 && this.named.has(nameOf(literalsOf(sounds))) && sounds.length === literalsOf(sounds).length)
      return BITS.feature;
    return sounds.reduce((sum, sound) => sum + this.ofSound(sound), 0);
  }

  ofTarget(sounds: readonly Neighbour[]): number {
    const bits = this.ofSounds(sounds);
    return sounds[0]?.kind === "class" || bits < BITS.segment ? bits + BITS.classTarget : bits;
  }

  private ofSound(sound: Neighbour): number {
    if (sound.kind === "segment") return BITS.segment + featureBits(sound.features);
    return sound.kind === "class" ? featureBits(sound.features) || BITS.any : BITS.edge;
  }

  private ofContext({ anyOf, repeat }: Context): number {
    return BITS.place + this.ofSounds(anyOf) + (repeat ? BITS.repeat : 0);
  }

  private ofOutput(output: Output, target: Target | undefined, frame: number): number {
    const members = literalsOf(soundsOf(target));
    switch (output.kind) {
      case "segment":
        return substitutionBits(members.length === 1 ? members[0] : undefined, output.segment);
      case "nothing":
        return BITS.deletion;
      case "features":
        return BITS.substitution / 2 + featureBits(output.features);
      case "mapping": {
        const pairs = members.map((from, i): [Segment, Segment] => [from, output.members[i]!.join("")]);
        const shared = members.length === output.members.length && featureChangeFor(pairs);
        // Like changes share their environment. Unrelated ones gain nothing by sharing a line.
        const repeated = (shared && Object.keys(shared).length === 1 ? BITS.law : frame) + BITS.any;
        return pairs.reduce((sum, [from, to]) => sum + substitutionBits(from, to) + repeated, -repeated) || BITS.segment * output.members.length;
      }
      default:
        return BITS.copy;
    }
  }
}
