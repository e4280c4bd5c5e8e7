import { compiled } from "../derivation/derivation.ts";
import { type Catalogue, FIRST_SEGMENT } from "../learning/catalogue.ts";
import type { Question, Site } from "../learning/environment.ts";
import { learnEnvironments, withCondition } from "../learning/environment.ts";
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
import { type Conditions, environmentFor, SLOTS, TARGET } from "../learning/slots.ts";
import { isProcess } from "../objective/familiarity.ts";
import { inChartOrder } from "../phonology/chart-order.ts";
import { featureChangeFor } from "../phonology/feature-change.ts";
import type { FeatureSpec } from "../phonology/feature-vector.ts";
import type { SegmentKind } from "../phonology/features.ts";
import { hasFeatures, kindOfSegment } from "../phonology/features.ts";
import { withoutStress } from "../phonology/stress.ts";
import type { Segment } from "../phonology/word.ts";
import { suggestedEnvironments } from "../prior/suggestions.ts";
import { type CompiledRule, compileRule } from "../rules/engine.ts";
import type { Rule } from "../rules/rule.ts";
import { DRAFTING, LAW } from "../tuning.ts";
import type { MoveContext } from "./context.ts";
import type { Focus, Placement, WeighedSite } from "./weighing.ts";
import { sitesAt, weighEverySound, weighSites } from "./weighing.ts";

/** An operation, with the sounds that it is first tried on. */
export interface Approach {
  readonly operation: Operation;
  readonly sounds: readonly Segment[];
  /** The share of the changes that it accounts for. */
  readonly support: number;
}

export interface Fit {
  readonly rule: Rule;
  readonly placement: Placement;
  readonly approach: Approach;
  readonly conditions: Conditions;
  /** Roughly what it saves, less its price. */
  readonly worth: number;
}

export interface Clues extends Focus {
  readonly hints?: readonly Conditions[];
  /** No law is wanted that is worth less than this. */
  readonly floor?: number;
  /** Whether the law may have many exceptions. */
  readonly lenient?: boolean;
  /** Whether the law is a new one, and not a revision. */
  readonly isNew?: boolean;
  /** A quick search, to compare positions. */
  readonly rough?: boolean;
  /** The sites that were weighed for the same cascade and goal. */
  readonly weighed?: Map<string, WeighedSite[]>;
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

/** Where kʷ > k and tʰ > t, no sound changes in both features, so these are two changes. */
const isOneChange = (features: FeatureSpec, changes: readonly Change[]) =>
  changes.some(({ from }) =>
    Object.entries(features).every(([feature, value]) => !hasFeatures(from[0]!, { [feature]: value })),
  );

/** The operations that would make these changes, those that make most of them first. */
export function approachesTo(changes: readonly Change[], { catalogue, shown }: MoveContext): Approach[] {
  const { inventory } = catalogue;
  const distinct = [...new Map(changes.map((change) => [`${change.from}>${change.to}`, change])).values()];
  const operations = [
    ...distinct.flatMap(({ from, to }) => plainOperations(from, to, catalogue)),
    ...changes.slice(0, 3).flatMap((change) => neighbourOperations(change, catalogue)),
  ];
  if (distinct.length > 1 && distinct.every(({ from, to }) => from.length === 1 && to.length === 1)) {
    const features = featureChangeFor(distinct.map(({ from, to }) => [from[0]!, to[0]!]));
    if (
      features &&
      isProcess(features) &&
      isOneChange(features, distinct) &&
      allowsChange(catalogue.prices.grammar, features)
    )
      operations.push(operation([], [{ kind: "features", features }]));
  }
  const makes = (template: CompiledRule, { word, start, end, to }: Change) => {
    const rewritten = template.endAt(word, start) === end && template.rewriteAt(word, start)!;
    const written = rewritten !== false && rewritten.slice(start, rewritten.length - (word.length - end));
    return written !== false && shown(written) === inventory.encode(to);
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

function kindOf(sounds: readonly Segment[]): SegmentKind | undefined {
  const [kind, other] = new Set(sounds.map(kindOfSegment));
  return other ? undefined : kind;
}

const lossIn = ({ lenient }: Clues, { bare }: MoveContext) =>
  bare ? 1 : lenient ? DRAFTING.lenientLoss : DRAFTING.strictLoss;

/**
 * Where much is to be gained, one tortuous law can take in several true ones, and no later move can order them
 * apart. So the more a law gains, the more each further part of it must gain.
 */
const plainness = (
  saving: number,
  { isNew }: Clues,
  { bit, bare }: MoveContext,
): Pick<Question, "bit" | "mostListed"> =>
  bare
    ? { bit }
    : {
        bit: bit * Math.max(1, Math.sqrt(saving / (isNew ? DRAFTING.plainFrom : DRAFTING.revisedPlainFrom))),
        mostListed: DRAFTING.mostListed,
      };

const NEIGHBOURS = SLOTS.flatMap(({ side, reach, nth }, slot) =>
  side !== "target" && reach === "segment" && nth < 3 ? slot : [],
);

/** The law with an exception, where one environment holds most of the places that it gets wrong. */
function withException(
  rule: Rule,
  sites: readonly Site[],
  { bit, mostListed }: Pick<Question, "bit" | "mostListed">,
  { catalogue }: MoveContext,
) {
  const law = compiled(rule, catalogue.inventory);
  const reversed = sites
    .filter(({ word, start }) => law.endAt(word, start) !== undefined)
    .map((site) => ({ ...site, gain: -site.gain }));
  const [best] = learnEnvironments(reversed, catalogue, {
    bit,
    mostListed,
    slots: NEIGHBOURS,
    count: 1,
    depth: 2,
  });
  if (!best || best.worth <= bit * LAW.exception || best.conditions.every((tests) => !tests))
    return undefined;
  return {
    rule: { ...rule, except: [environmentFor(best.conditions, catalogue)] },
    gain: best.gain - best.loss,
  };
}

/** The best laws that an operation on some sounds can make at a position. */
export function fit(placement: Placement, approach: Approach, clues: Clues, context: MoveContext): Fit[] {
  const { catalogue, bit } = context;
  const { operation, sounds } = approach;
  const { segments } = catalogue.inventory;
  const inserts = operation.rest === undefined;
  const present = placement.residual.derivation.codesBefore(placement.at);
  const codes = new Set(present.filter((code) => sounds.includes(withoutStress(segments[code]!))));
  const key = `${placement.at} ${operation.key} ${sounds}`;
  const weighed =
    clues.weighed?.get(key) ??
    weighSites(placement, templateOf(operation, catalogue), inserts ? undefined : codes, clues, context);
  clues.weighed?.set(key, weighed);
  const required = conditionsFor(operation, catalogue);
  const literals = sounds.map((sound) => catalogue.literal(sound));
  const given = inserts ? required : withCondition(required, TARGET, literals);
  // The learner prices the target and the environment. The rest is the same for any of them.
  const fixedBits = catalogue.prices.ofFrame(ruleFor(operation, given, catalogue)) - LAW.motive;
  const total = weighed.reduce((sum, { saving }) => sum + saving, 0);
  const question = {
    ...plainness(total, clues, context),
    floor: clues.floor === undefined ? undefined : clues.floor + bit * fixedBits,
    given,
    ...(clues.rough && { depth: 3, beam: 1 }),
    hints: clues.hints,
    unweighed: present.filter((code) => !codes.has(code)).map((code) => code + FIRST_SEGMENT),
    count: 1,
    targetKind: kindOf(sounds),
    syllables: true,
  };
  const fits: Fit[] = [];
  if (total <= (question.floor ?? 0)) return fits;
  const sites = sitesAt(weighed, lossIn(clues, context));
  const found = learnEnvironments(sites, catalogue, question);
  found.push(...suggestedEnvironments(found, operation, sites, catalogue, question));
  for (const { conditions, gain, loss: lost } of found) {
    const add = (rule: Rule, more = 0) =>
      fits.push({
        rule,
        placement,
        approach,
        conditions,
        worth: gain - lost + more - bit * catalogue.prices.ofRule(rule),
      });
    const rule = ruleFor(operation, conditions, catalogue);
    add(rule);
    const narrowed =
      !clues.rough && lost > bit * 2 * LAW.exception && withException(rule, sites, question, context);
    if (narrowed) add(narrowed.rule, narrowed.gain);
  }

  return fits;
}

/** The same law for more sounds, where others change alike in its environment. */
export function widen(narrow: Fit, operation: Operation, clues: Clues, context: MoveContext): Fit[] {
  const { catalogue } = context;
  const { placement } = narrow;
  if (
    operation.rest === undefined ||
    operation.change.filter(({ kind }) => kind === "segment").length > 1 ||
    operation.reads !== narrow.approach.operation.reads
  )
    return [];
  const targetKind = kindOf(narrow.approach.sounds);
  const open =
    targetKind === "vowels"
      ? catalogue.vowel
      : targetKind === "consonants"
        ? catalogue.consonant
        : catalogue.any;
  const environment = withCondition(narrow.conditions, TARGET, [open]);
  const weighed = weighEverySound(
    placement,
    compileRule(ruleFor(operation, environment, catalogue), catalogue.inventory),
    context,
  );
  const [best] = learnEnvironments(sitesAt(weighed, lossIn(clues, context)), catalogue, {
    ...plainness(
      weighed.reduce((sum, { saving }) => sum + saving, 0),
      clues,
      context,
    ),
    given: [[open]],
    targetKind,
    slots: [TARGET],
    count: 1,
    depth: 1,
  });
  if (!best) return [];
  const target = best.conditions[TARGET]!;
  const passing = placement.residual.derivation
    .codesBefore(placement.at)
    .filter((code) => target.some((test) => catalogue.passes(test, code + FIRST_SEGMENT)));
  const sounds = [...new Set(passing.map((code) => withoutStress(catalogue.inventory.segments[code]!)))].sort(
    inChartOrder,
  );
  if (sounds.every((sound) => narrow.approach.sounds.includes(sound))) return [];
  // Sounds that change alike may have done so at different times. Each that can gets its own law first, so that it
  // can find its own place in the order. They are merged afterwards.
  const savingOn = (sound: Segment) =>
    weighed.reduce(
      (sum, { word, start, saving }) =>
        sum + (withoutStress(catalogue.inventory.segments[word.charCodeAt(start)]!) === sound ? saving : 0),
      0,
    );
  const standsAlone = (sound: Segment) =>
    !narrow.approach.sounds.includes(sound) && savingOn(sound) > DRAFTING.standsAlone * context.bit;
  if (clues.isNew && !context.bare && sounds.some(standsAlone)) return [];
  const hints = [withCondition(environment, TARGET, target)];
  return fit(placement, { operation, sounds, support: 1 }, { ...clues, hints }, context);
}
