import { compiled } from "../derivation/derivation.ts";
import { isEntry } from "../derivation/entry.ts";
import { rewritesIn } from "../derivation/trail.ts";
import type { Analysis } from "../objective/analysis.ts";
import { inChartOrder } from "../phonology/chart-order.ts";
import { changeFeatures } from "../phonology/feature-change.ts";
import type { FeatureSpec } from "../phonology/feature-vector.ts";
import { hasFeatures } from "../phonology/features.ts";
import { withoutStress } from "../phonology/stress.ts";
import type { Segment } from "../phonology/word.ts";
import { mapRule } from "../rules/map-rule.ts";
import type { Context, Neighbour, Output, Rule, Sound, Target } from "../rules/rule.ts";
import { isSound, soundsOfTarget } from "../rules/rule.ts";
import { matchesSound } from "../rules/sound.ts";
import { isWordedByModel } from "../search/hypothesis.ts";

/** A class of no more members than this is easier to read as a list, unless one feature names it. */
const LISTED_AT_MOST = 3;

const ANY_SEGMENT: readonly Context[] = [{ anyOf: [{ kind: "class", features: {} }] }];

const isStress = (name: string) => name === "stress" || name === "primary";
const qualityOf = ({ syl: _, ...features }: FeatureSpec = {}) =>
  Object.keys(features).filter((name) => !isStress(name));

/** A class as the sounds that it has at one time. They keep what it says of stress. */
function spelledOut(sound: Sound, members: readonly Segment[]): Sound[] {
  const stress = Object.entries(sound.features ?? {}).filter(([name]) => isStress(name));
  return [...new Set(members.map(withoutStress))].sort(inChartOrder).map((segment) => ({
    kind: "segment",
    segment,
    ...(stress.length > 0 && { features: Object.fromEntries(stress) }),
  }));
}

const inOrder = <Test extends Neighbour>(tests: readonly Test[]) => [
  ...tests.filter(({ kind }) => kind === "class"),
  ...(tests.filter(({ kind }) => kind === "segment") as (Test & { segment: Segment })[]).sort((a, b) =>
    inChartOrder(a.segment, b.segment),
  ),
  ...tests.filter((test) => !isSound(test)),
];

function plainPlace(place: Context, present: readonly Segment[]): Context {
  if (place.variables) return place;
  const anyOf = place.anyOf.flatMap((test): Neighbour | Neighbour[] => {
    if (!isSound(test)) return test;
    const members = spelledOut(
      test,
      present.filter((segment) => matchesSound(test, segment)),
    );
    if (test.kind === "segment") return members.length > 0 ? test : [];
    const quality = qualityOf(test.features).length;
    return quality > 0 && members.length <= (quality > 1 ? LISTED_AT_MOST : 1) ? members : test;
  });
  return anyOf.length > 0 ? { ...place, anyOf: inOrder(anyOf) } : place;
}

/** A law on one segment with the sounds that it does change, where they are few, and with what each becomes. */
function plainTarget(rule: Rule, changed: readonly Segment[]): Rule {
  const { target, change } = rule;
  const [place, output] = [target[0], change[0]];
  if (!place || target.length > 1 || place.variables || changed.length === 0) return rule;
  const tests = soundsOfTarget(place);
  const testOf = (segment: Segment) => tests.findIndex((test) => matchesSound(test, segment));
  const listed = tests.flatMap((test, nth) => {
    const members = spelledOut(
      test,
      changed.filter((segment) => testOf(segment) === nth),
    );
    const isBroad =
      test.kind === "class" && members.length > (qualityOf(test.features).length > 1 ? LISTED_AT_MOST : 2);
    return (isBroad || (test.kind === "segment" && members.length > 0) ? [test] : members).map((sound) => ({
      sound,
      nth,
    }));
  });
  const sounds = inOrder(listed.map(({ sound }) => sound));
  const resultOf = (sound: Sound): readonly Segment[] | undefined => {
    if (output?.kind === "mapping") return output.members[listed.find((each) => each.sound === sound)!.nth];
    const spells =
      output?.kind === "features" &&
      sound.kind === "segment" &&
      !output.variables &&
      !Object.keys(output.features).some(isStress);
    return spells ? [changeFeatures(withoutStress(sound.segment), output.features)] : undefined;
  };
  const results = sounds.map(resultOf);
  let outputs: readonly Output[] = change;
  if (change.length === 1 && results.every((result) => result !== undefined)) {
    const isOne = new Set(results.map(String)).size === 1;
    outputs = isOne
      ? results[0]!.map((segment) => ({ kind: "segment", segment }))
      : [{ kind: "mapping", members: results }];
  }
  const first: Target = {
    ...(sounds.length === 1 ? sounds[0]! : { kind: "set", members: sounds }),
    ...(place.role && { role: place.role }),
  };
  return { ...rule, target: [first], change: outputs };
}

/** A change of features without those that every sound which it changes has already. */
function plainChange(rule: Rule, changed: readonly Segment[]): Rule {
  const [output] = rule.change;
  if (output?.kind !== "features") return rule;
  const needed = Object.entries(output.features).filter(([name, value]) =>
    changed.some((segment) => !hasFeatures(segment, { [name]: value })),
  );
  return needed.length === 0
    ? rule
    : { ...rule, change: rule.change.with(0, { ...output, features: Object.fromEntries(needed) }) };
}

/** A place that repeats a named sound is written as that sound. */
function plainRepeat(rule: Rule): Rule {
  const [first] = rule.target;
  if (first?.kind !== "segment" || first.features || rule.change.some((output) => output.kind !== "segment"))
    return rule;
  return {
    ...rule,
    target: rule.target.map((place) => (place.kind === "same" && place.place === 0 ? first : place)),
  };
}

/** `/ [] _` asks only that the target is not first, and is written `! # _`. So too for the last. */
function plainEdge(rule: Rule, side: "left" | "right"): Rule {
  const isRead = rule.change.some((output) => "of" in output && output.of.part === side);
  if (isRead || rule.or || JSON.stringify(rule[side]) !== JSON.stringify(ANY_SEGMENT)) return rule;
  const { except = [] } = rule;
  const alike = except.find(
    (each) => each[side].length === 1 && each.left.length + each.right.length === 1 && !each.syllables,
  );
  const anyOf = [...(alike ? alike[side][0]!.anyOf : []), { kind: "edge" }];
  const exception = { left: [], right: [], [side]: [{ anyOf }] };
  return { ...rule, [side]: [], except: [...except.filter((each) => each !== alike), exception] };
}

/**
 * The laws of a search in their plainest form: with no sound that is not there at their turn, and with a few sounds
 * named in place of a class. Each does to the words just what it did. A user's or a model's law stays as it was written.
 */
export function plainestLaws({ laws, tariff, derivation }: Analysis): Rule[] {
  const { inventory } = derivation;
  return laws.flatMap(({ rule, ...credit }, law) => {
    if (isEntry(rule)) return [];
    if (credit.author === "user" || isWordedByModel(credit)) return rule;
    const forms = derivation.formsBefore(law);
    const present = derivation.codesBefore(law).map((code) => inventory.segments[code]!);
    const sites = derivation
      .touchedBy(law)
      .flatMap((word) => rewritesIn(forms[word]!, derivation.lawAt(law)));
    const changed = [
      ...new Set(
        sites.flatMap(({ word, start, end }) =>
          start < end ? inventory.segments[word.charCodeAt(start)]! : [],
        ),
      ),
    ];
    // It says what to expect of members that no word has.
    const isUsersClass = (tests: readonly Neighbour[]) => tariff.prices.sets.namedAs(tests) !== undefined;
    const steps = [
      (each: Rule) => plainChange(each, changed),
      (each: Rule) => (isUsersClass(each.target.flatMap(soundsOfTarget)) ? each : plainTarget(each, changed)),
      (each: Rule) =>
        mapRule(each, {
          context: (place) => (isUsersClass(place.anyOf) ? place : plainPlace(place, present)),
        }),
      plainRepeat,
      (each: Rule) => plainEdge(each, "left"),
      (each: Rule) => plainEdge(each, "right"),
    ];
    return steps.reduce((plain, step) => {
      const next = step(plain);
      const compiledLaw = compiled(next, inventory);
      return forms.every((form) => compiledLaw.apply(form) === derivation.lawAt(law).apply(form))
        ? next
        : plain;
    }, rule);
  });
}
