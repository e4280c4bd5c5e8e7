import type { Derivation } from "../derivation/derivation.ts";
import type { Coded } from "../phonology/inventory.ts";
import type { Rule } from "../rules/rule.ts";
import { CHANNEL } from "../tuning.ts";
import type { Match, Outcome } from "./channel.ts";
import { type Channel, isAffix } from "./channel.ts";

/** What a cascade leaves unexplained of some words. */
export interface Residual {
  readonly derivation: Derivation;
  /** What it takes to write the reflexes down, given the derived forms. */
  readonly bits: number;
  under(rules: readonly Rule[]): Residual;
  /** False for a word that bears on no law, such as a loan or a repeat. */
  counts(word: number): boolean;
  /** In how many segments a word would differ from its reflex, with this output. 0 for a word that is set aside. */
  faults(word: number, output: Coded): number;
  /** Roughly what its faults would cost, if the other words stayed as they are. */
  estimate(word: number, output: Coded): number;
}

/** Sums of multiples of this are exact in any order, so a cost does not depend on how its cascade was reached. */
const exactly = (bits: number) => Math.round(bits * 2 ** 20) / 2 ** 20;

const LOG_FACTORIALS = [0];

function logFactorial(n: number): number {
  for (let next = LOG_FACTORIALS.length; next <= n; next++)
    LOG_FACTORIALS.push(LOG_FACTORIALS[next - 1]! + Math.log2(next));
  return LOG_FACTORIALS[n]!;
}

/**
 * The code length of the reflexes under an adaptive code. Each sound has its own rates of change, which the words
 * teach as they are written down. So a sporadic change is cheap to list, and an environment pays only if it predicts
 * the change better than its rate does.
 */
export class AdaptiveResidual implements Residual {
  readonly bits: number;
  /** How often each outcome occurs. */
  readonly occurrences: Map<Outcome, number>;
  /** How often each sound occurs, by its unchanged outcome. */
  readonly totals: Map<Outcome, number>;
  private readonly kinds: number;
  private readonly averages = new Map<Outcome, number>();

  /** Only the words that are `counted` bear on the cost. `base` is the residual that the derivation was made from. */
  constructor(
    readonly derivation: Derivation,
    readonly channel: Channel,
    private readonly counted: readonly boolean[],
    base?: AdaptiveResidual,
  ) {
    this.occurrences = new Map(base?.occurrences);
    this.totals = new Map(base?.totals);
    for (const word of base ? derivation.changed : counted.keys()) {
      if (!counted[word]) continue;
      if (base) this.count(channel.match(word, base.derivation.outputs[word]!), -1);
      this.count(channel.match(word, derivation.outputs[word]!), 1);
    }
    let [bits, kinds] = [0, 0];
    for (const [identity, total] of this.totals)
      bits += this.bitsToPlace(total, total - (this.occurrences.get(identity) ?? 0));
    for (const [outcome, count] of this.occurrences) {
      if (outcome.unchanged) continue;
      bits += this.bitsOfKind(outcome, count);
      kinds++;
    }
    this.kinds = kinds;
    // A new kind of change is a surprise in a clean list, and none in a noisy one.
    this.bits =
      bits +
      exactly(
        kinds * Math.log2(channel.sounds) - logFactorial(kinds) + CHANNEL.regularity * Math.log2(1 + kinds),
      );
  }

  under(rules: readonly Rule[]): AdaptiveResidual {
    return new AdaptiveResidual(this.derivation.under(rules), this.channel, this.counted, this);
  }

  counts(word: number): boolean {
    return this.counted[word]!;
  }

  faults(word: number, output: Coded): number {
    return this.counted[word] ? this.channel.match(word, output).faults : 0;
  }

  estimate(word: number, output: Coded): number {
    if (!this.counted[word]) return 0;
    let bits = 0;
    for (const outcome of this.channel.match(word, output).outcomes)
      if (!outcome.unchanged) bits += this.average(outcome);
    return bits;
  }

  /** What is saved for each place of an outcome if laws account for them all. */
  private average(outcome: Outcome): number {
    let bits = this.averages.get(outcome);
    if (bits === undefined) {
      const count = this.occurrences.get(outcome) ?? 1;
      const total = Math.max(this.totals.get(outcome.identity) ?? 0, count);
      const novelty =
        Math.log2(this.channel.sounds / Math.max(1, this.kinds)) +
        CHANNEL.regularity * Math.log2(1 + 1 / Math.max(1, this.kinds));
      bits = (this.bitsToPlace(total, count) + this.bitsOfKind(outcome, count) + novelty) / count;
      this.averages.set(outcome, bits);
    }
    return bits;
  }

  /** With `bitsOfKind`, this is a Dirichlet process for each sound, in which the unchanged sound has a head start. */
  private bitsToPlace(total: number, changed: number): number {
    const start = CHANNEL.unchanged - 1;
    return exactly(logFactorial(start + total) - logFactorial(start + total - changed));
  }

  private bitsOfKind(outcome: Outcome, count: number): number {
    const bits = outcome.bits - logFactorial(count - 1);
    if (isAffix(outcome)) return exactly(bits);
    const excess = Math.max(0, count - (this.occurrences.get(outcome.identity) ?? 0));
    return exactly(bits + CHANNEL.majority * excess + (CHANNEL.recurrence * (count - 1)) / (count + 1));
  }

  private count({ outcomes }: Match, sign: number): void {
    for (const outcome of outcomes) {
      add(this.occurrences, outcome, sign);
      add(this.totals, outcome.identity, sign);
    }
  }
}

function add(counts: Map<Outcome, number>, key: Outcome, amount: number): void {
  const count = (counts.get(key) ?? 0) + amount;
  if (count === 0) counts.delete(key);
  else counts.set(key, count);
}

/** A sum of what each word's own faults cost, such as the edit distance of the paper's reward. */
export class SummedResidual implements Residual {
  readonly bits: number;

  constructor(
    readonly derivation: Derivation,
    readonly faults: (word: number, output: Coded) => number,
    readonly estimate = faults,
    base?: SummedResidual,
  ) {
    this.bits = base?.bits ?? 0;
    for (const word of base ? derivation.changed : derivation.outputs.keys())
      this.bits +=
        estimate(word, derivation.outputs[word]!) -
        (base ? estimate(word, base.derivation.outputs[word]!) : 0);
  }

  counts(): boolean {
    return true;
  }

  under(rules: readonly Rule[]): SummedResidual {
    return new SummedResidual(this.derivation.under(rules), this.faults, this.estimate, this);
  }
}
