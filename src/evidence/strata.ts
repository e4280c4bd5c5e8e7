import type { Pair } from "../formats/pair.ts";
import type { Reading } from "../formats/reading.ts";
import { tally } from "../grouping.ts";
import type { Rule } from "../rules/rule.ts";
import type { Stratum } from "../rules/stratum.ts";
import { Derivations } from "./derivations.ts";
import { cognacyIn } from "./exceptions.ts";
import { placesIn } from "./morphology.ts";

/** A layer of loans, and the words that belong to it. */
export interface StratumEvidence {
  readonly name: string;
  readonly rows: readonly number[];
  /** How many laws its words missed. */
  readonly entersAfter: number;
  /** Its own laws of adaptation. */
  readonly laws: readonly string[];
  /** The laws that would have changed its words had they been inherited, with how many. */
  readonly missed: readonly { readonly law: number; readonly words: number }[];
}

/** A whole list, each row derived through its layer. A row that is no cognate in any of them belongs to none. */
export function derivationsByLayer(
  rules: readonly Rule[],
  pairs: readonly Pair[],
  reading: Reading,
  strata: readonly Stratum[] = [],
): Derivations {
  const nearest = new Derivations(rules, pairs, reading, strata);
  if (!nearest.rows.some(({ stratum, distance, pair }) => stratum && distance > 0 && !pair.stratum))
    return nearest;
  const cognate = cognacyIn(nearest, placesIn(nearest));
  const strays = new Set(pairs.filter((_, word) => !cognate[word] && nearest.rows[word]!.stratum));
  return strays.size === 0 ? nearest : new Derivations(rules, pairs, reading, strata, strays);
}

export const strataIn = ({ strata, rows, print }: Derivations): StratumEvidence[] =>
  strata.map((stratum) => {
    const members = [...rows.keys()].filter((word) => rows[word]!.stratum === stratum);
    return {
      name: stratum.name,
      rows: members,
      entersAfter: stratum.entersAfter,
      laws: stratum.laws.map((law) => print(law)),
      missed: [...tally(members.flatMap((word) => rows[word]!.missed))]
        .sort(([a], [b]) => a - b)
        .map(([law, words]) => ({ law, words })),
    };
  });
