import type { Output, Rule } from "./rule.ts";

/** The most places in a target, a change or one side of an environment. Each is a bit of an integer. */
export const MAX_PLACES = 30;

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
  }
  return undefined;
}

/** Why a value of the type Rule is no rule, if it is none. The engine and the printer assume that it is one. */
export function ruleFault(rule: Rule): string | undefined {
  const { target, change, left, right } = rule;
  if ([target, change, left, right].some((part) => part.length > MAX_PLACES))
    return `a part of a law has at most ${MAX_PLACES} places`;
  if (target.length === 0 && change.every((output) => output.kind === "nothing"))
    return "the law changes nothing into nothing";
  if (target.some((place, at) => place.kind === "same" && !(place.place < at && target[place.place])))
    return "a place of the target can repeat only an earlier one";
  if (
    target.some((place) => place.kind === "set" && place.members.length === 0) ||
    [...left, ...right].some((context) => context.anyOf.length === 0)
  )
    return "a set is empty";
  return change.map((output, place) => outputFault(rule, output, place)).find(Boolean);
}
