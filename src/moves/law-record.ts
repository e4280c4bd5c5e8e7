import { compiled, type Derivation } from "../derivation/derivation.ts";
import type { Change } from "../learning/operation.ts";
import { withoutStress } from "../phonology/stress.ts";
import { evenSample } from "../random.ts";
import { nameOf } from "./differences.ts";
import type { Ground } from "./ground.ts";

/** What a law does where it stands, from a sample of the words that it changes. */
export interface LawRecord {
  readonly changes: readonly (Change & { readonly example: number })[];
  /** One change of each name. */
  readonly kinds: ReadonlyMap<string, Change>;
  readonly results: ReadonlySet<string>;
  /** The segments that it takes and gives. */
  readonly sounds: ReadonlySet<string>;
  readonly shape: string;
  readonly sides: readonly string[];
}

const SAMPLE = 24;

const records = new WeakMap<readonly number[], LawRecord>();

export function recordOf(law: number, derivation: Derivation): LawRecord {
  const touched = derivation.touchedBy(law);
  if (records.has(touched)) return records.get(touched)!;
  const { targets } = derivation;
  const { target, change, left, right } = derivation.rules[law]!;
  const rule = compiled(derivation.rules[law]!, targets.inventory);
  const shown = (part: string) => targets.inventory.decode(targets.shown(part));
  const changes = evenSample(touched, SAMPLE).flatMap((example) => {
    const word = derivation.formsBefore(law)[example]!;
    return rule.sites(word).flatMap(({ start, end }) => {
      const rewritten = rule.rewriteAt(word, start) ?? word;
      const from = shown(word.slice(start, end));
      const to = shown(rewritten.slice(start, rewritten.length - (word.length - end)));
      return from.join() === to.join() ? [] : { example, word, start, end, from, to };
    });
  });
  const kinds = new Map(changes.map((each) => [nameOf(each.from, each.to), each]));
  const record = {
    changes,
    kinds,
    results: new Set([...kinds.values()].map(({ to }) => to.map(withoutStress).join())),
    sounds: new Set([...kinds.values()].flatMap(({ from, to }) => [...from, ...to].map(withoutStress))),
    shape: `${target.length} ${change.length}`,
    sides: [left, right].map((side) => JSON.stringify(side)),
  };
  records.set(touched, record);
  return record;
}

/** The words in which a law seems to have gone too far, or not far enough. */
export function doubtsAbout(law: number, { derivation, differences }: Ground): number[] {
  const [before, after] = [derivation.formsBefore(law), derivation.formsBefore(law + 1)];
  const doubts = new Set<number>();
  for (const [name, { from, to }] of recordOf(law, derivation).kinds) {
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
  if (overlap(a.kinds, b.kinds)) return 2 + frame;
  return a.shape === b.shape && frame > 0 ? frame + Number(overlap(a.results, b.results)) / 2 : 0;
}
