import { withoutStress } from "../phonology/stress.ts";
import { printRule } from "../rules/print.ts";
import type { Rule } from "../rules/rule.ts";
import { evenSample } from "./chance.ts";
import { compiled, type Derivation } from "./derivation.ts";
import { nameOf } from "./differences.ts";
import { digest } from "./digest.ts";
import type { Goal } from "./goal.ts";
import type { Ground } from "./ground.ts";
import type { Change } from "./operation.ts";

export type RevisionDetail =
  | { readonly kind: "refit"; readonly law: number }
  | { readonly kind: "merge"; readonly law: number; readonly other: number }
  | { readonly kind: "prune" };

const ROOT = "the laws so far";
const SAMPLE = 24;

const sampled = new WeakMap<readonly number[], Change[]>();

/** Some of what a law does, where it stands. */
export function changesBy(law: number, derivation: Derivation): Change[] {
  const touched = derivation.touchedBy(law);
  if (!sampled.has(touched)) {
    const { targets } = derivation;
    const rule = compiled(derivation.rules[law]!, targets.inventory);
    const shown = (part: string) => targets.inventory.decode(targets.shown(part));
    const changes = evenSample(touched, SAMPLE).flatMap((example) => {
      const word = derivation.formsBefore(law)[example]!;
      return rule.sites(word).map(({ start, end }) => {
        const rewritten = rule.rewriteAt(word, start) ?? word;
        const to = shown(rewritten.slice(start, rewritten.length - (word.length - end)));
        return { word, start, end, from: shown(word.slice(start, end)), to };
      });
    });
    sampled.set(
      touched,
      changes.filter(({ from, to }) => from.join() !== to.join()),
    );
  }
  return sampled.get(touched)!;
}

const printed = new WeakMap<Rule, string>();

function lawText(rule: Rule): string {
  if (!printed.has(rule)) printed.set(rule, printRule(rule));
  return printed.get(rule)!;
}

/** The words in which a law seems to have gone too far, or not far enough. */
export function doubtsAbout(law: number, { derivation, differences }: Ground): number[] {
  const changes = new Map(
    changesBy(law, derivation).map((change) => [nameOf(change.from, change.to), change]),
  );
  const touched = new Set(derivation.touchedBy(law));
  const doubts = new Set<number>();
  for (const [name, { from, to }] of changes) {
    for (const { example } of differences.get(name) ?? []) doubts.add(example);
    const undone = [
      nameOf(to, from),
      ...from.flatMap((sound, i) => (from.length > 1 ? nameOf(to.slice(i, i + 1), [sound]) : [])),
    ];
    for (const { example } of undone.flatMap((each) => differences.get(each) ?? []))
      if (touched.has(example)) doubts.add(example);
  }
  return [...doubts].sort((a, b) => a - b);
}

/** How much two laws have in common: their outcomes, their sounds and their environments. */
function likeness(a: Profile, b: Profile): number {
  const shares = (x: ReadonlySet<string>, y: ReadonlySet<string>) => [...x].some((item) => y.has(item));
  const frame =
    a.sides.filter((side, i) => side === b.sides[i] && side !== "[]").length +
    Number(a.sides.join() === b.sides.join());
  if (shares(a.names, b.names)) return 2 + frame;
  return a.shape === b.shape && frame > 0 ? frame + Number(shares(a.results, b.results)) / 2 : 0;
}

interface Profile {
  readonly names: ReadonlySet<string>;
  readonly results: ReadonlySet<string>;
  readonly shape: string;
  readonly sides: readonly string[];
}

const profiles = new WeakMap<readonly Change[], Profile>();

function profileOf(law: number, derivation: Derivation): Profile {
  const changes = changesBy(law, derivation);
  const { target, change, left, right } = derivation.rules[law]!;
  if (!profiles.has(changes))
    profiles.set(changes, {
      names: new Set(changes.map(({ from, to }) => nameOf(from, to))),
      results: new Set(changes.map(({ to }) => to.map(withoutStress).join())),
      shape: `${target.length} ${change.length}`,
      sides: [left, right].map((side) => JSON.stringify(side)),
    });
  return profiles.get(changes)!;
}

/** After growing, shrink: goals to narrow, widen, move, merge or drop the laws so far. */
export function revisionGoals(ground: Ground): Goal[] {
  const { laws, derivation } = ground;
  const open = [...laws.keys()].filter((law) => !laws[law]!.fixed);
  if (open.length === 0) return [];
  const text = (law: number) => lawText(laws[law]!.rule);
  const wrong = (law: number) =>
    derivation.touchedBy(law).filter((example) => derivation.errors[example]! > 0);
  const leaf = (id: string, words: readonly number[], promise: number, detail: RevisionDetail): Goal => ({
    id,
    parent: ROOT,
    level: "revision",
    label: id,
    words,
    promise: promise / ground.bit,
    detail,
  });

  const refits = open.map((law) => {
    const doubts = doubtsAbout(law, ground);
    const words = [...new Set([...doubts, ...wrong(law)])].sort((a, b) => a - b);
    return leaf(`refit ${text(law)}`, words, 1 + Number(process.env.REFIT ?? 0.6) * doubts.length, {
      kind: "refit",
      law,
    });
  });
  const merges = open.flatMap((law) =>
    open
      .filter((other) => other < law)
      .map((other) => ({ other, alike: likeness(profileOf(law, derivation), profileOf(other, derivation)) }))
      .filter(({ alike }) => alike > 0)
      .sort((a, b) => b.alike - a.alike || b.other - a.other)
      .slice(0, 2)
      .map(({ other, alike }) =>
        leaf(`merge ${text(other)} with ${text(law)}`, [], 0.8 + alike / 2, { kind: "merge", law, other }),
      ),
  );
  const prune = {
    ...leaf(`prune ${digest(open.map(text).join("\n"))}`, [], 0.9, { kind: "prune" }),
    label: "drop the laws that no longer pay",
  };
  const leaves = [...new Map([...refits, ...merges, prune].map((goal) => [goal.id, goal])).values()];
  return [{ id: ROOT, level: "revision", label: `reconsider ${ROOT}`, words: [], promise: 1 }, ...leaves];
}
