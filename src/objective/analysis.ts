import type { Derivation } from "../derivation/derivation.ts";
import type { PriceList } from "../prior/price.ts";
import { applyEdits, type Edit, type Law } from "../search/hypothesis.ts";
import { isBorrowing } from "./layers.ts";
import { Residual } from "./residual.ts";

/** What laws cost, in the unit of the residual. */
export interface Tariff {
  readonly prices: PriceList;
  /** What one bit of a law costs. */
  readonly bit: number;
}

/** The user's own laws are known already, so only harm is a reason to drop them. */
export function priceOf(laws: readonly Law[], { prices, bit }: Tariff): number {
  let price = 0;
  for (const law of laws)
    if (isBorrowing(law)) price += bit * law.bits + priceOf(law.layer.laws, { prices, bit });
    else if (law.author !== "user") price += bit * prices.ofRule(law.rule);
  return price;
}

/** A cascade with what it leaves unexplained of a list. Its cost is the one thing that the search lowers. */
export class Analysis {
  readonly cost: number;
  /** The part of the cost that is paid for the laws. */
  readonly price: number;
  readonly derivation: Derivation;

  constructor(
    readonly tariff: Tariff,
    readonly laws: readonly Law[],
    readonly residual: Residual,
  ) {
    this.derivation = residual.derivation;
    this.price = priceOf(laws, tariff);
    this.cost = residual.bits + this.price;
  }

  under(laws: readonly Law[]): Analysis {
    return new Analysis(this.tariff, laws, this.residual.under(laws.map(({ rule }) => rule)));
  }

  edited(edits: readonly Edit[], author: string): Analysis {
    return this.under(applyEdits({ laws: this.laws, lexicon: {} }, edits, author).laws);
  }

  /** The same laws on some of the words. */
  among(keeps: (word: number) => boolean): Analysis {
    const { code } = this.residual;
    const counted = code.counted.map((counts, word) => counts && keeps(word));
    const { inputs, rules } = this.derivation;
    const derivation = this.derivation.under(
      rules,
      inputs.map((form, word) => (counted[word] ? form : "")),
    );
    return new Analysis(this.tariff, this.laws, new Residual(derivation, { ...code, counted }));
  }

  without(positions: readonly number[]): Analysis {
    return this.under(this.laws.filter((_, at) => !positions.includes(at)));
  }
}
