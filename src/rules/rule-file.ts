import { DEFAULT_READING, type Reading } from "../formats/reading.ts";
import { forEachLine, NotationError } from "./notation-error.ts";
import { parseSpeltRule } from "./parse.ts";
import { printerFor } from "./print.ts";
import type { Rule } from "./rule.ts";
import { spellingFor } from "./tokens.ts";

export const RULE_FILE_VERSION = 1;

/** A cascade, with what must be done to a form before the cascade can be applied to it. */
export interface RuleFile {
  readonly rules: readonly Rule[];
  readonly reading: Reading;
}

const keyOf = (field: string) => field.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

export function parseRuleFile(text: string): RuleFile {
  const reading: Record<string, unknown> = { ...DEFAULT_READING };
  forEachLine(text, (line) => {
    const [, key, value] = /^\s*@(\S+)\s+(.*)/.exec(line) ?? [];
    if (!key || key === "version") return;
    const field = Object.keys(reading).find((name) => keyOf(name) === key);
    if (!field) throw new NotationError(`no setting is called @${key}`, line, 0);
    reading[field] = JSON.parse(value!);
  });
  const spelling = spellingFor(reading as unknown as Reading);
  const rules: Rule[] = [];
  forEachLine(text, (line) => {
    if (!/^\s*([@;]|$)/.test(line)) rules.push(parseSpeltRule(line, spelling));
  });
  return { rules, reading: reading as unknown as Reading };
}

export function printRuleFile({ rules, reading }: RuleFile): string {
  const settings = Object.entries(reading).map(
    ([field, value]) => `@${keyOf(field)} ${JSON.stringify(value)}`,
  );
  const laws = rules.map(printerFor(spellingFor(reading)).rule);
  return `${[`@version ${RULE_FILE_VERSION}`, ...settings, "", ...laws].join("\n")}\n`;
}
