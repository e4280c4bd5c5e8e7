import type { Forms, FormsOptions } from "../formats/forms.ts";
import { letteredForm, shownForm, spelledForm } from "../formats/reading.ts";
import { InputError } from "../input-error.ts";
import { spaced, type Word } from "../phonology/word.ts";
import { compileCascade } from "./cascade.ts";
import { notationFor } from "./notation.ts";
import { withLettersOf } from "./own-letters.ts";
import { printRule } from "./print.ts";
import type { Rule } from "./rule.ts";
import type { RuleFile } from "./rule-file.ts";
import { checkCapitals } from "./rule-file.ts";

export interface ApplyOptions extends FormsOptions {
  /** Leave out the spaces between segments. */
  readonly join?: boolean;
  /** Also give each form as it was at each of the file's stages. */
  readonly stages?: boolean;
}

export interface Applied {
  /** One for each row, in order: its segments with spaces between, or raw characters as they are. */
  readonly forms: readonly string[];
  readonly stages?: readonly { readonly name: string; readonly forms: readonly string[] }[];
  readonly notices: readonly string[];
}

const printedTests = (rule: Rule) => ` ${printRule(rule).replace(/ > [^/]*/, " ")} `;

/** Whoever writes `ts > s` by hand, for a list that has ts as one segment, is told why it does not apply. */
function digraphNotices({ rules, reading, segments }: RuleFile, words: readonly Word[]): string[] {
  if (segments || reading.raw) return [];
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

/** Runs a rule file on forms that were read as it says. */
export function applyRuleFile(given: RuleFile, read: Forms, options: ApplyOptions = {}): Applied {
  checkCapitals(given, read.forms);
  const file = withLettersOf(given, read.typed);
  const { reading, rules, stages = [] } = file;
  if (options.stages && stages.length === 0)
    throw new InputError(
      "The rule file has no stages. Name one on a line of its own, as in @stage Old French.",
    );
  const isRespelled = reading.letters?.length !== given.reading.letters?.length;
  const { segment } = notationFor({
    ...reading,
    letters: reading.letters?.filter((l) => !given.reading.letters!.includes(l)),
  });
  const words = isRespelled ? read.forms.map((word) => word.map(segment)) : read.forms;
  const between = reading.raw || options.join ? "" : " ";
  const formsAfter = (laws: number, spell: typeof spelledForm) => {
    const cascade = compileCascade(rules.slice(0, laws), reading);
    // A row with no form stays empty, though a law inserts at an edge. A raw string may well be empty.
    return words.map((word) =>
      word.length > 0 || reading.raw
        ? spell(shownForm(cascade.apply(word), reading), reading).join(between)
        : "",
    );
  };
  return {
    forms: formsAfter(rules.length, spelledForm),
    ...(options.stages && {
      stages: stages.map(({ name, after }) => ({ name, forms: formsAfter(after, letteredForm) })),
    }),
    notices: [...read.notices, ...digraphNotices(file, words)],
  };
}
