import { rewritesIn } from "../derivation/trail.ts";
import type { Rule } from "../rules/rule.ts";
import { CHAINS } from "../tuning.ts";
import { Derivations } from "./derivations.ts";
import type { Agreement, Evidence } from "./evidence.ts";

/** Each change that a law makes, with its word. `e > e j` and `∅ > j / e _` are the same change. */
function changesBy(law: number, derivations: Derivations): Set<string> {
  const { rows, laws, inventory } = derivations;
  const changes = new Set<string>();
  for (const [row, { forms }] of rows.entries())
    for (const { word, start, end, written } of forms[law] === forms[law + 1]
      ? []
      : rewritesIn(forms[law]!, laws[law]!)) {
      const [from, to] = [word.slice(start, end), written].map((form) =>
        inventory.decode(derivations.shown(form)),
      ) as [string[], string[]];
      while (from.length > 0 && from[0] === to[0]) [from, to].map((side) => side.shift());
      while (from.length > 0 && from.at(-1) === to.at(-1)) [from, to].map((side) => side.pop());
      changes.add(`${row}\t${from.join(" ")}\t${to.join(" ")}`);
    }
  return changes;
}

/** The Jaccard index. */
function overlap(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const item of a) if (b.has(item)) shared++;
  return shared / (a.size + b.size - shared || 1);
}

/** The same changes with one side left out: the words in which a sound is taken, or in which one is given. */
const sidesOf = (changes: ReadonlySet<string>) =>
  new Set(
    [...changes].flatMap((change) => [change.replace(/\t[^\t]*$/u, ">"), change.replace(/\t[^\t]*\t/u, "<")]),
  );

/** For each law, how many of some other cascades have a law that makes the same changes in the same words. */
export function agreementWith(chains: readonly (readonly Rule[])[], derivations: Derivations): Agreement[] {
  const others = chains.map((rules) => {
    const theirs = new Derivations(rules, derivations.pairs, derivations.reading);
    return rules.map((rule, law) => ({ rule, changes: changesBy(law, theirs) }));
  });
  return derivations.rules.map((rule, law) => {
    const changes = changesBy(law, derivations);
    const dissenting = others.filter(
      (laws) => !laws.some((other) => overlap(changes, other.changes) >= CHAINS.sameSites),
    );
    const sides = sidesOf(changes);
    const [nearest] = dissenting
      .flat()
      .map((other) => ({
        rule: derivations.print(other.rule),
        share: overlap(sides, sidesOf(other.changes)),
      }))
      .filter((other) => other.share > 0 && other.rule !== derivations.print(rule))
      .sort((a, b) => b.share - a.share);
    return {
      agree: chains.length - dissenting.length,
      of: chains.length,
      ...(nearest && { rival: nearest.rule }),
    };
  });
}

/** One chain in four may miss a true law by bad luck. */
export const chainsAgree = ({ agree, of }: Agreement): boolean => of > 0 && agree >= CHAINS.agreeing * of;

/** The evidence with what the chains say of each law that the search found. A law is strong only if they agree on it. */
export const withAgreement = (
  evidence: Evidence,
  agreement: readonly (Agreement | undefined)[],
): Evidence => ({
  ...evidence,
  laws: evidence.laws.map((law, at) => {
    const chains = agreement[at];
    return chains
      ? {
          ...law,
          chains,
          strength: law.strength === "strong" && !chainsAgree(chains) ? "fair" : law.strength,
        }
      : law;
  }),
});
