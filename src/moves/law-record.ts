import { compiled } from "../derivation/derivation.ts";
import type { Change } from "../learning/operation.ts";
import type { Coded } from "../phonology/inventory.ts";
import { withoutStress } from "../phonology/stress.ts";
import { evenSample } from "../random.ts";
import { printRule } from "../rules/print.ts";
import type { Rule } from "../rules/rule.ts";
import type { Goal } from "../search/goal.ts";
import type { MoveContext } from "./context.ts";
import { nameOf } from "./differences.ts";

/** What a law does where it stands, from a sample of the words that it changes. */
export interface LawRecord {
  readonly changes: readonly (Change & { readonly example: number })[];
  /** One change of each name. */
  readonly kinds: ReadonlyMap<string, Change>;
  readonly sources: ReadonlySet<string>;
  readonly results: ReadonlySet<string>;
  /** The segments that it takes and gives. */
  readonly sounds: ReadonlySet<string>;
  readonly shape: string;
  readonly sides: readonly string[];
  readonly takesDoubles: boolean;
}

const SAMPLE = 24;

const doubtsByLaw = new WeakMap<MoveContext, (readonly number[])[]>();
const records = new WeakMap<readonly number[], LawRecord>();

/** What a rule does to a sample of some words, given every word's form before it. */
export function changesBy(
  rule: Rule,
  words: readonly number[],
  forms: readonly Coded[],
  context: MoveContext,
): LawRecord["changes"] {
  const { inventory } = context.catalogue;
  const law = compiled(rule, inventory);
  const shown = (part: string) => inventory.decode(context.shown(part));
  const changes = evenSample(words, SAMPLE).flatMap((example) => {
    const word = forms[example]!;
    return law.sites(word).flatMap(({ start, end }) => {
      const rewritten = law.rewriteAt(word, start) ?? word;
      const from = shown(word.slice(start, end));
      const to = shown(rewritten.slice(start, rewritten.length - (word.length - end)));
      return from.join() === to.join() ? [] : { example, word, start, end, from, to };
    });
  });
  // The loss of a sound beside its twin is the shortening of a double, as which it can join others.
  const doubles = changes.flatMap((change) => {
    const { word, start, end, from, to } = change;
    const first = [start, start - 1].find((at) => word[at] === word[at + 1]);
    if (end !== start + 1 || to.length > 0 || first === undefined) return [];
    return { ...change, start: first, end: first + 2, from: [...from, ...from], to: from };
  });
  return doubles.length === changes.length ? doubles : changes;
}

export function recordOf(law: number, context: MoveContext): LawRecord {
  const { derivation } = context.residual;
  const touched = derivation.touchedBy(law);
  if (records.has(touched)) return records.get(touched)!;
  const { target, change, left, right } = derivation.rules[law]!;
  const changes = changesBy(derivation.rules[law]!, touched, derivation.formsBefore(law), context);
  const kinds = new Map(changes.map((each) => [nameOf(each.from, each.to), each]));
  const record = {
    changes,
    kinds,
    sources: new Set([...kinds.values()].flatMap(({ from }) => from.map(withoutStress))),
    results: new Set([...kinds.values()].map(({ to }) => to.map(withoutStress).join())),
    sounds: new Set([...kinds.values()].flatMap(({ from, to }) => [...from, ...to].map(withoutStress))),
    shape: `${target.length} ${change.length}`,
    sides: [left, right].map((side) => JSON.stringify(side)),
    takesDoubles: changes.every(({ from }) => from.length === 2 && from[0] === from[1]),
  };
  records.set(touched, record);
  return record;
}

/** The words in which a law seems to have gone too far, or not far enough. */
export function doubtsAbout(law: number, context: MoveContext): readonly number[] {
  const known = doubtsByLaw.get(context) ?? [];
  doubtsByLaw.set(context, known);
  known[law] ??= findDoubts(law, context);
  return known[law];
}

function findDoubts(law: number, context: MoveContext): number[] {
  const { differences } = context;
  const { derivation } = context.residual;
  const [before, after] = [derivation.formsBefore(law), derivation.formsBefore(law + 1)];
  const doubts = new Set<number>();
  for (const [name, { from, to }] of recordOf(law, context).kinds) {
    for (const { example } of differences.get(name) ?? []) doubts.add(example);
    const parts = from.length > 1 ? from.map((sound, i) => nameOf(to.slice(i, i + 1), [sound])) : [];
    for (const undone of [nameOf(to, from), ...parts])
      for (const { example } of differences.get(undone) ?? [])
        if (before[example] !== after[example]) doubts.add(example);
  }
  return [...doubts].sort((a, b) => a - b);
}

export const overlap = <T>(a: { keys(): Iterable<T> }, b: { has(item: T): boolean }): boolean => {
  for (const item of a.keys()) if (b.has(item)) return true;
  return false;
};

/** How much two laws have in common: their outcomes, their sounds and their environments. */
export function likeness(a: LawRecord, b: LawRecord): number {
  const [left, right] = [a.sides[0] === b.sides[0], a.sides[1] === b.sides[1]];
  const frame =
    Number(left && a.sides[0] !== "[]") + Number(right && a.sides[1] !== "[]") + Number(left && right);
  if (overlap(a.kinds, b.kinds) || (a.takesDoubles && b.takesDoubles)) return 2 + frame;
  return a.shape === b.shape && frame > 0 ? frame + Number(overlap(a.results, b.results)) / 2 : 0;
}

/** The words that a law changes and that still come out wrong. */
export const failuresOf = (law: number, { residual }: MoveContext): number[] =>
  residual.derivation.touchedBy(law).filter((word) => residual.faults(word) > 0);

/** The share of one law's words that another changes too. */
export function sharedWords(law: number, other: number, { residual: { derivation } }: MoveContext): number {
  const touched = derivation.touchedBy(law);
  const [before, after] = [derivation.formsBefore(other), derivation.formsBefore(other + 1)];
  return touched.filter((word) => before[word] !== after[word]).length / (touched.length || 1);
}

const printed = new WeakMap<Rule, string>();

export function lawText(law: number, { laws }: MoveContext): string {
  const { rule } = laws[law]!;
  if (!printed.has(rule)) printed.set(rule, printRule(rule));
  return printed.get(rule)!;
}

/** The positions of the laws that a move may change. */
export const openLaws = ({ laws }: MoveContext): number[] =>
  [...laws.keys()].filter((law) => !laws[law]!.fixed);

const ROOT = "the laws so far";

/** Leaves that reconsider laws, under the parent that they all share. */
export function revisionGoals(
  leaves: readonly (Omit<Goal, "id" | "level" | "words"> & Partial<Goal>)[],
): Goal[] {
  if (leaves.length === 0) return [];
  const goals = leaves.map(
    (leaf): Goal => ({ id: leaf.label, parent: ROOT, level: "revision", words: [], ...leaf }),
  );
  return [{ id: ROOT, level: "revision", label: `reconsider ${ROOT}`, words: [], promise: 1 }, ...goals];
}
