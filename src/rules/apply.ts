import type { Forms, FormsOptions } from "../formats/forms.ts";
import { shownForm } from "../formats/reading.ts";
import { spaced, type Word } from "../phonology/word.ts";
import { compileCascade } from "./cascade.ts";
import { printRule } from "./print.ts";
import type { Rule } from "./rule.ts";
import type { RuleFile } from "./rule-file.ts";
import { spellingFor } from "./spelling.ts";

export interface ApplyOptions extends FormsOptions {
  /** Leave out the spaces between segments. */
  readonly join?: boolean;
}

export interface Applied {
  /** One for each row, in order: its segments with spaces between, or raw characters as they are. */
  readonly forms: readonly string[];
  readonly notices: readonly string[];
}

const testsIn = (rule: Rule) => ` ${printRule(rule).replace(/ > [^/]*/, " ")} `;

/** Whoever writes `ts > s` by hand, for a list that has ts as one segment, is told why it does not apply. */
function digraphNotices({ rules, reading, segments }: RuleFile, words: readonly Word[]): string[] {
  if (segments || reading.raw) return [];
  const inventory = new Set<string>();
  for (const word of words) for (const segment of word) if (segment.length > 1) inventory.add(segment);
  const spelling = spellingFor(reading);
  return [...inventory].flatMap((segment) => {
    const parts = spelling(segment);
    if (typeof parts === "string" || parts.length < 2) return [];
    const at = rules.findIndex((rule) => testsIn(rule).includes(` ${spaced(parts)} `));
    if (at < 0) return [];
    return `The forms have ${segment} as one segment, but law ${at + 1} has ${spaced(parts)}. For the one segment, write "${segment}".`;
  });
}

/** Runs a rule file on forms that were read as it says. */
export function applyCascade(file: RuleFile, read: Forms, options: ApplyOptions = {}): Applied {
  const { reading } = file;
  const cascade = compileCascade(file.rules, reading.raw);
  const between = reading.raw || options.join ? "" : " ";
  return {
    forms: read.forms.map((word) =>
      // A row with no form stays empty, though a law inserts at an edge. A raw string may well be empty.
      word.length > 0 || reading.raw ? shownForm(cascade.apply(word), reading).join(between) : "",
    ),
    notices: [...read.notices, ...digraphNotices(file, read.forms)],
  };
}
