import { tally } from "../grouping.ts";
import { featureChangeFor } from "../phonology/feature-change.ts";
import { type FeatureSpec, hasFeatures, isVowel, kindOfSegment } from "../phonology/features.ts";
import { stressMarkOf, withoutStress } from "../phonology/stress.ts";
import type { Segment } from "../phonology/word.ts";
import { isMark, spaced } from "../phonology/word.ts";
import { Discounts } from "../prior/discounts.ts";
import { plainSegments } from "../rules/common-segments.ts";
import { printMatrix } from "../rules/feature-matrix.ts";
import type {
  Context,
  Environment,
  Neighbour,
  Output,
  Rule,
  Sound,
  SyllableRelation,
  Target,
  Variables,
} from "../rules/rule.ts";
import { isSound, soundsOfTarget, syllableTestsOf } from "../rules/rule.ts";
import { matchesSound } from "../rules/sound.ts";
import type { Law } from "../search/hypothesis.ts";
import { LAW } from "../tuning.ts";
import { exactly } from "./exact-bits.ts";
import { featureBits, isProcess } from "./familiarity.ts";
import type { Grammar } from "./grammar.ts";
import { isMotivated } from "./motives.ts";
import { SoundChanges } from "./sound-changes.ts";
import type { SoundClass } from "./sound-classes.ts";
import { classWeight, soundClassesOf, stressesIn } from "./sound-classes.ts";

const bitsOf = (probability: number) => -Math.log2(probability);

/** What a place of an environment asks for. A `skip` is `C*`. */
const NEIGHBOUR = {
  edge: 0.15,
  vowel: 0.11,
  consonant: 0.11,
  any: 0.02,
  mark: 0.03,
  skip: 0.1,
  segment: 0.22,
  class: 0.26,
};
/** A class to be changed claims more than one segment does, so it is less likely here than in an environment. */
const TARGET_SHARES = { segment: 0.55, class: 0.37, major: 0.04 };
/** What a place of the target becomes. */
const OUTPUT = { nothing: 0.22, segment: 0.5, features: 0.16, copy: 0.07, mapping: 0.05 };
/** That a vowel is named with a degree of stress, in a language that marks it. */
const STRESSED = 0.5;
/** That a change writes one more segment than it has places. */
const LONGER = 0.12;
/** The user's own classes share this much of what classes get. */
const NAMED = 0.5;
/** At most this share of environments accounts for any one change. */
const MOTIVATED = 0.2;

const literalsOf = (sounds: readonly Neighbour[]) =>
  sounds.flatMap((sound) => (sound.kind === "segment" ? sound.segment : []));
const sum = (numbers: readonly number[]) => numbers.reduce((total, number) => total + number, 0);
const logFactorialOf = (n: number): number => (n < 2 ? 0 : Math.log2(n) + logFactorialOf(n - 1));

/** The weight of all sets, for each of all single tests. Their members are in no order. */
const SETS = exactly((Math.exp(2 ** -LAW.member) - 1) / 2 ** -LAW.member);

/** The weight of all environments, the empty one among them. */
function weightOfEnvironments(): number {
  const side = 1 + 2 ** -LAW.place / (1 - 2 ** -LAW.furtherPlace - NEIGHBOUR.skip);
  const conditioned = side ** 2 * (1 + 2 ** -LAW.syllable) ** 3 - 1;
  return (
    (1 + conditioned * (1 + MOTIVATED * (2 ** LAW.motive - 1))) * (1 + 2 ** -LAW.exception * conditioned)
  );
}

/**
 * The description length of laws: -log₂ of their probability under a small grammar. The probabilities of all laws
 * over a language's sounds sum to at most 1, so the best of many environments cannot win by luck alone.
 */
export class PriceList {
  /** The natural classes that a law can name, the likeliest first. */
  readonly classes: readonly SoundClass[];
  readonly stresses: readonly FeatureSpec[];
  protected readonly segments: readonly Segment[];
  private readonly named: ReadonlySet<string>;
  /** The bits of the classes that are written as lists. */
  private readonly lists: readonly { members: readonly Segment[]; bits: number }[];
  private readonly classBits: number;
  private readonly changes: SoundChanges;
  private readonly kinds: ReadonlyMap<string, number>;
  private readonly discounts: Discounts | undefined;
  private readonly known = new WeakMap<Rule, number>();
  private readonly knownSounds = new Map<string, number>();

  /** `stages` are the segments of the language at different times. With `lists`, a small class is written as one. */
  constructor(
    readonly grammar: Grammar,
    stages: readonly (readonly Segment[])[] = [plainSegments()],
    lists = false,
  ) {
    this.discounts = grammar.prior && new Discounts(grammar.prior);
    this.named = new Set(grammar.classes.map(({ members }) => spaced(members.toSorted())));
    this.segments = [...new Set(stages.flat())].filter((segment) => !isMark(segment)).sort();
    const plain = [...new Set(this.segments.map(withoutStress))];
    this.changes = new SoundChanges(plain);
    this.kinds = tally(plain.map(kindOfSegment));
    this.stresses = stressesIn(this.segments);
    this.classes = soundClassesOf(stages, grammar, lists);
    const total = sum(this.classes.map(({ weight }) => 2 ** -weight));
    this.classBits = exactly(Math.log2(Math.max(total, 1))) + (this.named.size > 0 ? bitsOf(1 - NAMED) : 0);
    this.lists = this.classes.flatMap(({ anyOf, members, weight }) =>
      anyOf.length > 1 ? { members, bits: weight + this.classBits } : [],
    );
  }

  /** The user's own laws are known already, so only harm is a reason to drop them. */
  ofLaw({ rule, author }: Law): number {
    return author === "user" ? 0 : this.ofRule(rule);
  }

  ofRule(rule: Rule): number {
    let bits = this.known.get(rule);
    if (bits === undefined) {
      const { target, or = [], except = [] } = rule;
      bits = sum([
        this.ofFrame(rule),
        ...target.slice(0, 1).map((place) => this.ofTarget(soundsOfTarget(place))),
        ...target.map(({ role }) => (role ? LAW.role : 0)),
        this.ofEnvironment(rule),
        ...[...or, ...except].map((environment) => LAW.exception + this.ofEnvironment(environment)),
        isMotivated(rule, this.segments) ? -LAW.motive : 0,
      ]);
      bits = exactly(this.discounts?.ofRule(rule, bits, this) ?? bits);
      this.known.set(rule, bits);
    }
    return bits;
  }

  /** All of a law but the sounds that begin its target, and its environments. */
  ofFrame({ target, change }: Rule): number {
    const places = Array.from({ length: Math.max(target.length, change.length) }, (_, place) => place);
    return sum([
      LAW.target[Math.min(target.length, 2)]! + Math.max(0, target.length - 2) * LAW.target[3]!,
      ...target
        .slice(1)
        .map((place) =>
          place.kind === "same" ? bitsOf(TARGET_SHARES.class) : this.ofTarget(soundsOfTarget(place)),
        ),
      ...places.map((place) => this.ofOutput(change[place] ?? { kind: "nothing" }, target[place])),
      bitsOf(1 - LONGER) + bitsOf(LONGER) * Math.max(0, change.length - Math.max(target.length, 1)),
      exactly(Math.log2(weightOfEnvironments())),
    ]);
  }

  /** What a place of an environment asks for, once it is known that there is one. */
  ofSounds(sounds: readonly Neighbour[]): number {
    return this.ofSet(sounds, false);
  }

  ofTarget(sounds: readonly Neighbour[]): number {
    // The stress of a target is chosen once, for all its members.
    const qualified = sounds
      .filter(isSound)
      .map(({ features: { stress, primary, ...features } = {}, ...sound }) => ({
        sound: (sound.kind === "class"
          ? {
              ...sound,
              features:
                Object.keys(features).length === 0 && (stress ?? primary) !== undefined
                  ? { syl: true }
                  : features,
            }
          : {
              kind: "segment",
              segment: withoutStress(sound.segment),
              ...(Object.keys(features).length > 0 && { features }),
            }) as Sound,
        stress: `${stress}${primary}${sound.kind === "segment" ? stressMarkOf(sound.segment) : ""}`,
      }));
    const stresses = new Set(qualified.map(({ stress }) => stress));
    const isVocalic = qualified.some(({ sound }) =>
      this.segments.some((segment) => isVowel(segment) && matchesSound(sound, segment)),
    );
    const stressBits = !isVocalic || this.stresses.length === 0 ? 0 : bitsOf(1 - STRESSED);
    const named = stresses.size > 1 ? sounds.length : stresses.has("undefinedundefined") ? 0 : 1;
    return (
      this.ofSet(
        qualified.map(({ sound }) => sound),
        true,
      ) +
      stressBits +
      named * this.ofStress()
    );
  }

  /** What naming a degree of stress adds. */
  ofStress(): number {
    return Math.log2(Math.max(2, this.stresses.length));
  }

  ofContext({ anyOf, repeat, role }: Context): number {
    const [first] = anyOf;
    const skipsConsonants =
      repeat === "star" &&
      anyOf.length === 1 &&
      first!.kind === "class" &&
      printMatrix(first!.features) === "[-syl]";
    if (skipsConsonants) return bitsOf(NEIGHBOUR.skip);
    return (
      LAW.place +
      this.ofSounds(anyOf) +
      (repeat ? bitsOf(NEIGHBOUR.skip) - LAW.place : 0) +
      (role ? LAW.role : 0)
    );
  }

  /** One thing that is asked of a syllable: open or closed, or what one of its parts is. */
  ofSyllableTest(relation: SyllableRelation, sounds?: readonly Neighbour[]): number {
    const asked = sounds ? 2 + this.ofSounds(sounds) : 1;
    return LAW.syllable + (relation === "in" ? 0 : LAW.otherSyllable) + asked;
  }

  ofOutput(output: Output, target: Target | undefined): number {
    const members = literalsOf(target ? soundsOfTarget(target) : []).map(withoutStress);
    switch (output.kind) {
      case "segment": {
        const to = withoutStress(output.segment);
        const named = members.map((from) => (from === to ? 1 : this.changes.bits(from, to)));
        // Of sounds that merge, the nearest is the one that the others follow.
        return (
          (target ? bitsOf(OUTPUT.segment) : 0) +
          (named.length > 0 ? sum(named) / named.length : this.ofSegment(to))
        );
      }
      case "nothing":
        return bitsOf(OUTPUT.nothing);
      case "features":
        return (
          bitsOf(OUTPUT.features) +
          Math.max(2, featureBits({ ...output.features, ...mapValues(output.variables) }))
        );
      case "mapping": {
        const pairs = members.map((from, i): [Segment, Segment] => [from, output.members[i]?.join("") ?? ""]);
        const shared = members.length === output.members.length && featureChangeFor(pairs);
        if (shared && isProcess(shared)) return this.ofOutput({ kind: "features", features: shared }, target);
        // Unrelated changes are several laws on one line.
        const each = output.members.map(
          (to, i) => LAW.member + sum(to.map((segment) => this.changes.bits(members[i] ?? segment, segment))),
        );
        return bitsOf(OUTPUT.mapping) + sum(each);
      }
      default:
        return bitsOf(OUTPUT.copy / 2);
    }
  }

  /** Whether these are the members of one of the user's classes. */
  protected isNamed(sounds: readonly Neighbour[]): boolean {
    return (
      sounds.every(({ kind }) => kind === "segment") && this.named.has(spaced(literalsOf(sounds).sort()))
    );
  }

  private ofEnvironment(environment: Environment): number {
    const sides = [environment.left, environment.right].map((side) => {
      const asked = side.filter(({ repeat }) => !repeat).length;
      return (
        sum(side.map((place) => this.ofContext(place))) +
        Math.max(0, asked - 1) * (LAW.furtherPlace - LAW.place)
      );
    });
    const syllables = syllableTestsOf(environment).flatMap(([relation, test]) =>
      Object.values(test).map((value) =>
        this.ofSyllableTest(
          relation,
          typeof value === "boolean"
            ? undefined
            : value.map((sound) => (isSound(sound) ? sound : { kind: "edge" })),
        ),
      ),
    );
    return sum([...sides, ...syllables]);
  }

  /** A set is written member by member, or as a class and the members that it lacks. */
  private ofSet(sounds: readonly Neighbour[], asTarget: boolean): number {
    const key = `${asTarget}${JSON.stringify(sounds)}`;
    let bits = this.knownSounds.get(key);
    if (bits !== undefined) return bits;
    const ofClasses = bitsOf(asTarget ? TARGET_SHARES.class : NEIGHBOUR.class);
    const listed = (rest: readonly Neighbour[], first?: number) => {
      const parts = [
        ...(first === undefined ? [] : [first]),
        ...rest.map((sound) => this.ofSound(sound, asTarget)),
      ];
      return sum(parts) + (parts.length - 1) * LAW.member - logFactorialOf(parts.length) + Math.log2(SETS);
    };
    const isPlain = (sound: Neighbour) => sound.kind === "segment" && !sound.features;
    const literals = literalsOf(sounds.filter(isPlain));
    const without = (members: readonly Segment[]) =>
      sounds.filter((sound) => !isPlain(sound) || !members.includes(literalsOf([sound])[0]!));
    const within =
      literals.length < 2
        ? []
        : this.lists.filter(({ members }) => members.every((member) => literals.includes(member)));
    bits = Math.min(
      listed(sounds),
      ...within.map((list) => listed(without(list.members), ofClasses + list.bits)),
    );
    if (this.isNamed(sounds)) bits = Math.min(bits, listed([], ofClasses + bitsOf(NAMED / this.named.size)));
    this.knownSounds.set(key, bits);
    return bits;
  }

  private ofSound(sound: Neighbour, asTarget: boolean): number {
    if (sound.kind === "edge") return bitsOf(NEIGHBOUR.edge);
    if (!isSound(sound)) return bitsOf(NEIGHBOUR.mark);
    const shares = asTarget ? TARGET_SHARES : NEIGHBOUR;
    if (sound.kind === "segment") {
      const stress =
        asTarget || this.stresses.length === 0 || !isVowel(sound.segment) ? 0 : bitsOf(1 - STRESSED);
      const narrowed =
        sound.features || stressMarkOf(sound.segment)
          ? Math.max(this.ofStress(), featureBits(sound.features) - 1)
          : 0;
      return bitsOf(shares.segment) + this.ofSegment(sound.segment) + stress + narrowed;
    }
    const { features } = sound;
    if (featureBits(features) === 0)
      return bitsOf(
        asTarget ? TARGET_SHARES.major : features.syl === undefined ? NEIGHBOUR.any : NEIGHBOUR.vowel,
      );
    const members = this.segments.filter((segment) => hasFeatures(segment, features));
    const bits = bitsOf(shares.class) + this.classBits + classWeight(features, members);
    return this.discounts?.ofClass(features, bits) ?? bits;
  }

  /** Vowel, consonant or tone, and then which. */
  private ofSegment(segment: Segment): number {
    return Math.log2(
      Math.max(1, this.kinds.size) * (this.kinds.get(kindOfSegment(segment)) ?? this.segments.length),
    );
  }
}

const mapValues = (variables: Variables = {}): FeatureSpec =>
  Object.fromEntries(Object.keys(variables).map((name) => [name, true]));
