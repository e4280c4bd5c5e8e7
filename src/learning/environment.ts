import type { Span } from "../derivation/trail.ts";
import { isSound } from "../rules/rule.ts";
import type { Catalogue, Test } from "./catalogue.ts";
import type { Slot } from "./slots.ts";
import { bitsToReach, type Conditions, canShare, SLOTS, STRESS, slotAt, TARGET, valueAt } from "./slots.ts";
import { type Choice, FURTHER_MEMBER, Tally } from "./tally.ts";

/** A place where a change could apply, with what it would gain there: less than 0 where it must not. */
export interface Site extends Span {
  readonly gain: number;
}

export interface LearnedEnvironment {
  readonly conditions: Conditions;
  /** What the sites that it lets through gain and lose. */
  readonly gain: number;
  readonly loss: number;
  /** The net gain, less the price of the conditions. */
  readonly worth: number;
}

export interface Question {
  /** What one bit of the law costs, in the unit of the gains. */
  readonly bit: number;
  /** Conditions that may be replaced by better ones, but whose slots stay in the law. */
  readonly given?: Conditions;
  /** Conditions to start from as well, such as those of a law that is being revised. */
  readonly hints?: readonly Conditions[];
  /** The slots that may be filled. By default, all that the grammar allows. */
  readonly slots?: readonly number[];
  /** Whether a sound anywhere to one side may be asked for, as in `[+back] []* _`. */
  readonly distant?: boolean;
  /** Values of the target whose sites were not weighed, and which it must therefore leave out. */
  readonly unweighed?: readonly number[];
  /** The bits that each further member of a listed target costs beside its name, where it needs its own output. */
  readonly surcharge?: number;
  /** Further bits for each listed sound after the first, in any slot, and for each `[]` that leads up to a slot. */
  readonly listing?: number;
  readonly filler?: number;
  /** How many partial environments are followed up. */
  readonly beam?: number;
  /** The most members of a set. */
  readonly mostListed?: number;
  /** No environment is wanted that is worth less than this. */
  readonly floor?: number;
  /** Whether syllables may be asked about. */
  readonly syllables?: boolean;
  /** Keeps the target to vowels or to consonants. */
  readonly targetKind?: Test["only"];
  /** How many environments are wanted, and how many conditions each may add. */
  readonly count: number;
  readonly depth?: number;
}

interface PartialEnvironment extends LearnedEnvironment {
  readonly bits: number;
  readonly key: string;
}

const DEPTH = 4;
const BEAM = 3;
/** A loss counts for this much while further conditions may still shut it out. */
const HOPE = 0.3;

const namesStress = ({ anyOf: [sound] }: Test) =>
  sound !== undefined && isSound(sound) && (sound.features?.stress ?? sound.features?.primary) !== undefined;

const tallies = new WeakMap<Catalogue, Tally>();

/** Separates the sites that must change from those that must not, by a beam search over conditions. */
class Separation {
  private readonly sites: readonly Site[];
  private readonly weights: Float64Array;
  private readonly columns: (Int32Array | undefined)[] = [];
  private readonly slots: readonly number[];
  private readonly tally: Tally;
  private readonly given: Conditions;
  private readonly found = new Map<string, PartialEnvironment>();
  private best: number;
  private readonly rows = new Map<string, Int32Array>();

  constructor(
    sites: readonly Site[],
    private readonly catalogue: Catalogue,
    private readonly question: Question,
  ) {
    this.sites = sites.filter((site) => site.gain !== 0);
    this.weights = new Float64Array(this.sites.length);
    for (let row = 0; row < this.sites.length; row++) this.weights[row] = this.sites[row]!.gain;
    this.given = question.given ?? [];
    this.best = question.floor ?? -Infinity;
    this.tally = tallies.get(catalogue) ?? new Tally(catalogue);
    tallies.set(catalogue, this.tally);
    const boundary = String.fromCharCode(catalogue.boundary);
    const inserts = this.sites.every(({ start, end }) => start === end);
    const { star } = catalogue.prices.grammar;
    const isAvailable = (slot: Slot) => {
      // Where a tone stands in its syllable is a matter of spelling, so a law on tones does not count segments.
      if (question.targetKind === "tones" && slot.nth > 1) return false;
      if (slot.syllabic) return question.syllables && (slot.reach === "position" || catalogue.hasTones);
      if (slot.reach === "stress") return question.targetKind === "vowels" && catalogue.stressTests.size > 0;
      if (slot.side === "target") return !inserts;
      if (slot.reach === "boundary") return this.sites.some(({ word }) => word.includes(boundary));
      return slot.reach === "segment" || (star && (slot.reach === "vowel" || question.distant));
    };
    this.slots = question.slots ?? SLOTS.flatMap((slot, at) => (isAvailable(slot) ? at : []));
  }

  search(): LearnedEnvironment[] {
    const { bit, count, depth = DEPTH } = this.question;
    const hints = (this.question.hints ?? []).map((hint) =>
      this.measure(SLOTS.map((_, i) => hint[i] ?? this.given[i])),
    );
    let beam = [this.measure(this.given), ...hints.map((hint) => this.polish(hint))];
    for (let round = 0; round < depth && beam.length > 0; round++) {
      const next = new Map<string, PartialEnvironment>();
      for (const parent of beam) for (const child of this.narrow(parent)) next.set(child.key, child);
      const hope = ({ gain, loss, bits }: PartialEnvironment) => gain - HOPE * loss - bit * bits;
      beam = [...next.values()]
        .filter(({ gain, loss, bits }) => loss > 0 && gain - bit * (bits + 3) > Math.max(this.best, 0))
        .sort((a, b) => hope(b) - hope(a))
        .slice(0, this.question.beam ?? BEAM);
    }
    const ranked = () => [...this.found.values()].sort((a, b) => b.worth - a.worth);
    for (const finalist of ranked().slice(0, 1)) this.polish(finalist);
    const seen = new Set<string>();
    return ranked()
      .filter(({ gain, loss }) => gain > 0 && !seen.has(`${gain} ${loss}`) && seen.add(`${gain} ${loss}`))
      .slice(0, count);
  }

  /** Tries one more condition in each free slot. */
  private narrow({ conditions, gain, loss, bits }: PartialEnvironment): PartialEnvironment[] {
    const rows = this.rowsOf(conditions);
    const { bit } = this.question;
    const children: PartialEnvironment[] = [];
    for (const slot of this.slots) {
      const free = !conditions[slot] || conditions[slot] === this.given[slot];
      if (!free || conditions.some((tests, other) => tests && !canShare(SLOTS[slot]!, SLOTS[other]!)))
        continue;
      // A further condition can do no more than take away every loss.
      const least = conditions[slot]
        ? -bits
        : bitsToReach(slot, conditions, this.catalogue) + (SLOTS[slot]!.nth > 0 ? 2.5 : 1);
      const floor = this.question.count > 1 ? Math.min(this.best, 0) : this.best;
      if (loss <= bit * least || gain - bit * (bits + least) <= floor) continue;
      const bar = (caution: number) =>
        this.question.count > 1 ? -Infinity : gain - caution * loss + bit * least;
      const [sure, hopeful] = this.choices(conditions, slot, rows, [1, HOPE], bar);
      for (const choice of sure?.loss === hopeful?.loss && sure?.gain === hopeful?.gain
        ? [sure]
        : [sure, hopeful])
        if (choice && choice.gain - bit * (bits + least) > floor)
          children.push(this.note(withCondition(conditions, slot, choice.tests), choice));
    }
    return children;
  }

  /** Chooses each condition again, given the others, until none improves. */
  private polish(start: PartialEnvironment): PartialEnvironment {
    let current = start;
    for (let improved = true; improved; ) {
      improved = false;
      for (const slot of this.slots) {
        if (!current.conditions[slot]) continue;
        const others = withCondition(current.conditions, slot, undefined);
        const rivals = this.choices(others, slot, this.rowsOf(others), [1]).map((choice) =>
          this.note(withCondition(others, slot, choice.tests), choice),
        );
        if (!this.given[slot]) rivals.push(this.measure(others));
        for (const rival of rivals)
          if (rival.worth > current.worth + 1e-9) [current, improved] = [rival, true];
      }
    }
    return current;
  }

  private choices(
    conditions: Conditions,
    slot: number,
    rows: Int32Array,
    cautions: number[],
    bar?: (caution: number) => number,
  ): Choice[] {
    const { side, reach, nth } = SLOTS[slot]!;
    const asTarget = slot === TARGET;
    const isBeside = side === "left" || side === "right";
    // `_ C C* V` says what the two slots say only if the nearer one holds no vowel.
    const beforeVowel = isBeside && [1, 2].some((n) => conditions[slotAt(side, "vowel", n)]);
    const nearest = isBeside ? conditions[slotAt(side, "segment", 1)] : undefined;
    // Stretches are many, so they are asked about only once the target has thinned the sites.
    if (reach === "anywhere" && !conditions[TARGET]) return [];
    if (reach === "vowel" && nearest?.some((test) => test.only !== "consonants")) return [];
    const { vowel, consonant, prices, stressTests } = this.catalogue;
    const fits = (test: Test) => {
      if (slot === STRESS) return stressTests.has(test);
      // The target's stress has its own slot.
      if (asTarget) return !this.slots.includes(STRESS) || !namesStress(test);
      if (reach === "vowel") return test.only === "vowels" || test.only === "edge";
      return !(reach === "segment" && nth === 1 && beforeVowel) || test.only === "consonants";
    };
    const kind = asTarget && this.question.targetKind;
    const featureless = prices.grammar.features === "none";
    const admits = (test: Test) =>
      (!kind || test.only === kind) && !(featureless && (test === vowel || test === consonant)) && fits(test);
    this.tally.count(rows, this.column(slot), this.weights, (asTarget && this.question.unweighed) || []);
    const terms = {
      bit: this.question.bit,
      admits,
      asTarget,
      surcharge: (asTarget && this.question.surcharge) || 0,
      listing: this.question.listing ?? 0,
      mostListed: this.question.mostListed ?? Infinity,
    };
    return cautions.flatMap(
      (caution) =>
        ((!bar || this.tally.bound(caution) > bar(caution)) && this.tally.best(terms, caution)) || [],
    );
  }

  private measure(conditions: Conditions): PartialEnvironment {
    let [gain, loss] = [0, 0];
    for (const row of this.rowsOf(conditions)) {
      const weight = this.weights[row]!;
      if (weight > 0) gain += weight;
      else loss -= weight;
    }
    return this.note(conditions, { gain, loss });
  }

  private note(conditions: Conditions, { gain, loss }: { gain: number; loss: number }): PartialEnvironment {
    let bits = 0;
    let key = "";
    for (let slot = 0; slot < conditions.length; slot++) {
      const tests = conditions[slot];
      if (!tests) continue;
      const member = FURTHER_MEMBER + ((slot === TARGET && this.question.surcharge) || 0);
      const { listing = 0, filler } = this.question;
      const listed = tests.length - (tests.length > 1 && tests.at(-1)!.only === "edge" ? 2 : 1);
      bits +=
        bitsToReach(slot, conditions, this.catalogue, filler) +
        (tests.length - 1) * member +
        listed * listing;
      for (const test of tests) key += String.fromCharCode(slot, test.index);
      for (const test of tests)
        bits +=
          slot === STRESS ? this.catalogue.prices.ofStress() : slot === TARGET ? test.targetBits : test.bits;
    }
    const rounded = (sum: number) => Math.round(sum * 1e6) / 1e6;
    const worth = rounded(gain - loss) - this.question.bit * bits;
    const candidate = { conditions, gain: rounded(gain), loss: rounded(loss), bits, worth, key };
    this.found.set(key, candidate);
    this.best = Math.max(this.best, worth);
    return candidate;
  }

  private column(slot: number): Int32Array {
    if (!this.columns[slot]) {
      const { sites, catalogue } = this;
      const column = new Int32Array(sites.length);
      for (let row = 0; row < sites.length; row++)
        column[row] = valueAt(sites[row]!, SLOTS[slot]!, catalogue);
      this.columns[slot] = column;
    }
    return this.columns[slot];
  }

  /** The sites that meet some conditions. Those that meet all but the last are most often known already. */
  private rowsOf(conditions: Conditions): Int32Array {
    let key = "";
    let rows = this.rows.get(key);
    if (!rows) {
      rows = new Int32Array(this.sites.length);
      for (let row = 0; row < rows.length; row++) rows[row] = row;
      this.rows.set(key, rows);
    }
    for (let slot = 0; slot < conditions.length; slot++) {
      const tests = conditions[slot];
      if (!tests) continue;
      for (const test of tests) key += String.fromCharCode(slot, test.index);
      const narrowed: Int32Array = this.rows.get(key) ?? this.passing(rows, slot, tests);
      this.rows.set(key, narrowed);
      rows = narrowed;
    }
    return rows;
  }

  private passing(rows: Int32Array, slot: number, tests: readonly Test[]): Int32Array {
    const column = this.column(slot);
    const verdicts = new Int8Array(this.catalogue.values);
    const kept = new Int32Array(rows.length);
    let size = 0;
    for (let i = 0; i < rows.length; i++) {
      const value = column[rows[i]!]!;
      if (verdicts[value] === 0)
        verdicts[value] = tests.some((test) => this.catalogue.passes(test, value)) ? 1 : -1;
      if (verdicts[value] === 1) kept[size++] = rows[i]!;
    }
    return kept.subarray(0, size);
  }
}

export function withCondition(conditions: Conditions, slot: number, tests: Conditions[number]): Conditions {
  return SLOTS.map((_, i) => (i === slot ? tests : conditions[i]));
}

/** The targets and environments that are worth most, best first. No two let the same sites through. */
export const learnEnvironments = (sites: readonly Site[], catalogue: Catalogue, question: Question) =>
  new Separation(sites, catalogue, question).search();
