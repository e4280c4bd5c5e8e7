import { compiled } from "../derivation/derivation.ts";
import type { Site } from "../learning/environment.ts";
import type { Analysis } from "../objective/analysis.ts";
import type { Effect, Residual } from "../objective/residual.ts";
import type { Coded } from "../phonology/inventory.ts";
import type { CompiledRule } from "../rules/engine.ts";
import type { Rule } from "../rules/rule.ts";
import { DRAFTING } from "../tuning.ts";

const ONE_FAULT: Effect = { gain: 0, harm: 1 };

function occurrences(form: Coded, code: number): number {
  let count = 0;
  for (let at = 0; at < form.length; at++) if (form.charCodeAt(at) === code) count++;
  return count;
}

/** Most sites hold a sound that the later laws leave alone and that is right. To change it can only do harm. */
function isRight(
  { matches, derivation, code }: Residual,
  example: number,
  word: Coded,
  start: number,
  end: number,
): boolean {
  const { changes } = matches[example]!;
  if (start === end) return changes.length === 0;
  const sound = word.charCodeAt(start);
  if (end > start + 1 || occurrences(word, sound) !== occurrences(derivation.outputs[example]!, sound))
    return false;
  if (changes.length === 0) return true;
  const source = code.channel.alphabet.shown(word[start]!);
  return changes.every(
    (change) =>
      change.source !== source && change.result.length <= change.source.length && change.source < "\ufffe",
  );
}

/** What rewriting one site before the law `at` would do, judged through the later laws. */
export function effectAt(residual: Residual, at: number, example: number, rewritten: Coded): Effect {
  return residual.effectOf(example, residual.derivation.finish(rewritten, at));
}

/**
 * Weighs the sites of a law before the law `at`. Where they are many, those in words that are right are sampled first.
 * With `few`, a handful of those do for each sound.
 */
export function weighSites(
  { residual, derivation }: Analysis,
  at: number,
  law: CompiledRule,
  few = false,
): Site[] {
  const forms = derivation.formsBefore(at);
  const [inWrong, inRight]: [number[], number[]] = [[], []];
  for (let example = 0; example < forms.length; example++) {
    const match = residual.matches[example];
    if (match && forms[example] !== "")
      law.collect(forms[example]!, example, match.faults > 0 ? inWrong : inRight);
  }
  const sites: Site[] = [];
  for (const places of [inWrong, inRight]) {
    const stride = Math.ceil(places.length / 3 / DRAFTING.sites);
    const harmed: number[] = [];
    for (let i = 0; i < places.length; i += 3 * stride) {
      const [example, start, end] = [places[i]!, places[i + 1]!, places[i + 2]!];
      const word = forms[example]!;
      const sound = word.charCodeAt(start) || 0;
      let effect: Effect;
      if (
        isRight(residual, example, word, start, end) ||
        (few && places === inRight && harmed[sound]! >= 2)
      ) {
        if (!law.changesAt(word, start)) continue;
        effect = ONE_FAULT;
      } else {
        const rewritten = law.rewriteAt(word, start)!;
        if (rewritten === word) continue;
        effect = effectAt(residual, at, example, rewritten);
        if (few && effect.harm > 0) harmed[sound] = (harmed[sound] ?? 0) + 1;
      }
      if (effect.gain > 0 || effect.harm > 0)
        sites.push({ word, start, end, gain: stride * effect.gain, harm: stride * effect.harm });
    }
  }
  return sites;
}

/**
 * Roughly what a whole law would gain at each position of a cascade. A word has one form over a long stretch of
 * positions, so this takes about as long as weighing it at a few.
 */
export function gainsByPosition({ residual, derivation }: Analysis, rule: Rule): Float64Array {
  const law = compiled(rule, derivation.inventory);
  const end = derivation.rules.length;
  const steps = new Float64Array(end + 2);
  const stride = Math.ceil(derivation.inputs.length / (4 * DRAFTING.sites));
  const loss = residual.code.bare ? 1 : DRAFTING.loss;
  let example = 0;
  const weigh = (form: Coded, from: number, last: number) => {
    const rewritten = law.apply(form);
    for (let at = from; rewritten !== form && at <= last; ) {
      const next = derivation.nextLaw(rewritten, at, last);
      const { gain, harm } = effectAt(residual, next, example, rewritten);
      const worth = Math.round(64 * (gain - loss * harm)) / 64;
      steps[at]! += worth;
      steps[next + 1]! -= worth;
      at = next + 1;
    }
  };
  for (; example < derivation.inputs.length; example += stride)
    if (residual.matches[example]) derivation.forEachForm(example, weigh);
  for (let at = 1; at <= end; at++) steps[at]! += steps[at - 1]!;
  return steps.subarray(0, end + 1);
}

/** The position where a law gains most, and of equals the nearest to `near`. */
export function bestPosition(analysis: Analysis, rule: Rule, near: number): number {
  const gains = gainsByPosition(analysis, rule);
  let best = near;
  for (let at = 0; at < gains.length; at++)
    if (
      gains[at]! > gains[best]! ||
      (gains[at] === gains[best] && Math.abs(at - near) < Math.abs(best - near))
    )
      best = at;
  return best;
}
