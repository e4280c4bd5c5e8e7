import { exactly } from "./exact-bits.ts";
import type { WeightTable } from "./prior.ts";

/** What is true of one option. A trait that is listed twice counts twice. */
export type Traits = readonly string[];

/** The weights of some priors, added together. */
export class Weights {
  private readonly sums = new Map<string, Map<string, number>>();

  constructor(private readonly tables: readonly WeightTable[]) {}

  /** The weight of each trait in a choice that has these cues. */
  under(choice: string, cues: readonly string[]): ReadonlyMap<string, number> {
    const key = `${choice}\n${cues.join("\n")}`;
    let sums = this.sums.get(key);
    if (!sums) {
      sums = new Map();
      for (const table of this.tables)
        for (const cue of cues) {
          const weights = table[choice]?.[cue] ?? {};
          for (const trait in weights) sums.set(trait, (sums.get(trait) ?? 0) + weights[trait]!);
        }
      this.sums.set(key, sums);
    }
    return sums;
  }
}

/** One choice in the writing of a law, as a log-linear model: an option is as likely as 2 to the sum of its weights. */
export class Choice {
  private readonly weights: ReadonlyMap<string, number>;
  private readonly logTotal: number;

  constructor(
    weights: Weights,
    readonly name: string,
    readonly cues: readonly string[],
    readonly options: readonly Traits[],
  ) {
    this.weights = weights.under(name, cues);
    let total = 0;
    for (const option of options) total += 2 ** this.score(option);
    this.logTotal = Math.log2(total || 1);
  }

  /** An option that is not among those listed is priced as if it were. */
  bits(option: Traits): number {
    return exactly(Math.max(0, this.logTotal - this.score(option)));
  }

  /** The bits of an option, with a note in the ledger that it was taken. */
  take(option: Traits, ledger?: Ledger): number {
    ledger?.push({ choice: this, option, share: 1 });
    return this.bits(option);
  }

  private score(option: Traits): number {
    let score = 0;
    for (const trait of option) score += this.weights.get(trait) ?? 0;
    return score;
  }
}

/** An option that was taken. `share` is less than 1 for each of the changes that a law on a class makes. */
export interface Decision {
  readonly choice: Choice;
  readonly option: Traits;
  readonly share: number;
}

/** Where decisions are noted, if a prior is being fitted. */
export type Ledger = Decision[];
