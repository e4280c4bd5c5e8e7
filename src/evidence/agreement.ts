import { rewritesIn } from "../derivation/trail.ts";
import { remember } from "../remember.ts";
import type { Rule } from "../rules/rule.ts";
import { CHAINS } from "../tuning.ts";
import { Derivations } from "./derivations.ts";
import type { Agreement, Evidence } from "./evidence.ts";

/** The words in which a law takes each sound, and those in which it gives each. `e > e j` only gives j. */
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
      changes.add(`${row} takes ${from.join(" ")}`).add(`${row} gives ${to.join(" ")}`);
    }
  return changes;
}

/** The Jaccard index. */
function overlap(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const item of a) if (b.has(item)) shared++;
  return shared / (a.size + b.size - shared || 1);
}

/** What a search adds to its laws. */
export interface Searched {
  /** The laws that it found itself. */
  readonly found: readonly Rule[];
  /** Those of them that a tool or a model proposed. The chains have neither, so they say nothing of these. */
  readonly proposed?: readonly Rule[];
  /** The cascades that its other chains ended with. */
  readonly chains: readonly (readonly Rule[])[];
  /** For each law, the cheapest cascade without it, if that costs only `margin` bits more. */
  readonly rivals?: readonly ({ readonly rules: readonly Rule[]; readonly margin: number } | undefined)[];
}

/** What the other cascades of a search say of each law that it found. */
export function agreementWith(
  { found, proposed = [], chains, rivals = [] }: Searched,
  derivations: Derivations,
): (Agreement | undefined)[] {
  const print = (rule: Rule) => derivations.print(rule);
  const own = new Set(derivations.rules.map(print));
  const novelties = new Map<readonly Rule[], { rule: string; changes: Set<string> }[]>();
  const noveltiesOf = (rules: readonly Rule[]) =>
    remember(novelties, rules, () => {
      const theirs = new Derivations(rules, derivations.pairs, derivations.reading);
      return rules.flatMap((rule, law) =>
        own.has(print(rule)) ? [] : { rule: print(rule), changes: changesBy(law, theirs) },
      );
    });
  return derivations.rules.map((rule, law) => {
    if (!found.includes(rule)) return undefined;
    const lacksIt = (rules: readonly Rule[]) => !rules.map(print).includes(print(rule));
    const witnesses = proposed.includes(rule) ? [] : chains;
    const dissenting = witnesses.filter(lacksIt);
    const near = rivals[law] && lacksIt(rivals[law].rules) ? rivals[law] : undefined;
    const changes = changesBy(law, derivations);
    const [nearest] = (near ? [near.rules] : dissenting)
      .flatMap(noveltiesOf)
      .map((other) => ({ ...other, share: overlap(changes, other.changes) }))
      .filter(({ share }) => share > 0)
      .sort((a, b) => b.share - a.share);
    return {
      agree: witnesses.length - dissenting.length,
      of: witnesses.length,
      ...(near && { margin: Math.round(10 * near.margin) / 10 }),
      ...(nearest && { rival: nearest.rule }),
    };
  });
}

export const chainsAgree = ({ agree, of }: Agreement): boolean => agree >= CHAINS.agreeing * of;

export const isSettled = (agreement: Agreement) => chainsAgree(agreement) && agreement.margin === undefined;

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
          strength: law.strength === "strong" && !isSettled(chains) ? "fair" : law.strength,
        }
      : law;
  }),
});
