import type { Coded, Inventory } from "../phonology/inventory.ts";
import { isMark } from "../phonology/word.ts";
import { remember } from "../remember.ts";
import { rewrite } from "../rules/rewrite.ts";
import { type Rule, soundsOfTarget } from "../rules/rule.ts";
import { matchesSound } from "../rules/sound.ts";
import type { Derivation } from "./derivation.ts";

const known = new WeakMap<Inventory, WeakMap<Rule, (Coded | null | undefined)[]>>();

function resultsOf(rule: Rule, inventory: Inventory): (Coded | null | undefined)[] {
  const byRule = remember(known, inventory, () => new WeakMap());
  return remember(byRule, rule, () => []);
}

/** What a law on one segment makes of a sound where its environment holds. Null if it leaves the sound alone. */
function resultOf(rule: Rule, code: number, inventory: Inventory): Coded | null {
  const results = resultsOf(rule, inventory);
  if (results[code] === undefined) {
    const segment = inventory.segments[code]!;
    const isPlain =
      rule.target.length === 1 &&
      rule.change.every((output) => !output.variables && !("of" in output && output.of.part !== "target"));
    const matches =
      isPlain &&
      !isMark(segment) &&
      soundsOfTarget(rule.target[0]!).some((sound) => matchesSound(sound, segment));
    const result = matches ? inventory.encode(rewrite(rule, [segment], () => undefined)[0]!) : null;
    results[code] = result === String.fromCharCode(code) ? null : result;
  }
  return results[code];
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
    for (let code = 0; code < inventory.segments.length; code++) {
      const written = results[code] === undefined ? resultOf(rules[law]!, code, inventory) : results[code]!;
      if (written !== null && sources.has(shown(written)) && derivation.codesBefore(law).includes(code))
        found.push(shown(String.fromCharCode(code)));
    }
    for (const source of found) sources.add(source);
  }
  return [...sources].slice(1);
}
