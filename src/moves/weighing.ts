import { compiled } from "../derivation/derivation.ts";
import type { Span } from "../derivation/trail.ts";
import type { Site } from "../learning/environment.ts";
import type { Residual } from "../objective/residual.ts";
import type { Coded } from "../phonology/inventory.ts";
import type { CompiledRule } from "../rules/engine.ts";
import type { Rule } from "../rules/rule.ts";
import { DRAFTING } from "../tuning.ts";
import type { MoveContext } from "./context.ts";

/** Where a new law would stand: before the law `at`. */
export interface Placement {
  readonly residual: Residual;
  readonly at: number;
}

/** A place where a change could apply, with what it would do there. */
export interface WeighedSite extends Span {
  /** The bits that it saves, if it brings the word nearer its reflex. */
  readonly saving: number;
  /** How many faults it adds. A site that is wrong either way counts for a share of one. */
  readonly harm: number;
}

export interface Focus {
  /** The examples that bear on the goal. They are sampled apart from the rest, and less thinly. */
  readonly focus: ReadonlySet<number>;
  /** The verifier's counterexamples, which are always weighed. */
  readonly broken?: readonly number[];
}

/** A sound whose first few sites all lose is taken to lose at the rest. */
const TRIALS = 3;
/** A site that is put right is worth something, even where the change is too common to cost much. */
const LEAST_SAVING = 0.5;
const NO_EFFECT = { saving: 0, harm: 0 };

/** What another output would do for a word. */
export function effectOf(
  residual: Residual,
  example: number,
  output: Coded,
  bare: boolean,
): Omit<WeighedSite, keyof Span> {
  const standing = residual.derivation.outputs[example]!;
  if (output === standing || !residual.counts(example)) return NO_EFFECT;
  const added = residual.added(example, output);
  if (added >= 0) return { saving: 0, harm: added || (bare ? 0 : DRAFTING.astray) };
  return {
    saving: Math.max(LEAST_SAVING, residual.estimate(example) - residual.estimate(example, output)),
    harm: 0,
  };
}

function occurrences(form: Coded, code: number): number {
  let count = 0;
  for (let at = 0; at < form.length; at++) if (form.charCodeAt(at) === code) count++;
  return count;
}

/** Whether the outputs differ by a sound that a law added. */
function showsAddition(word: Coded, rewritten: Coded, before: Coded, after: Coded): boolean {
  return rewritten.split("").some((unit) => {
    const code = unit.charCodeAt(0);
    return (
      occurrences(rewritten, code) > occurrences(word, code) &&
      occurrences(after, code) > occurrences(before, code)
    );
  });
}

/** What rewriting one site would do, judged through the laws after it. */
function siteAt(
  { residual, at }: Placement,
  law: CompiledRule,
  example: number,
  start: number,
  weight: number,
  { bare, shown }: MoveContext,
) {
  const { derivation } = residual;
  const word = derivation.formsBefore(at)[example]!;
  const end = law.endAt(word, start);
  if (end === undefined) return undefined;
  // Most sites hold a sound that the later laws leave alone and that is right. To change it can only do harm.
  const code = word.charCodeAt(start);
  const isRight =
    end === start
      ? !residual.doubts(example, "")
      : end === start + 1 &&
        occurrences(word, code) === occurrences(derivation.outputs[example]!, code) &&
        !residual.doubts(example, shown(word[start]!));
  if (isRight && law.changesAt(word, start)) return { word, start, end, saving: 0, harm: weight };
  const rewritten = law.rewriteAt(word, start)!;
  const output = rewritten === word ? derivation.outputs[example]! : derivation.finish(rewritten, at);
  const { saving, harm } = effectOf(residual, example, output, bare);
  // A sound that is put in only to keep a later law off, and is then lost, is no history of the word.
  const isTrick =
    !bare &&
    saving > 0 &&
    rewritten.length > word.length &&
    !showsAddition(word, rewritten, derivation.outputs[example]!, output);
  return { word, start, end, saving: isTrick ? 0 : saving * weight, harm: isTrick ? weight : harm * weight };
}

/** Weighs the sites of a law that begin with one of the `codes`, or every gap if it inserts. */
export function weighSites(
  placement: Placement,
  law: CompiledRule,
  codes: ReadonlySet<number> | undefined,
  { focus, broken: counterexamples }: Focus,
  context: MoveContext,
): WeighedSite[] {
  const { residual, at } = placement;
  const forms = residual.derivation.formsBefore(at);
  const wanted = new Uint8Array(residual.derivation.inventory.segments.length);
  for (const code of codes ?? []) wanted[code] = 1;
  const [focused, others]: [number[], number[]] = [[], []];
  for (let example = 0; example < forms.length; example++) {
    if (!residual.counts(example)) continue;
    const word = forms[example]!;
    const places = focus.has(example) ? focused : others;
    for (let start = 0; start < word.length; start++)
      if (!codes || wanted[word.charCodeAt(start)]) places.push(example, start);
    if (!codes) places.push(example, word.length);
  }
  const broken = new Set(counterexamples?.slice(0, 50));
  const sites: WeighedSite[] = [];
  for (const places of [focused, others]) {
    const stride = Math.ceil(places.length / 2 / (codes ? DRAFTING.sites : 3 * DRAFTING.sites));
    for (let i = 0; i < places.length; i += 2) {
      const example = places[i]!;
      const weight = stride === 1 || broken.has(example) ? 1 : example % stride === 0 ? stride : 0;
      const site = weight > 0 && siteAt(placement, law, example, places[i + 1]!, weight, context);
      if (site) sites.push(site);
    }
  }
  return sites;
}

/** Weighs some sites of every sound under a law whose target is open, giving up early on hopeless sounds. */
export function weighEverySound(
  placement: Placement,
  law: CompiledRule,
  context: MoveContext,
): WeighedSite[] {
  const bySound = new Map<number, number[]>();
  const thinning = Math.ceil(placement.residual.derivation.inputs.length / (4 * DRAFTING.sites));
  for (const [example, word] of placement.residual.derivation.formsBefore(placement.at).entries())
    for (const { start } of placement.residual.counts(example) && example % thinning === 0
      ? law.sites(word)
      : []) {
      const code = word.charCodeAt(start);
      if (!bySound.has(code)) bySound.set(code, []);
      bySound.get(code)!.push(example, start);
    }
  return [...bySound.values()].flatMap((places) => {
    const count = places.length / 2;
    const stride = Math.ceil(count / (DRAFTING.sites / 32));
    const sites: WeighedSite[] = [];
    let [losses, gained] = [0, false];
    for (let i = 0; i < places.length && (gained || losses < TRIALS); i += 2 * stride) {
      const site = siteAt(placement, law, places[i]!, places[i + 1]!, 1, context)!;
      sites.push(site);
      if (site.harm > 0) losses++;
      gained ||= site.saving > 0;
    }
    const weight = (thinning * count) / sites.length;
    return sites.map((site) => ({ ...site, saving: site.saving * weight, harm: site.harm * weight }));
  });
}

/** The sites as the learner takes them, where each fault that is added loses `loss`. */
export const sitesAt = (sites: readonly WeighedSite[], loss: number): Site[] =>
  sites.map(({ word, start, end, saving, harm }) => ({ word, start, end, gain: saving - loss * harm }));

/**
 * Roughly what a whole law would gain at each position of a cascade. A word has one form over a long stretch of
 * positions, so this takes about as long as weighing it at a few.
 */
export function gainsByPosition(residual: Residual, rule: Rule, bare: boolean): Float64Array {
  const { derivation } = residual;
  const law = compiled(rule, derivation.inventory);
  const end = derivation.rules.length;
  const steps = new Float64Array(end + 2);
  const stride = Math.ceil(derivation.inputs.length / (4 * DRAFTING.sites));
  for (let example = 0; example < derivation.inputs.length; example += stride) {
    if (!residual.counts(example)) continue;
    const history = derivation.histories[example]!;
    for (let stage = 0, from = 0; stage <= history.length; stage++) {
      const last = history[stage] ?? end;
      const form = derivation.formsBefore(from)[example]!;
      const rewritten = law.apply(form);
      for (let at = from; rewritten !== form && at <= last; ) {
        const next = derivation.nextLaw(rewritten, at, last);
        const { saving, harm } = effectOf(residual, example, derivation.finish(rewritten, next), bare);
        const gain = Math.round(64 * (saving - harm * (bare ? 1 : DRAFTING.strictLoss / 2))) / 64;
        steps[at]! += gain;
        steps[next + 1]! -= gain;
        at = next + 1;
      }
      from = last + 1;
    }
  }
  for (let at = 1; at <= end; at++) steps[at]! += steps[at - 1]!;
  return steps.subarray(0, end + 1);
}

/** The position where a law gains most, and of equals the nearest to `near`. */
export function bestPosition(residual: Residual, rule: Rule, near: number, bare: boolean): number {
  const gains = gainsByPosition(residual, rule, bare);
  let best = near;
  for (let at = 0; at < gains.length; at++)
    if (
      gains[at]! > gains[best]! ||
      (gains[at] === gains[best] && Math.abs(at - near) < Math.abs(best - near))
    )
      best = at;
  return best;
}
