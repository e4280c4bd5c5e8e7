import { type Catalogue, FIRST_SEGMENT } from "../learning/catalogue.ts";
import { type LearnedEnvironment, learnEnvironments, withCondition } from "../learning/environment.ts";
import { allowsChange } from "../learning/feature-sets.ts";
import {
  type Change,
  conditionsFor,
  neighbourOperations,
  type Operation,
  operation,
  plainOperations,
  ruleFor,
} from "../learning/operation.ts";
import { type Conditions, TARGET } from "../learning/slots.ts";
import { isProcess } from "../objective/familiarity.ts";
import { BITS } from "../objective/price.ts";
import { inChartOrder } from "../phonology/chart-order.ts";
import { featureChangeFor } from "../phonology/feature-change.ts";
import { withoutStress } from "../phonology/stress.ts";
import type { Segment } from "../phonology/word.ts";
import { suggestedEnvironments } from "../prior/suggestions.ts";
import { type CompiledRule, compileRule } from "../rules/engine.ts";
import type { Rule } from "../rules/rule.ts";
import type { Ground } from "./ground.ts";
import { scepticism } from "./scepticism.ts";
import { type Position, type Scales, weighEverySound, weighSites } from "./weighing.ts";

/** An operation, with the sounds that it is first tried on. */
export interface Family {
  readonly operation: Operation;
  readonly sounds: readonly Segment[];
  /** The share of the changes that it accounts for. */
  readonly support: number;
}

export interface Fit {
  readonly rule: Rule;
  readonly position: Position;
  readonly family: Family;
  readonly conditions: Conditions;
  /** Roughly the error that it takes away, less its price. */
  readonly worth: number;
}

export interface Clues extends Scales {
  readonly hints?: readonly Conditions[];
}

const templates = new WeakMap<Catalogue, Map<string, CompiledRule>>();

/** The operation as a law that applies wherever it can. */
function templateOf(of: Operation, catalogue: Catalogue): CompiledRule {
  const known = templates.get(catalogue) ?? new Map<string, CompiledRule>();
  templates.set(catalogue, known);
  if (!known.has(of.key))
    known.set(of.key, compileRule(ruleFor(of, conditionsFor(of, catalogue), catalogue), catalogue.inventory));
  return known.get(of.key)!;
}

/** The operations that would make these changes, those that make most of them first. */
export function familiesOf(
  changes: readonly Change[],
  { catalogue, derivation: { targets } }: Ground,
): Family[] {
  const { inventory } = catalogue;
  const distinct = [...new Map(changes.map((change) => [`${change.from}>${change.to}`, change])).values()];
  const operations = [
    ...distinct.flatMap(({ from, to }) => plainOperations(from, to, catalogue)),
    ...changes.slice(0, 3).flatMap((change) => neighbourOperations(change, catalogue)),
  ];
  if (distinct.length > 1 && distinct.every(({ from, to }) => from.length === 1 && to.length === 1)) {
    const features = featureChangeFor(distinct.map(({ from, to }) => [from[0]!, to[0]!]));
    if (features && isProcess(features) && allowsChange(catalogue.prices.grammar, features))
      operations.push(operation([], [{ kind: "features", features }]));
  }
  const makes = (template: CompiledRule, { word, start, end, to }: Change) => {
    const rewritten = template.endAt(word, start) === end && template.rewriteAt(word, start)!;
    const written = rewritten !== false && rewritten.slice(start, rewritten.length - (word.length - end));
    return written !== false && targets.shown(written) === inventory.encode(to);
  };
  return [...new Map(operations.map((each) => [each.key, each])).values()]
    .map((each) => {
      const made = changes.filter((change) => makes(templateOf(each, catalogue), change));
      const sounds = [...new Set(made.flatMap(({ from }) => from.slice(0, 1).map(withoutStress)))].sort(
        inChartOrder,
      );
      return { operation: each, sounds, support: made.length / changes.length };
    })
    .filter(({ support }) => support > 0)
    .sort((a, b) => b.support - a.support);
}

function kindOf(sounds: readonly Segment[], catalogue: Catalogue) {
  const kinds = new Set(sounds.map((sound) => catalogue.literal(sound).only));
  return kinds.size === 1 ? [...kinds][0] : undefined;
}

const surchargeFor = ({ change }: Operation) => (change[0]?.kind === "features" ? BITS.law + BITS.major : 0);

/** The best laws that an operation on some sounds can make at a position. */
export function fit(position: Position, family: Family, clues: Clues, { catalogue, bit }: Ground): Fit[] {
  const { operation, sounds } = family;
  const { segments } = catalogue.inventory;
  const inserts = operation.rest === undefined;
  const present = position.derivation.codesBefore(position.at);
  const codes = new Set(present.filter((code) => sounds.includes(withoutStress(segments[code]!))));
  const sites = weighSites(position, templateOf(operation, catalogue), inserts ? undefined : codes, clues);
  const required = conditionsFor(operation, catalogue);
  const question = {
    ...scepticism(sites, position.derivation, bit),
    given: inserts
      ? required
      : withCondition(
          required,
          TARGET,
          sounds.map((sound) => catalogue.literal(sound)),
        ),
    hints: clues.hints,
    surcharge: surchargeFor(operation),
    unweighed: present.filter((code) => !codes.has(code)).map((code) => code + FIRST_SEGMENT),
    count: 1,
    targetKind: kindOf(sounds, catalogue),
  };
  const found = learnEnvironments(sites, catalogue, question);
  found.push(...suggestedEnvironments(found, operation, sites, catalogue, question));
  return found.map(({ conditions, gain, loss }: LearnedEnvironment) => {
    const rule = ruleFor(operation, conditions, catalogue);
    return { rule, position, family, conditions, worth: gain - loss - bit * catalogue.prices.ofRule(rule) };
  });
}

/** The same law for more sounds, where others change alike in its environment. */
export function widen(narrow: Fit, operation: Operation, clues: Clues, ground: Ground): Fit[] {
  const { catalogue, bit } = ground;
  const { position } = narrow;
  if (
    operation.rest === undefined ||
    operation.change.filter(({ kind }) => kind === "segment").length > 1 ||
    operation.reads !== narrow.family.operation.reads
  )
    return [];
  const targetKind = kindOf(narrow.family.sounds, catalogue);
  const open = targetKind === "vowels" ? catalogue.vowel : targetKind ? catalogue.consonant : catalogue.any;
  const environment = withCondition(narrow.conditions, TARGET, [open]);
  const sites = weighEverySound(
    position,
    compileRule(ruleFor(operation, environment, catalogue), catalogue.inventory),
    clues,
  );
  const [best] = learnEnvironments(sites, catalogue, {
    bit,
    surcharge: surchargeFor(operation),
    given: [[open]],
    targetKind,
    slots: [TARGET],
    count: 1,
    depth: 1,
  });
  if (!best) return [];
  const target = best.conditions[TARGET]!;
  const passing = position.derivation
    .codesBefore(position.at)
    .filter((code) => target.some((test) => catalogue.passes(test, code + FIRST_SEGMENT)));
  const sounds = [...new Set(passing.map((code) => withoutStress(catalogue.inventory.segments[code]!)))].sort(
    inChartOrder,
  );
  if (sounds.every((sound) => narrow.family.sounds.includes(sound))) return [];
  const hints = [withCondition(environment, TARGET, target)];
  return fit(position, { operation, sounds, support: 1 }, { ...clues, hints }, ground);
}

export const bestFirst = (fits: readonly Fit[]): Fit[] => fits.toSorted((a, b) => b.worth - a.worth);
