import type { Coded } from "../phonology/inventory.ts";
import type { Derivations, DerivedRow } from "./derivations.ts";
import { type Evidence, isCognate } from "./evidence.ts";
import type { Order } from "./ordering.ts";
import { plainest } from "./support.ts";

/** What the words of a layer say of one law's being on the side of their entry where it stands. */
interface Side {
  readonly law: number;
  readonly inFavour: readonly number[];
  readonly against: readonly number[];
  /** A word's output, were the law on the other side. */
  readonly otherwise: (row: DerivedRow) => Coded;
}

function sideOf(derivations: Derivations, law: number, words: readonly number[]): Side {
  const { laws, rows } = derivations;
  const otherwise = (row: DerivedRow) =>
    law < row.entry
      ? derivations.outputFrom(row, row.entry, laws[law]!.apply(row.forms[row.entry]!))
      : derivations.outputFrom(row, law + 1, row.forms[law]!);
  const losses = words.map((word) => derivations.lossFrom(rows[word]!, otherwise(rows[word]!)));
  return {
    law,
    inFavour: words.filter((_, at) => losses[at]! > 0),
    against: words.filter((_, at) => losses[at]! < 0),
    otherwise,
  };
}

const marginOf = ({ inFavour, against }: Side) => inFavour.length - against.length;

/**
 * A law that a layer missed precedes one that it underwent. These are the orders of that kind that do not follow
 * from the forced ones, or from each other. Each is as firm as the less certain of its two laws.
 */
export function layerOrdersIn(
  derivations: Derivations,
  evidence: Evidence,
  known: readonly Order[],
): Order[] {
  const { laws, rows, strata } = derivations;
  const earlier = laws.map(() => new Set<number>());
  const link = ({ first, second }: Pick<Order, "first" | "second">) => {
    const before = [first, ...earlier[first]!];
    for (const [law, own] of earlier.entries())
      if (law === second || own.has(second)) for (const other of before) own.add(other);
  };
  if (strata.length > 0) known.filter(({ standing }) => standing === "forced").forEach(link);
  const shown = strata.flatMap((stratum) => {
    const words = [...rows.keys()].filter(
      (word) => rows[word]!.stratum === stratum && isCognate(evidence.words[word]!),
    );
    const sides = laws.map((_, law) => sideOf(derivations, law, words)).filter((side) => marginOf(side) > 0);
    const undergone = sides.filter(({ law }) => law >= stratum.entersAfter);
    return sides
      .filter(({ law }) => law < stratum.entersAfter)
      .flatMap((first) => undergone.map((second) => ({ stratum, first, second })));
  });
  // The nearest pairs come first, since a chain of them may give a distant one.
  shown.sort((a, b) => a.second.law - a.first.law - (b.second.law - b.first.law));
  return shown.flatMap(({ stratum, first, second }): Order | [] => {
    if (earlier[second.law]!.has(first.law)) return [];
    const pair = { first: first.law, second: second.law };
    link(pair);
    const { inFavour, against, otherwise } = marginOf(first) <= marginOf(second) ? first : second;
    const both = first.inFavour.filter((word) => second.inFavour.includes(word));
    const witness = plainest(derivations, both.length > 0 ? both : inFavour)!;
    return {
      ...pair,
      standing: "forced",
      inFavour,
      against,
      witness,
      relation: "layer",
      stratum: stratum.name,
      reversed: derivations.spelled(otherwise(rows[witness]!)),
    };
  });
}
