import { changeFeatures } from "../phonology/feature-change.ts";
import type { Qualifiers, Variables } from "../phonology/feature-matrix.ts";
import type { FeatureSpec } from "../phonology/feature-vector.ts";
import { mapRule } from "./map-rule.ts";
import type { Rule } from "./rule.ts";
import { contextsOf, isSound, testsOf } from "./rule.ts";

const nameOf = (variable: string) => variable.replace("-", "");

const namesIn = (places: readonly Qualifiers[]) => [
  ...new Set(places.flatMap(({ variables = {} }) => Object.values(variables).map(nameOf))),
];

/** The variables that a rule tests. */
export const testedVariables = (rule: Rule): string[] => namesIn([...rule.target, ...contextsOf(rule)]);

/** The variables that a rule's change takes a value from. */
export const writtenVariables = (rule: Rule): string[] => namesIn(rule.change);

/** The rule with a value put in for each variable. */
function bound(rule: Rule, values: ReadonlyMap<string, boolean>): Rule {
  const featuresOf = (variables: Variables): FeatureSpec =>
    Object.fromEntries(
      Object.entries(variables).map(([feature, variable]) => [
        feature,
        values.get(nameOf(variable)) !== variable.startsWith("-"),
      ]),
    );
  const narrowed = <Part extends object>(part: Part & { features?: FeatureSpec }, variables: Variables) => ({
    ...part,
    features: { ...part.features, ...featuresOf(variables) },
  });
  return mapRule(rule, {
    target({ variables, ...place }) {
      if (!variables || place.kind === "same") return place;
      if (place.kind !== "set") return narrowed(place, variables);
      return { ...place, members: place.members.map((member) => narrowed(member, variables)) };
    },
    context: ({ variables, ...place }) =>
      variables
        ? { ...place, anyOf: place.anyOf.map((test) => (isSound(test) ? narrowed(test, variables) : test)) }
        : place,
    output({ variables, ...output }) {
      if (!variables || output.kind === "nothing" || output.kind === "place") return output;
      if (output.kind !== "mapping") return narrowed(output, variables);
      const changed = (segment: string) => changeFeatures(segment, featuresOf(variables));
      return { ...output, members: output.members.map((member) => member.map(changed)) };
    },
  });
}

/** How many sounds a rule's variants test in all, which is what it takes of memory. */
export function soundsInVariants(rule: Rule): number {
  const count = (part: Partial<Rule>) =>
    testsOf({ target: [], change: [], left: [], right: [], ...part }).length;
  const { target, except = [], or = [] } = rule;
  // Each variant has the target and all the exceptions, and an environment with no sound still takes room.
  const shared = count({ target, except }) + except.length + 1;
  return (
    2 ** testedVariables(rule).length *
    (shared * (1 + or.length) + count({ ...rule, target: [], except: [] }))
  );
}

/**
 * A rule as rules with one environment and no variables. They apply together, and where several match at one
 * place the first is taken. Each keeps the rule's exceptions.
 */
export function variantsOf(rule: Rule): Rule[] {
  const names = testedVariables(rule);
  if (names.length === 0 && !rule.or) return [rule];
  const settings = Array.from(
    { length: 2 ** names.length },
    (_, bits) => new Map(names.map((name, at) => [name, (bits & (1 << at)) === 0])),
  );
  return settings.flatMap((values) => {
    const { or = [], left, right, syllables, ...change } = bound(rule, values);
    return [{ left, right, ...(syllables && { syllables }) }, ...or].map((where) => ({
      ...change,
      ...where,
    }));
  });
}
