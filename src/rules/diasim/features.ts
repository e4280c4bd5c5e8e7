import { FEATURES, type Feature, type FeatureSpec, featuresOf, isKnown } from "../../phonology/features.ts";
import type { Segment } from "../../phonology/word.ts";

interface Translation {
  /** The feature of ours that is nearest to it. */
  readonly nearest: Feature;
  /** Its value for a sound with these features of ours, where that is not simply the value of the nearest. */
  readonly value?: (sound: FeatureSpec) => boolean | undefined;
}

const isPostalveolar = (s: FeatureSpec) => s.coronal && !s.anterior && !s.retroflex;
const isContinuant = (s: FeatureSpec) => !!(s.nasal || (s.cont && !s.tap));
/** DiaSim gives kʷ and lˠ the tongue body of u. */
const isRaised = (s: FeatureSpec) => s.cons && (s.round || s.velarized);

/**
 * DiaSim's default features. They divide the sounds otherwise than ours do: its nasals are continuants,
 * its a is front and tense, its rounded vowels are labial.
 */
const TRANSLATIONS: Readonly<Record<string, Translation>> = {
  syl: { nearest: "syl" },
  son: { nearest: "son" },
  lat: { nearest: "lateral" },
  voi: { nearest: "voice" },
  cg: { nearest: "glottalized" },
  round: { nearest: "round" },
  rtr: { nearest: "pharyngealized" },
  long: { nearest: "long" },
  stres: { nearest: "stress" },
  prim: { nearest: "primary" },
  cons: { nearest: "cons", value: (s) => s.cons && !(s.rhotic && !s.tap && !s.trill) },
  cor: { nearest: "coronal", value: (s) => s.coronal && !(s.high && !s.palatalized) },
  cont: { nearest: "cont", value: isContinuant },
  delrel: { nearest: "delrel", value: (s) => (isContinuant(s) ? undefined : s.delrel) },
  nas: { nearest: "nasal", value: (s) => !!(s.nasal || s.prenasal) },
  strid: {
    nearest: "strident",
    value: (s) => !!(s.strident || (!s.son && s.cont && (s.labiodental || (s.dorsal && !s.high)))),
  },
  sg: { nearest: "aspirated", value: (s) => !!(s.aspirated || (s.glottal && s.cont)) },
  ant: { nearest: "anterior", value: (s) => !!(s.anterior || (s.labial && !s.dorsal)) },
  distr: { nearest: "dental", value: (s) => (s.coronal ? !!(s.dental || isPostalveolar(s)) : undefined) },
  lab: { nearest: "labial", value: (s) => !!(s.labial || s.round) },
  hi: { nearest: "high", value: (s) => !!(s.high || isRaised(s)) },
  lo: { nearest: "low", value: (s) => !!(s.low || s.pharyngeal) },
  back: {
    nearest: "back",
    value: (s) => !!((s.back && !s.central) || (s.low && s.reduced) || s.pharyngeal || isRaised(s)),
  },
  front: {
    nearest: "front",
    value: (s) => !!(s.front || (s.low && s.central && !s.reduced) || isPostalveolar(s)),
  },
  tense: { nearest: "tense", value: (s) => (s.low && !s.cons ? !s.reduced && s.back : s.tense) },
};

export const DIASIM_FEATURES = Object.keys(TRANSLATIONS);

/** A matrix in DiaSim's features. */
export type Matrix = Readonly<Record<string, boolean>>;

function meets(sound: FeatureSpec, matrix: Matrix): boolean {
  return Object.entries(matrix).every(([name, wanted]) => {
    const { nearest, value } = TRANSLATIONS[name]!;
    return (value ? value(sound) : sound[nearest]) === wanted;
  });
}

/** Whether a feature has the same value on every sound in both systems. */
const isShared = (name: string) => !TRANSLATIONS[name]!.value;

const nearestOf = (matrix: Matrix): FeatureSpec =>
  Object.fromEntries(Object.entries(matrix).map(([name, value]) => [TRANSLATIONS[name]!.nearest, value]));

const VOWELS = "i y ɨ ɯ u ɪ ʊ e ø o ə ɛ œ ʌ ɔ ɐ æ a ɑ ɒ".split(" ");

/** A class that held for every sound of the chart would be unreadable, so rare ones count only where they occur. */
const EVERYDAY = [
  ..."t p k d b ɡ c ɟ q ʔ n m ŋ ɲ s z f v ʃ ʒ x ɣ θ ð ɸ β ç ʝ χ ʁ h t͡s d͡z t͡ʃ d͡ʒ l ʎ r ɾ j w ɥ".split(" "),
  ..."pʰ tʰ kʰ bʰ dʰ ɡʰ kʷ ɡʷ kʲ t̪ d̪ n̪ ʈ ɖ ɳ ʂ".split(" "),
  ...VOWELS.flatMap((vowel) => [
    vowel,
    `${vowel}ː`,
    `${vowel}\u0303`,
    `ˈ${vowel}`,
    `ˌ${vowel}`,
    `ˈ${vowel}ː`,
  ]),
];

/** Describes in our features the sounds that a DiaSim matrix picks out. Sets of sounds are bits. */
export class MatrixTranslator {
  private readonly sounds: readonly FeatureSpec[];
  private readonly all: bigint;
  private readonly having: ReadonlyMap<Feature, readonly bigint[]>;
  private readonly known = new Map<string, FeatureSpec[]>();

  /** The classes are right for the everyday sounds, and for these. */
  constructor(segments: readonly Segment[]) {
    this.sounds = [...new Set([...EVERYDAY, ...segments])].filter(isKnown).map(featuresOf);
    this.all = this.where(() => true);
    const having = (name: Feature) =>
      [false, true].map((value) => this.where((sound) => sound[name] === value));
    this.having = new Map(FEATURES.map((name) => [name, having(name)]));
  }

  /** Classes that together have the members of the matrix. */
  classes(matrix: Matrix): FeatureSpec[] {
    const key = JSON.stringify(matrix);
    if (!this.known.has(key)) this.known.set(key, this.cover(matrix));
    return this.known.get(key)!;
  }

  private where(test: (sound: FeatureSpec) => boolean): bigint {
    return BigInt(
      `0b${this.sounds
        .map((sound) => Number(test(sound)))
        .reverse()
        .join("")}`,
    );
  }

  private members(spec: FeatureSpec): bigint {
    return (Object.keys(spec) as Feature[]).reduce(
      (bits, name) => bits & this.having.get(name)![Number(spec[name])]!,
      this.all,
    );
  }

  private cover(matrix: Matrix): FeatureSpec[] {
    const wanted = this.where((sound) => meets(sound, matrix));
    const literal = nearestOf(matrix);
    if (this.members(literal) === wanted) return [literal];
    // A rare class, such as [+cg, -cont], may have members that are not known here.
    if (wanted === 0n) return [literal];
    let classes: FeatureSpec[] = [];
    const covered = (specs: FeatureSpec[]) => specs.reduce((bits, spec) => bits | this.members(spec), 0n);
    for (let left = wanted; left !== 0n; left = wanted & ~covered(classes)) {
      const first = (left & -left).toString(2).length - 1;
      classes.push(this.widened(this.sounds[first]!, wanted, left, matrix));
    }
    for (const spec of classes.toSorted((a, b) => Object.keys(b).length - Object.keys(a).length)) {
      const others = classes.filter((other) => other !== spec);
      if (covered(others) === wanted) classes = others;
    }
    return classes;
  }

  /** Takes one sound's features, each time the one that shuts out most other sounds, until all are shut out. */
  private widened(sound: FeatureSpec, wanted: bigint, left: bigint, matrix: Matrix): FeatureSpec {
    const literal = nearestOf(matrix);
    const shared = Object.keys(matrix).flatMap((name) => (isShared(name) ? TRANSLATIONS[name]!.nearest : []));
    const size = (bits: bigint) => bits.toString(2).replaceAll("0", "").length;
    const only = (names: Feature[]) => Object.fromEntries(names.map((name) => [name, sound[name]]));
    const strays = (names: Feature[]) => this.members(only(names)) & ~wanted;
    const own = Object.keys(sound) as Feature[];
    let chosen = own.filter((name) => literal[name] === sound[name]);
    while (strays(chosen) !== 0n) {
      const scores = own.map((name) => {
        const gain = size(strays(chosen)) - size(strays([...chosen, name]));
        return gain * size(this.members(only([...chosen, name])) & left) ** 2;
      });
      if (Math.max(...scores) === 0) break;
      chosen.push(own[scores.indexOf(Math.max(...scores))]!);
    }
    for (const name of chosen.toReversed()) {
      const fewer = chosen.filter((other) => other !== name);
      if (!shared.includes(name) && strays(fewer) === 0n) chosen = fewer;
    }
    return only(chosen);
  }
}

/** A change of DiaSim's features as a change of ours. */
export function changeFor(matrix: Matrix, stressed: boolean): FeatureSpec {
  const change: { [Name in Feature]?: boolean } = nearestOf(matrix);
  // Our central vowels are back, and our rounded sounds are not labial.
  if (matrix.back) change.central = false;
  if (matrix.round !== undefined) delete change.labial;
  // DiaSim's new stress is secondary unless it is said to be primary.
  if (matrix.stres && !stressed) change.primary ??= false;
  return change;
}

/** Whether every feature of a change means in DiaSim what it means here. */
export const isExact = (matrix: Matrix): boolean =>
  Object.keys(matrix).every((name) => name === "nas" || name === "sg" || isShared(name));
