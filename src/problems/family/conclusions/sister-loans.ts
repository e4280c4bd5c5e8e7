import { FAMILY } from "../../../tuning.ts";
import { GAP } from "../comparison/sounds.ts";
import { FEWEST } from "../model/environments.ts";
import type { History } from "../model/history.ts";

/** A daughter's word that has the reflexes of some sisters in place of its own. */
export interface SisterLoan {
  readonly set: number;
  readonly language: number;
  readonly donors: readonly number[];
}

/**
 * The words that are just what a sister's changes give, and that break their own language's correspondences for two
 * proto-sounds. One such place might be a sporadic change.
 */
export function sisterLoansIn(history: History): SisterLoan[] {
  const {
    model: { sets },
    root,
  } = history;
  const expected = history.expectedOfDaughters();
  const daughters = sets.layers.slice(0, sets.daughters).map((layer, language) => {
    const own = expected[language]!;
    const keyOf = (column: number) => (root[column]! << 16) | own[column]!;
    const tallies = new Map<number, { kept: number; all: number }>();
    for (const [column, sound] of layer.entries()) {
      if (sound < GAP) continue;
      const { kept = 0, all = 0 } = tallies.get(keyOf(column)) ?? {};
      tallies.set(keyOf(column), { kept: kept + Number(sound === own[column]), all: all + 1 });
    }
    const breaksRule = (column: number) => {
      const { kept, all } = tallies.get(keyOf(column))!;
      // A sound too many or too few is more often an affix, or a slip of the alignment.
      return (
        layer[column] !== own[column] &&
        Math.min(layer[column]!, own[column]!) > GAP &&
        kept >= Math.max(FEWEST, FAMILY.regular * all)
      );
    };
    return { layer, own, breaksRule };
  });
  return Array.from({ length: sets.count }, (_, set) => {
    const columns = sets.columnsOf(set);
    const present = [...daughters.keys()].filter((language) => sets.has(daughters[language]!.layer, set));
    const loans = present.flatMap((language): SisterLoan | [] => {
      const { layer, breaksRule } = daughters[language]!;
      if (new Set(columns.filter(breaksRule).map((column) => root[column])).size < 2) return [];
      const donors = [...daughters.keys()].filter((other) =>
        columns.every((column) => daughters[other]!.own[column] === layer[column]),
      );
      return donors.length > 0 ? { set, language, donors } : [];
    });
    // With no word that is surely inherited, the protoform may be what is wrong.
    return loans.length < present.length ? loans : [];
  }).flat();
}
