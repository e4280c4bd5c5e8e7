import type { Segment } from "../../phonology/word.ts";
import type { Environment, Position, Rule } from "../rule.ts";
import { variantsOf } from "../variants.ts";
import { type Case, casesOf, type Group } from "./cases.ts";
import { isAmbiguous, narrowed, placesOf, speltOut } from "./places.ts";
import { type Branch, isKept, type Members, type Sides, type Step } from "./step.ts";

/** A law with a value put in for each variable, and what it does. */
export interface Instance {
  readonly rule: Rule;
  readonly environments: readonly Environment[];
  readonly cases: readonly Case[];
}

/** The symbols that a word may hold between laws. */
export interface Alphabet {
  readonly sounds: readonly Segment[];
  readonly dividers: readonly string[];
  readonly raw: boolean;
}

/** The instances that can apply to these segments. Where several match at one place, the first is taken. */
export function instancesOf(law: Rule, segments: readonly Segment[], raw: boolean): Instance[] {
  const variants = variantsOf(law);
  const count = 1 + (law.or?.length ?? 0);
  return variants.flatMap((rule, at) => {
    const cases = at % count === 0 ? casesOf(rule, segments, raw) : [];
    return cases.length > 0 ? { rule, environments: variants.slice(at, at + count), cases } : [];
  });
}

export const sidesOf = ({ left, right }: Environment, { sounds, raw }: Alphabet): Sides => ({
  left: placesOf(left.toReversed(), sounds, raw),
  right: placesOf(right, sounds, raw),
});

/** The sides of an environment, in which a place must hold one of a group, or no segment if that is empty. */
export function holding(sides: Sides, side: keyof Sides, index: number, group: Group): Sides {
  const place = sides[side][index]!;
  const sounds = group.filter((sound) => place.sounds.includes(sound));
  const held: Members = group.length > 0 ? { sounds } : { sounds, signs: place.signs, edge: place.edge };
  return { ...sides, [side]: sides[side].with(index, { ...place, held }) };
}

/** The index, counted outward, of a place of the environment. */
export const outwardIndex = ({ left }: Environment, { part, place }: Position): number =>
  part === "left" ? left.length - 1 - place : place;

/** Two sides of a divider are one gap, which takes one insertion. Undefined if the left side cannot say where. */
function firstInGap({ left, right }: Sides, { sounds, dividers }: Alphabet): Sides | undefined {
  if (left.length === 0) return { left: [{ sounds, edge: true, name: "[]" }], right };
  const [passed, nearest] = left;
  const onlyDividers =
    passed!.repeat && passed!.sounds.length === 0 && passed!.signs?.length === dividers.length;
  return onlyDividers && !nearest!.repeat && !nearest!.signs?.length
    ? { left: left.slice(1), right }
    : undefined;
}

/** Less what changes nothing. A longer target that stays as it is may still block another site. */
function changing(branch: Branch): Branch[] {
  if (branch.inserted) return branch.inserted.length > 0 ? [branch] : [];
  if (branch.rewrites[0]!.length > 1) return [branch];
  const mapping = branch.rewrites.flat(2).filter((pair) => !isKept(pair));
  return mapping.length > 0 ? [{ ...branch, rewrites: [[mapping]] }] : [];
}

/** A law that names no syllable and repeats no neighbour, as one step. Undefined if it needs marks even so. */
export function directStep(instances: readonly Instance[], alphabet: Alphabet): Step | undefined {
  const { dividers } = alphabet;
  const spelt = (all: readonly Sides[]) => all.flatMap((sides) => speltOut(sides, dividers) ?? []);
  const branches: Branch[] = [];
  for (const { rule, environments, cases } of instances) {
    const whole = environments.map((environment) => sidesOf(environment, alphabet));
    const exceptions = spelt((rule.except ?? []).map((exception) => sidesOf(exception, alphabet)));
    if (exceptions.some(({ left, right }) => left.length + right.length === 0)) continue;
    for (const { neighbours, ...change } of cases) {
      const held = (sides: Sides) =>
        neighbours.reduce(
          (now, [source, group]) =>
            holding(now, source.part as keyof Sides, outwardIndex(rule, source), group),
          sides,
        );
      const possible = spelt(whole.map(held));
      if (possible.some(({ left, right }) => isAmbiguous(left) || isAmbiguous(right))) return undefined;
      const inGap = change.inserted && dividers.length > 0;
      const placed = possible.flatMap((sides) => (inGap ? (firstInGap(sides, alphabet) ?? []) : sides));
      if (placed.length < possible.length || (inGap && exceptions.length > 0)) return undefined;
      if (placed.length > 0) branches.push({ ...change, environments: placed.map(narrowed), exceptions });
    }
  }
  // An instance that changes nothing still keeps a later one from the site.
  if (instances.length > 1) return branches.some(({ inserted }) => inserted) ? undefined : branches;
  return branches.flatMap(changing);
}
