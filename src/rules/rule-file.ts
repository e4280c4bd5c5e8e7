import { checkLimit } from "../limits.ts";
import { forEachLine } from "./notation-error.ts";
import { parseSpeltRule } from "./parse.ts";
import { printerFor } from "./print.ts";
import type { Rule } from "./rule.ts";
import { printSettings, type Settings, SettingsReader } from "./settings.ts";
import { spellingFor } from "./spelling.ts";

/** A cascade, with what must be done to a form before the cascade can be applied to it. */
export interface RuleFile extends Settings {
  readonly rules: readonly Rule[];
}

const SETTING = /^\s*@[a-z]/i;
/** No law begins with #, so such a line is a comment too, unless it looks like a mistaken law. */
const NO_LAW = /^[\s\p{Cf}]*(?:$|;|#[^>→]*$)/u;
/** The number before a law that was copied from a paper, or from Verner's own output. */
const NUMBER = /^\s*(?:\d+[.)]|\(\d+\))\s/;

/** A fault is an InputError, with its line and column. */
export function parseRuleFile(text: string): RuleFile {
  const reader = new SettingsReader();
  const laws = new Set<number>();
  forEachLine(text, (line, number) => {
    if (NO_LAW.test(line)) return;
    checkLimit("ruleLength", line.length, `Line ${number}`);
    if (SETTING.test(line)) reader.read(line);
    else checkLimit("rules", laws.add(number).size, "The rule file");
  });
  const { settings } = reader;
  const spelling = spellingFor(settings.reading);
  const rules: Rule[] = [];
  forEachLine(text, (line, number) => {
    const unnumbered = line.replace(NUMBER, (written) => " ".repeat(written.length));
    if (laws.has(number)) rules.push(parseSpeltRule(unnumbered, spelling));
  });
  return { rules, ...settings };
}

export function printRuleFile(file: RuleFile): string {
  const laws = file.rules.map(printerFor(spellingFor(file.reading)).rule);
  return `${[...printSettings(file), "", ...laws].join("\n")}\n`;
}
