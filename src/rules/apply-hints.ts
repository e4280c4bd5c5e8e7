import { InputError } from "../input-error.ts";
import { Inventory } from "../phonology/inventory.ts";
import { spaced, type Word } from "../phonology/word.ts";
import { compileRule } from "./engine.ts";
import { hintOfSet, whyIdle } from "./idle-laws.ts";
import { notationFor } from "./notation.ts";
import { printRule } from "./print.ts";
import type { Rule } from "./rule.ts";
import type { RuleFile } from "./rule-file.ts";

const MOST_NAMED = 5;

const printedTests = (rule: Rule) => ` ${printRule(rule).replace(/ > [^/]*/, " ")} `;

/** Whoever writes `ts > s` by hand, for a list that has ts as one segment, is told why it does not apply. */
function digraphHints({ rules, reading }: RuleFile, words: readonly Word[]): string[] {
  const inventory = new Set<string>();
  for (const word of words) for (const segment of word) if (segment.length > 1) inventory.add(segment);
  const { divide } = notationFor(reading);
  return [...inventory].flatMap((segment) => {
    const parts = divide(segment);
    if (typeof parts === "string" || parts.length < 2) return [];
    const at = rules.findIndex((rule) => printedTests(rule).includes(` ${spaced(parts)} `));
    if (at < 0) return [];
    return `The forms have ${segment} as one segment, but law ${at + 1} has ${spaced(parts)}. For the one segment, write "${segment}".`;
  });
}

/** Names the laws that change no word, and refuses one that was plainly meant for several sounds, each on its own. */
function idleHints({ rules, reading, parallel = [] }: RuleFile, words: readonly Word[]): string[] {
  const inventory = new Inventory(reading);
  const first = [...new Set(words.map((word) => inventory.encode(word)))];
  const hints: string[] = [];
  let [before, more] = [first, 0];
  for (const [at, rule] of rules.entries()) {
    const law = compileRule(rule, inventory);
    const inputs = { first, before, inventory, reading };
    before = before.map((form) => law.apply(form));
    if (before.some((form, word) => form !== inputs.before[word])) continue;
    const meant = parallel.includes(at) && hintOfSet(rule, inputs);
    if (meant)
      throw new InputError(`Law ${at + 1}: ${meant}. If the sequence is meant, write it without spaces.`);
    const hint = hints.length < MOST_NAMED ? whyIdle(rule, inputs) : hintOfSet(rule, inputs);
    if (hint) hints.push(`Law ${at + 1} changes no word: ${hint}.`);
    else more++;
  }
  return more > 0 ? [...hints, `Other laws that change no word: ${more}.`] : hints;
}

/** What the writer of a rule file should know of how it fares on some words. Laws that were learned need no hints. */
export const hintsFor = (file: RuleFile, words: readonly Word[]): string[] =>
  file.segments || file.reading.raw || words.length === 0
    ? []
    : [...digraphHints(file, words), ...idleHints(file, words)];
