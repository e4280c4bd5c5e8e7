import { INHERITED, sameStratum } from "../formats/stratum-names.ts";
import type { Rule } from "./rule.ts";

export { INHERITED };

/** A layer of loans. The inherited words, which went through every law, are no stratum. */
export interface Stratum {
  readonly name: string;
  /** How many laws of the cascade its words missed. */
  readonly entersAfter: number;
  /** Its own laws of adaptation, which run on its words alone as they enter. */
  readonly laws: readonly Rule[];
}

export const stratumNamed = <Named extends { readonly name: string }>(
  strata: readonly Named[],
  name: string,
): Named | undefined => strata.find((stratum) => sameStratum(stratum.name, name));

/** The first of "loans", "loans 2" and so on that none of these layers has. */
export function freeLayerName(taken: readonly { readonly name: string }[]): string {
  let name = "loans";
  for (let nth = 2; stratumNamed(taken, name); nth++) name = `loans ${nth}`;
  return name;
}

export const inOrderOfEntry = (strata: readonly Stratum[]): Stratum[] =>
  strata.toSorted((a, b) => a.entersAfter - b.entersAfter);

/** The layers with each of their own laws rewritten. */
export const mapAdaptations = (
  strata: readonly Stratum[],
  rewrite: (laws: readonly Rule[]) => readonly Rule[],
): Stratum[] => strata.map((stratum) => ({ ...stratum, laws: rewrite(stratum.laws) }));

/** The laws that a layer's words went through: its own, and then those of the cascade that they did not miss. */
export const lawsOfLayer = (rules: readonly Rule[], layer: Stratum | undefined): readonly Rule[] =>
  layer ? [...layer.laws, ...rules.slice(layer.entersAfter)] : rules;
