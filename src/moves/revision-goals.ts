import { digest } from "../digest.ts";
import { weightedOrder } from "../random.ts";
import { printRule } from "../rules/print.ts";
import type { Rule } from "../rules/rule.ts";
import type { Goal } from "../search/goal.ts";
import type { Ground } from "./ground.ts";
import { doubtsAbout, likeness, recordOf } from "./law-record.ts";

export type RevisionDetail =
  | { readonly kind: "refit"; readonly law: number }
  | { readonly kind: "merge"; readonly law: number; readonly other: number }
  | { readonly kind: "retract"; readonly law: number }
  | { readonly kind: "prune" };

const ROOT = "the laws so far";
/** The share of the words in doubt that a refit is expected to mend. */
const MENDABLE = 0.4;
const RETRACTIONS = 4;
/** A law longer than this may be making up for a wrong place in the cascade. */
const PLAIN_LAW_BITS = 22;

const printed = new WeakMap<Rule, string>();

function lawText(rule: Rule): string {
  if (!printed.has(rule)) printed.set(rule, printRule(rule));
  return printed.get(rule)!;
}

/** By how many bits a law is longer than a plain one. */
export const excessOf = (law: number, { laws, catalogue }: Ground): number =>
  Math.max(0, catalogue.prices.ofLaw(laws[law]!) - PLAIN_LAW_BITS);

/** After growing, shrink: goals to narrow, widen, move, merge or drop the laws so far. */
export function revisionGoals(ground: Ground): Goal[] {
  const { laws, derivation, bit } = ground;
  const open = [...laws.keys()].filter((law) => !laws[law]!.fixed);
  if (open.length === 0) return [];
  const text = (law: number) => lawText(laws[law]!.rule);
  const cascade = digest(open.map(text).join("\n"));
  const leaf = (
    label: string,
    promise: number,
    detail: RevisionDetail,
    words: readonly number[] = [],
  ): Goal => ({
    id: label,
    parent: ROOT,
    level: "revision",
    label,
    words,
    promise: promise / bit,
    detail,
  });
  /** A goal that is worth asking of every new cascade. */
  const afresh = (goal: Goal): Goal => ({ ...goal, id: `${goal.id} in ${cascade}` });

  const refits = open.map((law) => {
    const doubts = doubtsAbout(law, ground);
    const wrong = derivation.touchedBy(law).filter((example) => derivation.errors[example]! > 0);
    const promise = 1 + MENDABLE * doubts.length + (bit * excessOf(law, ground)) / 2;
    return leaf(
      `refit ${text(law)}`,
      promise,
      { kind: "refit", law },
      [...new Set([...doubts, ...wrong])].sort((a, b) => a - b),
    );
  });
  const records = laws.map((_, law) => recordOf(law, derivation));
  const merges = open.flatMap((law) =>
    open
      .flatMap((other) => {
        const alike = other < law ? likeness(records[law]!, records[other]!) : 0;
        return alike > 0 ? { other, alike } : [];
      })
      .sort((a, b) => b.alike - a.alike || b.other - a.other)
      .slice(0, 2)
      .map(({ other, alike }) =>
        leaf(`merge ${text(other)} with ${text(law)}`, 0.8 + alike / 2, { kind: "merge", law, other }),
      ),
  );
  const prune = afresh(leaf("drop the laws that no longer pay", 0.9, { kind: "prune" }));
  const suspicion = (i: number) => refits[i]!.promise * bit - 1;
  const retractions = weightedOrder(
    [...open.keys()].filter((i) => suspicion(i) > 0.5),
    suspicion,
    Number.parseInt(cascade, 36),
  )
    .slice(0, RETRACTIONS)
    .map((i) => afresh(leaf(`retract ${text(open[i]!)}`, 0.1, { kind: "retract", law: open[i]! })));
  const leaves = [
    ...new Map([...refits, ...merges, prune, ...retractions].map((goal) => [goal.id, goal])).values(),
  ];
  return [{ id: ROOT, level: "revision", label: `reconsider ${ROOT}`, words: [], promise: 1 }, ...leaves];
}
