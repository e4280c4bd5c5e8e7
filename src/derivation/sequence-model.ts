import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { mersenne } from "pure-rand/generator/mersenne";
import { isVowel } from "../phonology/features.ts";
import type { Coded, Inventory } from "../phonology/inventory.ts";
import { PRIMARY_STRESS, stressMarkOf } from "../phonology/stress.ts";
import { isTone } from "../phonology/tones.ts";
import { isMark, type Segment } from "../phonology/word.ts";

/** A model's state after the beginning of a word. */
export interface History {
  /** What it costs for this segment to come next. */
  bits(code: number): number;
  /** What it costs for the word to end here. */
  readonly endBits: number;
  after(code: number): History;
}

export interface SequenceOptions {
  /** Sounds that the language has, besides those of its words. */
  readonly sounds?: Iterable<number>;
  /** How many segments before it a segment depends on. Default 2. */
  readonly memory?: 1 | 2;
}

/** The edge of the word, consonants, vowels, vowels with the main stress, tones, and boundaries or dots. */
const KINDS = ["#", "C", "V", "ˈ", "T", "+"] as const;
type Kind = (typeof KINDS)[number];

function kindOf(segment: Segment): Kind {
  if (isVowel(segment)) return stressMarkOf(segment) === PRIMARY_STRESS ? "ˈ" : "V";
  return isMark(segment) ? "+" : isTone(segment) ? "T" : "C";
}

/** What is remembered of a word's shape so far. */
interface Shape {
  /** The kinds of the segments that are remembered, with `V` for any vowel. */
  readonly last: string;
  /** Counted up to two. */
  readonly vowels: number;
  readonly stressed: boolean;
}

/** The odds of each kind in a language of which nothing is known: CV is the usual syllable, and a word has one stress. */
function generalOdds({ last, vowels, stressed }: Shape, hasStress: boolean): Record<Kind, number> {
  const closes = vowels > 0 && /[VT]C?$/.test(last);
  const vowel = last.endsWith("C") ? 12 : last.endsWith("V") ? 1 : 3;
  return {
    "#": (vowels === 0 ? 0.01 : closes ? 2 * vowels : 0.5) * (hasStress && !stressed ? 0.05 : 1),
    C: last === "CC" ? 0.25 : last.endsWith("C") ? 1 : 9,
    V: vowel,
    ˈ: stressed ? vowel / 100 : vowel,
    T: closes && !last.includes("T") ? 20 : 0.01,
    "+": /[#+]$/.test(last) ? 0.01 : 0.5,
  };
}

const DISCOUNT = 0.75;
const STRENGTH = 2;

/** What followed one context, smoothed toward a shorter one as in interpolated Kneser-Ney. */
class Counts<Item> {
  private readonly counts = new Map<Item, number>();
  private readonly longer = new Map<number, Counts<Item>>();
  private total = 0;

  constructor(private readonly shorter?: Counts<Item>) {}

  given(earlier: number): Counts<Item> {
    if (!this.longer.has(earlier)) this.longer.set(earlier, new Counts(this));
    return this.longer.get(earlier)!;
  }

  add(item: Item): void {
    const count = this.counts.get(item) ?? 0;
    if (count === 0) this.shorter?.add(item);
    this.counts.set(item, count + 1);
    this.total++;
  }

  probability(item: Item, prior: number): number {
    const own = Math.max(0, (this.counts.get(item) ?? 0) - DISCOUNT);
    const backedOff = this.shorter?.probability(item, prior) ?? prior;
    return (own + (STRENGTH + DISCOUNT * this.counts.size) * backedOff) / (this.total + STRENGTH);
  }
}

/** In multiples of 2⁻¹², whose sums are exact in any order, so that equally likely words tie. */
const bitsOf = (probability: number) => Math.round(-Math.log2(probability) * 4096) / 4096;

const EDGE = -1;

/** What the states of one model share. */
class Tables {
  readonly states = new Map<string, State>();
  readonly kindsAfter = new Map<string, Counts<Kind>>();
  readonly soundsOfKind = new Map(KINDS.map((kind) => [kind, new Counts<number>()]));
  readonly sizes = new Map<Kind, number>([["#", 1]]);
  private readonly kinds: Kind[] = [];
  private readonly successors = new Map<string, State[]>();

  constructor(
    readonly inventory: Inventory,
    sounds: readonly number[],
  ) {
    for (const code of sounds) this.sizes.set(this.kind(code), (this.sizes.get(this.kind(code)) ?? 0) + 1);
  }

  kind(code: number): Kind {
    this.kinds[code] ??= kindOf(this.inventory.segments[code]!);
    return this.kinds[code];
  }

  /** By the next code. States that differ only in what they are about to forget share one list. */
  successorsOf(recent: readonly number[], { vowels, stressed }: Shape): State[] {
    const key = `${vowels} ${stressed} ${recent.slice(0, -1)}`;
    if (!this.successors.has(key)) this.successors.set(key, []);
    return this.successors.get(key)!;
  }

  /** `recent` has the last segment first. */
  state(recent: readonly number[], shape: Shape): State {
    const shapeKey = `${shape.last} ${shape.vowels} ${shape.stressed}`;
    const key = `${shapeKey} ${recent}`;
    if (!this.kindsAfter.has(shapeKey)) this.kindsAfter.set(shapeKey, new Counts());
    if (!this.states.has(key))
      this.states.set(key, new State(this, recent, shape, this.kindsAfter.get(shapeKey)!));
    return this.states.get(key)!;
  }
}

/** The kind of what comes next follows from the shape so far, and its sound from the segments before it. */
class State implements History {
  private readonly kinds: Counts<Kind>;
  private readonly sounds: { [kind in Kind]?: Counts<number> } = {};
  private readonly kindProbabilities: { [kind in Kind]?: number } = {};
  private readonly successors: State[];
  private prices: Float32Array | undefined;

  constructor(
    private readonly tables: Tables,
    private readonly recent: readonly number[],
    private readonly shape: Shape,
    kindsAfterShape: Counts<Kind>,
  ) {
    this.kinds = recent.reduce((counts, code) => counts.given(code), kindsAfterShape);
    this.successors = tables.successorsOf(recent, shape);
  }

  bits(code: number): number {
    this.prices ??= new Float32Array(this.tables.inventory.segments.length);
    // A segment that is newer than the array is priced each time.
    const bits = this.prices[code] || bitsOf(this.probability(code));
    this.prices[code] = bits;
    return bits;
  }

  get endBits(): number {
    return bitsOf(this.probabilityOfKind("#"));
  }

  after(code: number): State {
    this.successors[code] ??= this.successor(code);
    return this.successors[code];
  }

  probability(code: number): number {
    const kind = this.tables.kind(code);
    const evenShare = 1 / (this.tables.sizes.get(kind) ?? 1);
    return this.probabilityOfKind(kind) * this.soundsOf(kind).probability(code, evenShare);
  }

  count(code: number): void {
    const kind = code === EDGE ? "#" : this.tables.kind(code);
    this.kinds.add(kind);
    if (code !== EDGE) this.soundsOf(kind).add(code);
  }

  private successor(code: number): State {
    const { last, vowels, stressed } = this.shape;
    const kind = this.tables.kind(code);
    const plain = kind === "ˈ" ? "V" : kind;
    return this.tables.state([code, ...this.recent.slice(0, -1)], {
      last: (last + plain).slice(-this.recent.length),
      vowels: Math.min(2, vowels + Number(plain === "V")),
      stressed: stressed || kind === "ˈ",
    });
  }

  private probabilityOfKind(kind: Kind): number {
    if (this.kindProbabilities[kind] === undefined) {
      const { sizes } = this.tables;
      const odds = generalOdds(this.shape, sizes.has("ˈ"));
      const total = KINDS.reduce((sum, other) => sum + (sizes.has(other) ? odds[other] : 0), 0);
      this.kindProbabilities[kind] = this.kinds.probability(kind, odds[kind] / total);
    }
    return this.kindProbabilities[kind];
  }

  private soundsOf(kind: Kind): Counts<number> {
    this.sounds[kind] ??= this.recent.reduce(
      (counts, code) => counts.given(code),
      this.tables.soundsOfKind.get(kind)!.given(Number(this.shape.stressed)),
    );
    return this.sounds[kind];
  }
}

const INVENTED_WORDS = 1000;

/**
 * How likely a word is in a language: a smoothed n-gram of its segments, over a general prior on the shape of
 * syllables. With no words it is that prior alone. The probabilities of all words of its sounds sum to 1. A sound
 * that it was not given is priced like one of the same kind that no word has.
 */
export class SequenceModel {
  /** In the order of their spelling. */
  readonly sounds: readonly number[];
  private readonly first: State;
  private invented: Coded[] | undefined;

  constructor(
    readonly inventory: Inventory,
    private readonly words: readonly Coded[],
    { sounds = [], memory = 2 }: SequenceOptions = {},
  ) {
    const codes = new Set(sounds);
    for (const word of words) for (let at = 0; at < word.length; at++) codes.add(word.charCodeAt(at));
    this.sounds = [...codes].sort((a, b) => (inventory.segments[a]! < inventory.segments[b]! ? -1 : 1));
    const recent = new Array<number>(memory).fill(EDGE);
    this.first = new Tables(inventory, this.sounds).state(recent, { last: "#", vowels: 0, stressed: false });
    for (const word of words) {
      let state = this.first;
      for (let at = 0; at < word.length; at++) {
        state.count(word.charCodeAt(at));
        state = state.after(word.charCodeAt(at));
      }
      state.count(EDGE);
    }
  }

  get start(): History {
    return this.first;
  }

  bits(word: Coded): number {
    let [history, bits] = [this.start, 0];
    for (let at = 0; at < word.length; at++) {
      bits += history.bits(word.charCodeAt(at));
      history = history.after(word.charCodeAt(at));
    }
    return bits + history.endBits;
  }

  /** Its own words, and some drawn from it, which have the sequences that its words lack by chance. */
  examples(): Coded[] {
    if (!this.invented) {
      const generator = mersenne(0);
      this.invented = Array.from({ length: INVENTED_WORDS }, () =>
        this.draw(() => uniformFloat64(generator)),
      );
    }
    return [...this.words, ...this.invented];
  }

  private draw(random: () => number): Coded {
    let word = "";
    for (let state = this.first; ; ) {
      let rest = random();
      const next = this.sounds.find((code) => {
        rest -= state.probability(code);
        return rest < 0;
      });
      if (next === undefined) return word;
      word += String.fromCharCode(next);
      state = state.after(next);
    }
  }
}
