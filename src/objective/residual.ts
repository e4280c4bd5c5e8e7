import type { Derivation } from "../derivation/derivation.ts";
import type { Coded } from "../phonology/inventory.ts";
import { exactly } from "../prior/exact-bits.ts";
import type { Rule } from "../rules/rule.ts";
import { DRAFTING, MORPHOLOGY, RESIDUAL } from "../tuning.ts";
import { type Channel, type Match, type Outcome, SUFFIX } from "./channel.ts";

/** How the faults of a list are priced. */
export interface ResidualCode {
  readonly channel: Channel;
  /** False for a word that bears on no law, such as a loan or a repeat. */
  readonly counted: readonly boolean[];
  /** Each fault costs 1, as in the paper's reward. */
  readonly bare: boolean;
}

/** What another output would do for a word. */
export interface Effect {
  /** Roughly the bits that it saves, if it brings the word nearer its reflex. */
  readonly gain: number;
  /** How many faults it adds. A sound that is wrong either way counts for a share of one. */
  readonly harm: number;
}

export const NO_EFFECT: Effect = { gain: 0, harm: 0 };
const ONE_FAULT: Effect = { gain: 0, harm: 1 };

const LOGS = [0];
function log2(n: number): number {
  while (LOGS.length <= n) LOGS.push(Math.log2(LOGS.length));
  return LOGS[n]!;
}

/** By the number of an outcome. Both are all zeros between calls. */
let [tallies, changedBySource] = [new Int32Array(1024), new Int32Array(1024)];

/**
 * What a cascade leaves unexplained of some words, and the bits that it takes to write their reflexes down.
 *
 * Each kind of change is written in the shorter of two ways: as so many accidents, at the rate of the whole list, or as
 * a sporadic change with a rate of its own. So an environment pays only if it predicts a change better than its rate
 * does. No sound has a rate above a half, so a regular change cannot pass for a sporadic one.
 */
export class Residual {
  readonly bits: number;
  /** By word. Undefined for one that is not counted. */
  readonly matches: readonly (Match | undefined)[];
  /** The outcomes that the words have, and how often. */
  readonly outcomes: readonly Outcome[];
  readonly counts: readonly number[];
  /** The bits of all the places of each outcome. */
  private readonly shares: readonly number[];
  private readonly wrong: { words: number; places: number; outOf: number };
  private readonly wordBits: number;
  private averages?: Map<Outcome, number>;
  private readonly distances: (number | undefined)[] = [];

  /** `base` is the residual that the derivation was made from. */
  constructor(
    readonly derivation: Derivation,
    readonly code: ResidualCode,
    base?: Residual,
  ) {
    const { channel, counted } = code;
    const matches = base?.matches.slice() ?? new Array<Match | undefined>(counted.length);
    const words = (base ? derivation.changed : [...counted.keys()]).filter((word) => counted[word]);
    for (const word of words) matches[word] = channel.match(word, derivation.outputs[word]!);
    this.matches = matches;
    const wrong = { ...(base?.wrong ?? { words: 0, places: 0, outOf: words.length }) };
    for (const word of words)
      for (const [match, sign] of [
        [matches[word]!, 1],
        [base?.matches[word], -1],
      ] as const) {
        if (!match || match.faults === 0) continue;
        wrong.words += sign;
        wrong.places += sign * match.outcomes.length;
      }
    this.wrong = wrong;

    if (tallies.length < channel.outcomes.length)
      [tallies, changedBySource] = [
        new Int32Array(2 * channel.outcomes.length),
        new Int32Array(2 * channel.outcomes.length),
      ];
    const met = base?.outcomes.slice() ?? [];
    for (let at = 0; at < met.length; at++) tallies[met[at]!.id] = base!.counts[at]!;
    for (const word of words)
      for (const outcome of matches[word]!.outcomes) if (tallies[outcome.id]!++ === 0) met.push(outcome);
    if (base)
      for (const word of words) for (const outcome of base.matches[word]!.outcomes) tallies[outcome.id]!--;
    this.outcomes = met.filter(({ id }) => tallies[id]! > 0);
    this.counts = this.outcomes.map(({ id }) => tallies[id]!);
    this.shares = code.bare
      ? this.outcomes.map(({ faults }, at) => faults * this.counts[at]!)
      : this.priced();
    for (const { id, identity } of this.outcomes) tallies[id] = changedBySource[identity] = 0;

    let bits = 0;
    if (code.bare)
      for (let word = 0; word < counted.length; word++) bits += counted[word] ? this.distance(word, base) : 0;
    else for (const share of this.shares) bits += share;
    const rate = Math.min(0.5, (wrong.words + 0.5) / (wrong.outOf + 1));
    // It also takes bits to say which words are not derived.
    if (!code.bare)
      bits -= exactly(
        RESIDUAL.wrongWords *
          (wrong.words * Math.log2(rate) + (wrong.outOf - wrong.words) * Math.log2(1 - rate)),
      );
    this.wordBits = RESIDUAL.wrongWords * Math.log2((1 - rate) / rate);
    this.bits = bits;
  }

  under(rules: readonly Rule[]): Residual {
    return new Residual(this.derivation.under(rules), this.code, this);
  }

  /** In how many segments a word differs from its reflex. 0 if it is not counted. */
  faults(word: number): number {
    return this.matches[word]?.faults ?? 0;
  }

  /** What is saved for each place of an outcome, if laws account for them all. */
  average(outcome: Outcome): number {
    this.averages ??= new Map(this.outcomes.map((each, at) => [each, this.shares[at]! / this.counts[at]!]));
    return this.averages.get(outcome)!;
  }

  effectOf(word: number, output: Coded): Effect {
    const before = this.matches[word];
    if (!before || output === this.derivation.outputs[word]) return NO_EFFECT;
    const { channel, bare } = this.code;
    const added = channel.distance(word, output) - this.distance(word);
    if (added > 0) return added === 1 ? ONE_FAULT : { gain: 0, harm: added };
    if (bare) return { gain: -added, harm: 0 };
    if (before.faults === 0) return NO_EFFECT;
    const after = added < 0 ? channel.match(word, output) : before;
    if (after.faults >= before.faults) return { gain: 0, harm: DRAFTING.wrongEitherWay };
    // In um > o, to delete the u brings the word nearer, but leaves m > o to be explained.
    if (after.changeBits > before.changeBits + DRAFTING.harderToName) return ONE_FAULT;
    let [bits, faults] = [0, 0];
    for (const outcome of before.changes) {
      if (after.changes.includes(outcome)) continue;
      bits += this.average(outcome);
      faults += outcome.faults;
    }
    if (after.faults === 0) bits += this.wordBits;
    // The word has the same change twice, and one is left.
    if (faults === 0)
      return {
        gain: Math.round(16 * Math.min(...before.changes.map((each) => this.average(each)))) / 16,
        harm: 0,
      };
    return {
      gain: Math.round((16 * bits * Math.min(faults, before.faults - after.faults)) / faults) / 16,
      harm: 0,
    };
  }

  private distance(word: number, base?: Residual): number {
    const output = this.derivation.outputs[word]!;
    this.distances[word] ??=
      this.matches[word]!.faults === 0
        ? 0
        : base?.derivation.outputs[word] === output
          ? base.distance(word)
          : this.code.channel.distance(word, output);
    return this.distances[word];
  }

  private priced(): number[] {
    const { outcomes, counts } = this;
    let kinds = 0;
    for (let at = 0; at < outcomes.length; at++) {
      const { id, identity } = outcomes[at]!;
      if (id === identity) continue;
      kinds++;
      changedBySource[identity]! += counts[at]!;
    }
    const accident = Math.log2((this.wrong.places + RESIDUAL.cleanPlaces) / (kinds + 1)) + RESIDUAL.accident;
    return outcomes.map(({ id, identity, source, bits, isAffix }, at) => {
      if (id === identity) return 0;
      const [count, changed, kept] = [counts[at]!, changedBySource[identity]!, tallies[identity]!];
      const total = changed + kept;
      // One sound that a class of words have added is an ending, even if they are most of the list.
      const isEnding = source === SUFFIX && changed <= MORPHOLOGY.mostWithEnding * total;
      // Each change also pays its share of saying that the other places of the sound are unchanged.
      const placing =
        changed <= kept || isAffix || isEnding
          ? log2(total) + (kept * (log2(total) - log2(kept))) / changed
          : log2(changed) + total / changed;
      const sporadic =
        (isAffix ? RESIDUAL.affix : RESIDUAL.sporadic) + bits + count * (placing - log2(count));
      const accidents = count * (accident + bits);
      const lawless =
        isAffix || isEnding || count <= kept ? 0 : (RESIDUAL.majority * (count - kept) ** 2) / (count + kept);
      return exactly(Math.min(sporadic, accidents) + lawless);
    });
  }
}
