import { derive } from "../derivation/derivation.ts";
import { GRADES } from "../tuning.ts";
import type { Derivations, DerivedRow } from "./derivations.ts";

/**
 * For a word that the laws do not derive, the fewest of the first laws that it must have missed to come out exactly.
 * One that the user has placed, or has put down to analogy, is not dated.
 */
export function loanDateOf(derivations: Derivations, row: DerivedRow): number | undefined {
  const { pair, protoform, reflexes, distance } = row;
  if (distance === 0 || pair.stratum || pair.aside === "analogy") return undefined;
  const { laws } = derivations;
  let [inherited, missed] = [protoform, 0];
  for (const [at, law] of laws.entries()) {
    const next = law.apply(inherited);
    missed += Number(next !== inherited);
    inherited = next;
    // To miss one more law makes a difference only if it would change the word as it enters.
    if (law.apply(protoform) === protoform) continue;
    if (reflexes.includes(derivations.shown(derive(laws, protoform, at + 1))))
      return missed >= GRADES.missedByLoan ? at + 1 : undefined;
  }
  return undefined;
}
