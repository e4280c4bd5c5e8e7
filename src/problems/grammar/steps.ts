import type { Coded } from "../../phonology/inventory.ts";
import { printRule } from "../../rules/print.ts";
import type { Rule } from "../../rules/rule.ts";
import type { Edit } from "../../search/hypothesis.ts";
import type { Analyst, Theory } from "./analysis.ts";
import { copyingRules, infixingRules } from "./insertions.ts";

/** Something that recurs in the stems, and the edit that moves it into the grammar. */
export interface Step {
  readonly kind: "copy" | "infix" | "affixes";
  readonly label: string;
  /** The words in which it is found. */
  readonly words: readonly number[];
  readonly edit: Edit;
}

/** The share of the words that must have a regularity. The others become exceptions. */
const QUORUM = 2 / 3;
/** With few words, every beginning and end is an affix. Only so many of each are tried, the longest first. */
const AFFIXES = 8;

/** For each thing that some words have, those words. */
function wordsBy<T>(
  forms: readonly (readonly Coded[])[],
  find: (form: Coded) => T[],
  name: (thing: T) => string,
) {
  const found = new Map<string, { thing: T; words: Set<number> }>();
  for (const [word, alternatives] of forms.entries())
    for (const thing of alternatives.flatMap(find)) {
      if (!found.has(name(thing))) found.set(name(thing), { thing, words: new Set() });
      found.get(name(thing))!.words.add(word);
    }
  return [...found.values()]
    .filter(({ words }) => words.size >= QUORUM * forms.length)
    .map(({ thing, words }) => ({ thing, words: [...words] }));
}

/** Finds what is left to explain. A grammar grows from the outside in: each rule before the last, then the affixes. */
export class Surveyor {
  private readonly copying: readonly Rule[];

  constructor(
    private readonly analyst: Analyst,
    private readonly words: readonly Coded[],
    star: boolean,
  ) {
    this.copying = copyingRules(star);
  }

  stepsFrom({ rules, prefix, suffix }: Theory): Step[] {
    if (prefix.length + suffix.length > 0) return [];
    const forms = this.words.map((word) => this.analyst.underlyingForms(rules, word));
    return [...this.insertions(forms), ...this.affixes(forms)];
  }

  private insertions(forms: readonly (readonly Coded[])[]): Step[] {
    const { analyst } = this;
    // In a single word anything could be an infix, and none would pay.
    const infixing = (form: Coded) =>
      new Set(this.words).size > 1 ? infixingRules(analyst.inventory.decode(form)) : [];
    const copying = (form: Coded) => this.copying.filter((rule) => analyst.undo(rule, form).length > 0);
    const stepsOf = (kind: Step["kind"], find: (form: Coded) => Rule[]) =>
      wordsBy(forms, find, (rule) => JSON.stringify(rule)).map(
        ({ thing: rule, words }): Step => ({
          kind,
          label: printRule(rule),
          words,
          edit: { kind: "insert", at: 0, rule },
        }),
      );
    return [...stepsOf("copy", copying), ...stepsOf("infix", infixing)];
  }

  private affixes(forms: readonly (readonly Coded[])[]): Step[] {
    const shared = (cut: (form: Coded, length: number) => Coded) =>
      wordsBy(forms, (form) => Array.from({ length: form.length - 1 }, (_, at) => cut(form, at + 1)), String)
        .map(({ thing }) => thing)
        .sort((a, b) => b.length - a.length)
        .slice(0, AFFIXES);
    const prefixes = ["", ...shared((form, length) => form.slice(0, length))];
    const suffixes = ["", ...shared((form, length) => form.slice(-length))];
    const frames = prefixes.flatMap((prefix) => suffixes.map((suffix) => [prefix, suffix] as const)).slice(1);
    const framing = (form: Coded) =>
      frames.filter(
        ([prefix, suffix]) =>
          form.length > prefix.length + suffix.length && form.startsWith(prefix) && form.endsWith(suffix),
      );
    return wordsBy(forms, framing, (frame) => JSON.stringify(frame)).map(({ thing, words }) => {
      const [prefix, suffix] = thing.map((affix) => this.analyst.inventory.decode(affix));
      const label = [...prefix!, "…", ...suffix!].join(" ");
      return {
        kind: "affixes",
        label,
        words,
        edit: { kind: "revise", entries: { prefix: prefix!, suffix: suffix! } },
      };
    });
  }
}
