import { canonical } from "../rules/canonical.ts";
import type { Derivations } from "./derivations.ts";
import { scoreIn } from "./evidence.ts";

/** `mended` and `broken` words are derived by one cascade only. The others are derived by neither. */
export type Effect = "mended" | "broken" | "nearer" | "further";

/** What an edit did. The score is the earlier cascade's. */
export interface Comparison {
  readonly reward: number;
  readonly accuracy: number;
  readonly added: readonly string[];
  readonly removed: readonly string[];
  /** Whether the laws that both cascades have stand in another order. */
  readonly reordered: boolean;
  /** `before` is what the earlier cascade gave. */
  readonly words: readonly { readonly word: number; readonly effect: Effect; readonly before: string }[];
}

/** Splits laws into those that the other cascade has as often, and the rest. */
function matched({ rules, print }: Derivations, others: Derivations) {
  const unmatched = others.rules.map((rule) => print(canonical(rule)));
  const [common, own]: [string[], string[]] = [[], []];
  for (const rule of rules) {
    const key = print(canonical(rule));
    const at = unmatched.indexOf(key);
    if (at < 0) own.push(print(rule));
    else common.push(...unmatched.splice(at, 1));
  }
  return { common, own };
}

function effectOf(before: number, after: number): Effect {
  if (after < before) return after === 0 ? "mended" : "nearer";
  return before === 0 ? "broken" : "further";
}

/** Compares two cascades on the same rows. */
export function comparisonOf(earlier: Derivations, later: Derivations): Comparison {
  const [old, now] = [matched(earlier, later), matched(later, earlier)];
  return {
    ...scoreIn(earlier),
    added: now.own,
    removed: old.own,
    reordered: old.common.some((law, at) => law !== now.common[at]),
    words: earlier.rows.flatMap((row, word) => {
      const { distance } = later.rows[word]!;
      if (distance === row.distance) return [];
      return { word, effect: effectOf(row.distance, distance), before: earlier.spelled(row.output) };
    }),
  };
}
