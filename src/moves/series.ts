import type { Catalogue } from "../learning/catalogue.ts";
import { neighbourOperations, plainOperations } from "../learning/operation.ts";
import { featureDistance, isVowel } from "../phonology/features.ts";
import { evenSample } from "../random.ts";
import type { MoveContext } from "./context.ts";
import type { Difference } from "./differences.ts";

const MEMBERS_AT_MOST = 4;
const FREQUENT = 5;
/** Among more kinds of difference than this, one that occurs once is not worth an analysis. */
const MANY_KINDS = 400;
/** A merger of sounds further apart than this is seldom one law. */
const FURTHEST_MEMBER = 0.5;

const plainKeys = new WeakMap<Catalogue, Map<string, string[]>>();

/** The operations that would make a difference wherever it stood. */
function plainKeysOf({ name, from, to }: Difference, catalogue: Catalogue): string[] {
  const known = plainKeys.get(catalogue) ?? new Map<string, string[]>();
  plainKeys.set(catalogue, known);
  if (!known.has(name)) {
    const simple = from.length > 0 && (from.length + to.length <= 2 || new Set(from).size === 1);
    const near = from.length !== 1 || to.length !== 1 || featureDistance(from[0]!, to[0]!) <= FURTHEST_MEMBER;
    const operations = simple && near ? plainOperations(from, to, catalogue) : [];
    known.set(
      name,
      operations.map(({ key }) => `${isVowel(from[0]!)} ${key}`),
    );
  }
  return known.get(name)!;
}

/** The copyings and assimilations that would make each of some differences. */
function neighbourKeysOf(alike: readonly Difference[], catalogue: Catalogue): string[] {
  const [first, ...others] = evenSample(alike, 3);
  const keysOf = (difference: Difference) => neighbourOperations(difference, catalogue).map(({ key }) => key);
  return keysOf(first!).filter((key) => others.every((other) => keysOf(other).includes(key)));
}

/** The names of outcomes that one operation would give together, such as p > b and t > d. */
export function seriesIn({ differences, catalogue }: MoveContext): string[][] {
  const series = new Map<string, string[]>();
  for (const [name, alike] of differences) {
    if (alike.length === 1 && differences.size > MANY_KINDS) continue;
    // One place agrees with its neighbour by chance too often.
    const keys = [
      // A frequent outcome gets a law of its own, which is then widened.
      ...(alike.length < FREQUENT ? plainKeysOf(alike[0]!, catalogue) : []),
      ...(alike.length > 1 ? neighbourKeysOf(alike, catalogue) : []),
    ];
    for (const key of keys) series.set(key, [...(series.get(key) ?? []), name]);
  }
  const count = (name: string) => differences.get(name)!.length;
  const largest = [...series.values()]
    .filter((names) => names.length > 1)
    .map((names) =>
      names
        .sort((a, b) => count(b) - count(a))
        .slice(0, MEMBERS_AT_MOST)
        .sort(),
    );
  return [...new Map(largest.map((names) => [names.join(), names])).values()];
}
