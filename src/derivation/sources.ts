import type { Coded, Inventory } from "../phonology/inventory.ts";
import { isMark } from "../phonology/word.ts";
import { remember } from "../remember.ts";
import { rewrite } from "../rules/rewrite.ts";
import { type Rule, soundsOfTarget } from "../rules/rule.ts";
import { matchesSound } from "../rules/sound.ts";
import type { Derivation } from "./derivation.ts";

/** What a law on one segment makes of a sound where its environment holds. Null if it leaves the sound alone. */
function resultOf(rule: Rule, code: number, inventory: Inventory): Coded | null {
  const segment = inventory.segments[code]!;
  const isPlain =
    rule.target.length === 1 &&
    rule.change.every((output) => !output.variables && !("of" in output && output.of.part !== "target"));
  const matches =
    isPlain &&
    !isMark(segment) &&
    soundsOfTarget(rule.target[0]!).some((sound) => matchesSound(sound, segment));
  const result = matches ? inventory.encode(rewrite(rule, [segment], () => undefined)[0]!) : null;
  return result === String.fromCharCode(code) ? null : result;
}

const known = new WeakMap<Inventory, WeakMap<Rule, (Coded | null)[]>>();

/** That for every sound, by its code. An inventory grows, so the table is filled up each time. */
function resultsOf(rule: Rule, inventory: Inventory): readonly (Coded | null)[] {
  const byRule = remember(known, inventory, () => new WeakMap());
  const results = remember(byRule, rule, () => []);
  while (results.length < inventory.segments.length) results.push(resultOf(rule, results.length, inventory));
  return results;
}

/**
 * The sounds that the laws from `from` on can turn into `result`, whatever their environments. They need be in no word
 * at either end. `shown` says how results are compared.
 */
export function sourcesOf(
  result: Coded,
  from: number,
  derivation: Derivation,
  shown: (form: Coded) => Coded,
): Coded[] {
  const { rules, inventory } = derivation;
  const sources = new Set([result]);
  for (let law = rules.length - 1; law >= from; law--) {
    const found: Coded[] = [];
    const results = resultsOf(rules[law]!, inventory);
    for (let code = 0; code < results.length; code++) {
      const written = results[code]!;
      if (written !== null && sources.has(shown(written)) && derivation.codesBefore(law).includes(code))
        found.push(shown(String.fromCharCode(code)));
    }
    for (const source of found) sources.add(source);
  }
  return [...sources].slice(1);
}
