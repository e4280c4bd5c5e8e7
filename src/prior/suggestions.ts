import type { Catalogue } from "../learning/catalogue.ts";
import {
  type LearnedEnvironment,
  learnEnvironments,
  type Question,
  type Site,
  withCondition,
} from "../learning/environment.ts";
import { type Operation, ruleFor } from "../learning/operation.ts";
import { conditionsOf, SLOTS, TARGET } from "../learning/slots.ts";
import { parseRule } from "../rules/parse.ts";
import type { Rule } from "../rules/rule.ts";
import { soundsOfTarget } from "../rules/rule.ts";
import { changeNames } from "./anatomy.ts";
import type { Fragment } from "./prior.ts";

const skeletons = new WeakMap<Fragment, Rule>();

/** A law with a fragment's target and environment. Text that is no law's is an InputError. */
export function skeletonOf(fragment: Fragment): Rule {
  const { target = "[]", left, right } = fragment;
  if (!skeletons.has(fragment))
    skeletons.set(fragment, parseRule(`${target} > a / ${[...left, "_", ...right].join(" ")}`));
  return skeletons.get(fragment)!;
}

/**
 * The environment among the prior's fragments that beats all those `found`, if one does. The learner prices an
 * environment place by place, so it passes over one that is cheap only as a whole.
 */
export function suggestedEnvironments(
  found: readonly LearnedEnvironment[],
  operation: Operation,
  sites: readonly Site[],
  catalogue: Catalogue,
  question: Omit<Question, "count">,
): LearnedEnvironment[] {
  const { prices } = catalogue;
  const { prior, star, features } = prices.grammar;
  if (!prior || features === "none") return [];
  const given = question.given ?? [];
  const inserts = operation.rest === undefined;
  const changes = changeNames(ruleFor(operation, given, catalogue));
  const suggested = prior.fragments.flatMap((fragment) => {
    if (fragment.change !== undefined && !changes.includes(fragment.change)) return [];
    const skeleton = skeletonOf(fragment);
    const places = conditionsOf(skeleton, catalogue);
    const [target] = skeleton.target;
    if (!places || (fragment.target !== undefined && inserts !== !target)) return [];
    if (!star && places.some((tests, slot) => tests && SLOTS[slot]!.reach === "vowel")) return [];
    const conditions = places.map((tests, slot) => tests ?? given[slot]);
    const open = { ...question, given: conditions, hints: [], count: 1, depth: 1 };
    // A target of the fragment's is taken as it stands only where the sites of every sound were weighed.
    const tests =
      fragment.target && target && !question.unweighed?.length && catalogue.testsFor(soundsOfTarget(target));
    const fixed = tests ? { ...open, given: withCondition(conditions, TARGET, tests), slots: [] } : undefined;
    return [{ ...open, slots: inserts ? [] : [TARGET] }, fixed ?? []]
      .flat()
      .flatMap((asked) => learnEnvironments(sites, catalogue, asked));
  });
  const worth = ({ conditions, gain, loss }: LearnedEnvironment) =>
    gain - loss - question.bit * prices.ofRule(ruleFor(operation, conditions, catalogue));
  const bar = Math.max(0, ...found.map(worth)) + 1e-9;
  return suggested
    .filter((each) => worth(each) > bar)
    .sort((a, b) => worth(b) - worth(a))
    .slice(0, 1);
}
