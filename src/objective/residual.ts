import type { Derivation } from "../derivation/derivation.ts";
import type { Coded } from "../phonology/inventory.ts";
import type { Rule } from "../rules/rule.ts";
import { CHANNEL, DRAFTING } from "../tuning.ts";
import type { Match, Outcome } from "./channel.ts";
import { type Channel, isAffix, PREFIX } from "./channel.ts";
import { exactly } from "./exact-bits.ts";

/** What a cascade leaves unexplained of some words. */
export interface Residual {
  readonly derivation: Derivation;
  /** What it takes to write the reflexes down, given the derived forms. */
  readonly bits: number;
  /**
   * The part of `bits` that presses for a law, where a change strikes from half to two thirds of its places. Any law that takes
   * some of those places saves some of it, whether or not its condition predicts them.
   */
  readonly pressure: number;
  under(rules: readonly Rule[]): Residual;
  /** False for a word that bears on no law, such as a loan or a repeat. */
  counts(word: number): boolean;
  /** In how many segments a word differs from its reflex, or would with another output. 0 if it does not count. */
  faults(word: number, output?: Coded): number;
  /** How many faults another output would add to a word: less than 0 if it is a step toward the reflex. */
  added(word: number, output: Coded): number;
  /** Roughly what those faults cost, if the other words stay as they are. */
  estimate(word: number, output?: Coded): number;
  /** False if this sound is right wherever it stands in the word's output. For "", if the output lacks no sound. */
  doubts(word: number, sound: Coded): boolean;
}

const LOG_FACTORIALS = [0];

function logFactorial(n: number): number {
  for (let next = LOG_FACTORIALS.length; next <= n; next++)
    LOG_FACTORIALS.push(LOG_FACTORIALS[next - 1]! + Math.log2(next));
  return LOG_FACTORIALS[n]!;
}

/** With `bitsOfKind`, this is a Dirichlet process for each sound, in which the unchanged sound has a head start. */
const bitsToPlace = (total: number, changed: number) =>
  exactly(
    logFactorial(CHANNEL.unchanged - 1 + total) - logFactorial(CHANNEL.unchanged - 1 + total - changed),
  );

function bitsOfKind(outcome: Outcome, count: number, unchanged: number): number {
  const bits = outcome.bits - logFactorial(count - 1);
  if (isAffix(outcome)) return exactly(bits);
  return exactly(
    bits +
      CHANNEL.majority * Math.max(0, count - unchanged) +
      (CHANNEL.recurrence * (count - 1)) / (count + CHANNEL.recurrenceAt) +
      CHANNEL.fault * count,
  );
}

/** What became of one sound in all the words. */
export interface SoundCounts {
  readonly counts: ReadonlyMap<Outcome, number>;
  readonly total: number;
  /** How many different changes it has. */
  readonly kinds: number;
  readonly bits: number;
  readonly pressure: number;
}

function soundCounts(identity: Outcome, counts: Map<Outcome, number>): SoundCounts {
  const unchanged = counts.get(identity) ?? 0;
  let [total, kinds, bits, pressure] = [0, 0, 0, 0];
  counts.forEach((count, outcome) => {
    total += count;
    if (count === 0) counts.delete(outcome);
    else if (outcome !== identity) {
      kinds++;
      bits += bitsOfKind(outcome, count, unchanged);
      if (!isAffix(outcome) && count <= 2 * unchanged)
        pressure += CHANNEL.majority * Math.max(0, count - unchanged);
    }
  });
  return { counts, total, kinds, pressure, bits: bits + bitsToPlace(total, total - unchanged) };
}

/**
 * The code length of the reflexes under an adaptive code. Each sound has its own rates of change, which the words
 * teach as they are written down. So a sporadic change is cheap to list, and an environment pays only if it predicts
 * the change better than its rate does.
 */
export class AdaptiveResidual implements Residual {
  readonly bits: number;
  readonly pressure: number = 0;
  /** What became of each sound, by its unchanged outcome. A sound that an edit left alone is shared with the base. */
  readonly sounds: Map<Outcome, SoundCounts>;
  private readonly kinds: number;

  private readonly averages = new Map<Outcome, number>();
  private readonly matches: Match[];

  /** Only the words that are `counted` bear on the cost. `base` is the residual that the derivation was made from. */
  constructor(
    readonly derivation: Derivation,
    readonly channel: Channel,
    private readonly counted: readonly boolean[],
    base?: AdaptiveResidual,
  ) {
    this.sounds = new Map(base?.sounds);
    this.matches = base?.matches.slice() ?? [];
    const edited = new Map<Outcome, Map<Outcome, number>>();
    const count = (outcome: Outcome, sign: number) => {
      const counts = edited.get(outcome.identity) ?? new Map(this.sounds.get(outcome.identity)?.counts);
      edited.set(outcome.identity, counts.set(outcome, (counts.get(outcome) ?? 0) + sign));
    };

    for (const word of base ? derivation.changed : counted.keys()) {
      if (!counted[word]) continue;

      const before = this.matches[word]?.outcomes ?? [];
      this.matches[word] = channel.match(word, derivation.outputs[word]!);
      const after = this.matches[word].outcomes;

      let [start, same] = [0, 0];
      const shorter = Math.min(before.length, after.length);
      while (start < shorter && before[start] === after[start]) start++;
      while (start + same < shorter && before[before.length - 1 - same] === after[after.length - 1 - same])
        same++;
      for (let at = start; at < before.length - same; at++) count(before[at]!, -1);
      for (let at = start; at < after.length - same; at++) count(after[at]!, 1);
    }
    for (const [identity, counts] of edited) this.sounds.set(identity, soundCounts(identity, counts));
    let [bits, kinds] = [0, 0];
    for (const sound of this.sounds.values()) {
      bits += sound.bits;
      kinds += sound.kinds;
      this.pressure += sound.pressure;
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

  faults(word: number, output?: Coded): number {
    return this.counted[word] ? this.match(word, output).faults : 0;
  }

  added(word: number, output: Coded): number {
    const [before, after] = [this.match(word), this.match(word, output)];
    const added = after.faults - before.faults;
    // To delete any wrong sound shortens the distance, if a neighbour can be aligned in its place.
    return before.faults > 0 && after.strain > before.strain + DRAFTING.strain ? Math.max(added, 1) : added;
  }

  doubts(word: number, sound: Coded): boolean {
    const { outcomes } = this.matches[word]!;
    for (const { source, result, unchanged } of outcomes)
      if (!unchanged && (sound === "" ? result.length > source.length || source >= PREFIX : source === sound))
        return true;
    return false;
  }

  estimate(word: number, output?: Coded): number {
    if (!this.counted[word]) return 0;
    const { outcomes } = this.match(word, output);
    let bits = 0;
    for (const outcome of outcomes) if (!outcome.unchanged) bits += this.average(outcome);
    return bits;
  }

  private match(word: number, output?: Coded): Match {
    return output === undefined ? this.matches[word]! : this.channel.match(word, output);
  }

  /** What is saved for each place of an outcome if laws account for them all. */
  private average(outcome: Outcome): number {
    let bits = this.averages.get(outcome);
    if (bits === undefined) {
      const sound = this.sounds.get(outcome.identity);
      const count = sound?.counts.get(outcome) ?? 1;
      const kinds = Math.max(1, this.kinds);
      const novelty = Math.log2(this.channel.sounds / kinds) + CHANNEL.regularity * Math.log2(1 + 1 / kinds);
      const ofKind = bitsOfKind(outcome, count, sound?.counts.get(outcome.identity) ?? 0);
      bits = (bitsToPlace(Math.max(sound?.total ?? 0, count), count) + ofKind + novelty) / count;
      this.averages.set(outcome, bits);
    }
    return bits;
  }
}

/** A sum of what each word's own faults cost, such as the edit distance of the paper's reward. */
export class SummedResidual implements Residual {
  readonly bits: number;
  readonly pressure = 0;
  private readonly amounts: Float64Array;

  constructor(
    readonly derivation: Derivation,
    private readonly measure: (word: number, output: Coded) => number,
    base?: SummedResidual,
  ) {
    this.bits = base?.bits ?? 0;
    this.amounts = base?.amounts.slice() ?? new Float64Array(derivation.outputs.length);
    for (const word of base ? derivation.changed : derivation.outputs.keys()) {
      this.bits -= this.amounts[word]!;
      this.amounts[word] = measure(word, derivation.outputs[word]!);
      this.bits += this.amounts[word]!;
    }
  }

  under(rules: readonly Rule[]): SummedResidual {
    return new SummedResidual(this.derivation.under(rules), this.measure, this);
  }

  counts(): boolean {
    return true;
  }

  faults(word: number, output?: Coded): number {
    return output === undefined ? this.amounts[word]! : this.measure(word, output);
  }

  added(word: number, output: Coded): number {
    return this.faults(word, output) - this.faults(word);
  }

  estimate(word: number, output?: Coded): number {
    return this.faults(word, output);
  }

  doubts(word: number): boolean {
    return this.amounts[word]! > 0;
  }
}
