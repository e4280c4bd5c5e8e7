import type { Environment, Output, Rule } from "./rule.ts";
import { environmentsOf } from "./rule.ts";
import { testedVariables, writtenVariables } from "./variants.ts";

/** The most places in a target, a change or one side of an environment. Each is a bit of an integer. */
export const MAX_PLACES = 30;

/** Each variable doubles the work of a law. */
const MAX_VARIABLES = 6;
const MAX_ENVIRONMENTS = 64;

const PARTS = ["target", "left", "right"];

/** A place of an environment can repeat one that is written before it, if both always hold one segment. */
function twinsAreSound({ target }: Rule, environment: Environment): boolean {
  const parts = { target, left: environment.left, right: environment.right };
  return (["left", "right"] as const).every((part) =>
    parts[part].every(({ same, repeat }, place) => {
      if (!same) return true;
      const first = parts[same.part][same.place];
      const isEarlier = (PARTS.indexOf(same.part) - PARTS.indexOf(part) || same.place - place) < 0;
      return isEarlier && first && !repeat && !("repeat" in first && first.repeat);
    }),
  );
}

/** Why the output at a place has no meaning in this rule, if it has none. */
export function outputFault(rule: Rule, output: Output, place: number): string | undefined {
  const below = rule.target[place];
  if (output.kind === "mapping") {
    if (below?.kind !== "set") return "a set in the change needs a set at the same place of the target";
    if (below.members.length !== output.members.length)
      return `a set of ${below.members.length} cannot map to a set of ${output.members.length}`;
  }
  if ((output.kind === "features" || output.kind === "place") && !below)
    return "these features stand over no segment of the target, so there is nothing to change";
  if ("of" in output) {
    const source = rule[output.of.part][output.of.place];
    if (!source) return `the ${output.of.part} has no place ${output.of.place + 1} to draw on`;
    if ("repeat" in source && source.repeat) return "an optional or repeated place cannot be drawn on";
    if (output.of.part !== "target" && rule.or)
      return "a law that draws on a neighbour has one environment; write a law for each";
  }
  if (output.variables && (output.kind === "nothing" || output.kind === "place"))
    return "this place of the change cannot take a variable";
  return undefined;
}

/** Why a value of the type Rule is no rule, if it is none. The engine and the printer assume that it is one. */
export function ruleFault(rule: Rule): string | undefined {
  const { target, change } = rule;
  const environments = environmentsOf(rule);
  if (environments.length > MAX_ENVIRONMENTS) return `a law has at most ${MAX_ENVIRONMENTS} environments`;
  const sides = environments.flatMap(({ left, right }) => [left, right]);
  if ([target, change, ...sides].some((part) => part.length > MAX_PLACES))
    return `a part of a law has at most ${MAX_PLACES} places`;
  if (target.length === 0 && change.every((output) => output.kind === "nothing"))
    return "the law changes nothing into nothing";
  if (target.some((place, at) => place.kind === "same" && !(place.place < at && target[place.place])))
    return "a place of the target can repeat only an earlier one";
  if (
    target.some((place) => place.kind === "set" && place.members.length === 0) ||
    sides.flat().some((context) => context.anyOf.length === 0)
  )
    return "a set is empty";
  if (!environments.every((environment) => twinsAreSound(rule, environment)))
    return "a place can repeat only an earlier one, and neither can be optional";
  if (testedVariables(rule).length > MAX_VARIABLES) return `a law has at most ${MAX_VARIABLES} variables`;
  const unbound = writtenVariables(rule).find((name) =>
    [rule, ...(rule.or ?? [])].some(
      ({ left, right }) => !testedVariables({ target, change, left, right }).includes(name),
    ),
  );
  if (unbound) return `the target or each environment must give a value to ${unbound}`;
  return change.map((output, place) => outputFault(rule, output, place)).find(Boolean);
}
