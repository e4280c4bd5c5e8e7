import { compiled } from "../../derivation/derivation.ts";
import type { Catalogue } from "../../learning/catalogue.ts";
import { type LearnedEnvironment, learnEnvironments, type Site } from "../../learning/environment.ts";
import { LawWriter } from "../../learning/law-writer.ts";
import { conditionsFor, ruleFor } from "../../learning/operation.ts";
import { SLOTS, TARGET, withCondition } from "../../learning/slots.ts";
import { hasFeatures } from "../../phonology/features.ts";
import { withoutStress } from "../../phonology/stress.ts";
import type { Context, Neighbour, Output, Rule, Sound, Target } from "../../rules/rule.ts";
import type { Process } from "./alternations.ts";
import type { Theory } from "./hidden-forms.ts";
import { SiteWeigher } from "./sites.ts";
import { meritOf, type TheoryScorer } from "./theory.ts";

/** A rule, and the law before which it was learned. */
interface Placed {
  readonly rule: Rule;
  readonly at: number;
}

const BEAM = 4;
const ENVIRONMENTS = { found: 12, best: 2, plainest: 2, harmless: 2 };
/** A place in the cascade is tried if the process can gain this share there of what it can at the best place. */
const NEARLY = 0.9;

/** Roughly what a rule costs beside its target and environment. */
const BARE_RULE = 6;

/** All those of two open places. */
const TIGHTENINGS_AT_MOST = 9;

const gainOf = (sites: readonly Site[]) => sites.reduce((sum, { gain }) => sum + gain, 0);

const isAnySegment = (sound: Neighbour) => sound.kind === "class" && Object.keys(sound.features).length === 0;

const setsFeatures = ({ change: [output] }: Process) => output?.kind === "features" && !output.variables;

/** Vowels harmonise at a distance, and so do liquids and sibilants. Other consonants hardly ever do. */
function actsAtADistance({ targetKind, change }: Process, sites: readonly Site[], { inventory }: Catalogue) {
  const harmonic = ({ word, start, gain }: Site) =>
    gain <= 0 ||
    [{ cons: true, approx: true }, { strident: true }].some((features) =>
      hasFeatures(inventory.segments[word.charCodeAt(start)]!, features),
    );
  return (
    change.length > 0 && (targetKind === "vowels" || (targetKind === "consonants" && sites.every(harmonic)))
  );
}

/** A copy of a named sound is written as that sound: `n > l / l _`. */
function spelledOut(rule: Rule): Rule {
  const literal = (place: Target | Context["anyOf"][number] | undefined) =>
    place?.kind === "segment" && !place.features ? place : undefined;
  const target = rule.target.map(
    (place) => (place.kind === "same" && literal(rule.target[place.place])) || place,
  );
  const change = rule.change.map((output): Output => {
    if (output.kind !== "copy" || output.features) return output;
    const { part, place } = output.of;
    const sounds = part === "target" ? [target[place]] : rule[part][place]!.anyOf;
    return (sounds.length === 1 && literal(sounds[0])) || output;
  });
  return { ...rule, target, change };
}

/** The rule, and the same with C or V for each `[]`, which the learner writes where it needs to ask nothing. */
function tightened(rule: Rule): Rule[] {
  const isOpen = ({ anyOf, repeat }: Context) => !repeat && anyOf.some(isAnySegment);
  const choices = (side: readonly Context[]) =>
    side.reduce<Context[][]>(
      (sides, context) => {
        const majors = [false, true].map((syl): Sound => ({ kind: "class", features: { syl } }));
        const options = isOpen(context)
          ? [context, ...majors.map((sound) => ({ anyOf: [sound] }))]
          : [context];
        return sides.flatMap((before) => options.map((option) => [...before, option]));
      },
      [[]],
    );
  const rules = choices(rule.left).flatMap((left) =>
    choices(rule.right).map((right) => ({ ...rule, left, right })),
  );
  return rules.length <= TIGHTENINGS_AT_MOST ? rules : [rule];
}

/** The few environments that gain most, that gain most for their length, and that break nothing. */
function shortlisted(found: readonly LearnedEnvironment[]): LearnedEnvironment[] {
  const merit = ({ gain, harm, bits }: LearnedEnvironment) => meritOf(gain - harm, bits + BARE_RULE);
  const plainest = found.toSorted((a, b) => merit(b) - merit(a)).slice(0, ENVIRONMENTS.plainest);
  const harmless = found.filter(({ harm }) => harm === 0).slice(0, ENVIRONMENTS.harmless);
  return [...new Set([...found.slice(0, ENVIRONMENTS.best), ...plainest, ...harmless])];
}

/** Learns rules for a process, at the first and the last place in the cascade where it does most good. */
export function rulesFor(
  process: Process,
  theory: Omit<Theory, "cost">,
  { scorer, catalogue }: { scorer: TheoryScorer; catalogue: Catalogue },
  appendOnly: boolean,
): Placed[] {
  const { targetKind } = process;
  const featureless = scorer.prices.grammar.features === "none";
  const required = conditionsFor(process, catalogue);
  const kind = targetKind && [targetKind === "vowels" ? catalogue.vowel : catalogue.consonant];
  const widest = withCondition(required, TARGET, kind);
  const open = compiled(ruleFor(process, widest, catalogue), catalogue.inventory);
  const weigher = new SiteWeigher(scorer, open, scorer.laws(theory.rules), scorer.stages(theory));

  const end = theory.rules.length;
  const places = Array.from({ length: appendOnly ? 1 : end + 1 }, (_, back) => {
    const sites = weigher.faultySites(end - back, false);
    return { at: end - back, sites, gain: gainOf(sites) };
  });
  const most = Math.max(...places.map(({ gain }) => gain));
  const good = places.filter(({ gain }) => gain > 0 && gain >= NEARLY * most);
  const best = good.filter(({ gain }) => gain > most - 1e-6);
  const writer = new LawWriter(catalogue, (form) => form);
  const question = {
    bit: scorer.rulePrice,
    loss: 1,
    given: featureless ? required : widest,
    targetKind,
    targetBits: process.rest && writer.targetBits(process),
    beam: BEAM,
  };

  return [...new Set([good[0], best[0], best.at(-1)])].flatMap((place) => {
    if (!place) return [];
    const { at, sites } = place;
    // Where either of two sites would do, as in a doubled consonant, only one of them may be taken.
    const mirrored = weigher.faultySites(at, true);
    const lists = sites.every(({ gain }, i) => gain > 0 === mirrored[i]!.gain > 0)
      ? [sites]
      : [sites, mirrored];
    const sound = weigher.soundSites(at);
    const distant = actsAtADistance(process, sites, catalogue);
    // The sounds that change are a start of their own, since alone they often look worse than some neighbour.
    const sounds = sites.flatMap(({ word, start, gain }) =>
      gain > 0 ? catalogue.inventory.decode(word[start] ?? "") : [],
    );
    const named = [...new Set(sounds.map(withoutStress))].sort().map((sound) => catalogue.literal(sound));
    const hints = targetKind && [withCondition(required, TARGET, named)];
    // A change of features that only o shows is written `o > u`. As `V > [+high]` it would claim more than is known.
    const changesOneSound = named.length === 1 && setsFeatures(process);
    const { cues } = writer.rewriting(process, targetKind && named);
    const { star } = scorer.prices.grammar;
    const slots = SLOTS.flatMap(({ side, reach, syllabic }, slot) => {
      if (side === "target")
        return process.rest && (reach === "segment" || catalogue.stressTests.size > 0) ? slot : [];
      if (syllabic || reach === "exception") return [];
      return (reach === "anywhere" ? star && distant : star || reach !== "vowel") ? slot : [];
    });
    return lists
      .flatMap((list) => {
        const found = learnEnvironments([...list, ...sound], catalogue, { ...question, cues, slots, hints });
        return shortlisted(found.slice(0, ENVIRONMENTS.found));
      })
      .map(({ conditions }) => (changesOneSound ? withCondition(conditions, TARGET, named) : conditions))
      .map((conditions) => spelledOut(ruleFor(process, conditions, catalogue)))
      .flatMap((rule) => (featureless ? rule : tightened(rule)))
      .map((rule) => ({ rule, at }));
  });
}
