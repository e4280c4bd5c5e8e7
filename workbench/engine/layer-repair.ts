import { derive } from "../../src/derivation/derivation.ts";
import type { Derivations, DerivedRow } from "../../src/evidence/derivations.ts";
import { evenSample } from "../../src/random.ts";
import { freeLayerName } from "../../src/rules/stratum.ts";
import { netCostOf, type Reviser, type Revision } from "./revisions.ts";

/** Each is tried on the whole list. */
const MOST_ENTRIES = 8;

/** The best new layer of loans among those that bring a word nearest to its reflex, if any brings it nearer. */
export function layerRepair(
  reviser: Reviser,
  derivations: Derivations,
  row: DerivedRow,
): Revision | undefined {
  const { laws, strata } = derivations;
  // A word whose layer is given would not move into the new one.
  if (row.pair.stratum !== undefined) return undefined;
  const losses = laws.map((_, last) =>
    derivations.lossFrom(row, derivations.shown(derive(laws, row.protoform, last + 1))),
  );
  const least = Math.min(...losses);
  const entries = losses.flatMap((loss, last) => (loss < 0 && loss === least ? last + 1 : []));
  const name = freeLayerName(strata);
  return evenSample(entries, MOST_ENTRIES)
    .map((entersAfter) => reviser.withLayer({ name, entersAfter, laws: [] }))
    .filter(({ words }) => words.mends.length + words.improves.length > 0)
    .sort((a, b) => netCostOf(a) - netCostOf(b))[0];
}
