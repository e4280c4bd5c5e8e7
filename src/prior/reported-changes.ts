import { tally } from "../grouping.ts";
import type { Segment } from "../phonology/word.ts";
import { parseRule } from "../rules/parse.ts";
import type { Environment, Rule } from "../rules/rule.ts";
import { changeTraits, NO_SOUND } from "./change-traits.ts";
import { Choice, type Decision } from "./choice.ts";
import { weightsFor } from "./default-prior.ts";
import type { Grammar } from "./grammar.ts";
import { PriceList } from "./price.ts";

/** A change of one sound as a handbook reports it, without the words or the other sounds of its language. */
export interface ReportedChange {
  /** Either may be NO_SOUND. */
  readonly from: Segment;
  readonly to: Segment;
  /** Undefined where it is conditioned, but not in a way that the table records. */
  readonly where?: Environment;
  readonly count: number;
}

/** The cue whose weights take up what is peculiar to handbooks, such as which environments a table records. */
export const REPORTED = "reported";

const WHERE_IN_WORDS: Readonly<Record<string, string>> = {
  anywhere: "_",
  initial: "# _",
  final: "_ #",
  "between vowels": "V _ V",
  "before a vowel": "_ V",
  "after a vowel": "V _",
  "before a consonant": "_ C",
  "after a consonant": "C _",
  "before a nasal": "_ [-syl, +nasal]",
  "after a nasal": "[-syl, +nasal] _",
  "before a front vowel or j": "_ [-cons, -back]",
};

/** Reads an environment in notation or in words. `other` is none in particular. */
export function environmentNamed(text: string): Environment | undefined {
  if (text === "other") return undefined;
  const { left, right, syllables } = parseRule(
    `a > e / ${Object.hasOwn(WHERE_IN_WORDS, text) ? WHERE_IN_WORDS[text] : text}`,
  );
  return { left, right, ...(syllables && { syllables }) };
}

/** The sounds among which a reported change chooses its result, and the smaller set of those that stand for its language. */
const [RESULTS, INVENTORY] = [200, 45];

/** What reported changes say of how sounds change, and where. */
export function decisionsInReports(changes: readonly ReportedChange[], grammar: Grammar): Decision[] {
  const weights = weightsFor(grammar);
  const commonest = [...tally(changes.flatMap(({ from, to }) => [from, to]))]
    .filter(([sound]) => sound !== NO_SOUND)
    .sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1))
    .map(([sound]) => sound);
  const prices = new PriceList(grammar, commonest.slice(0, INVENTORY));
  const choices = new Map<Choice | Segment, Choice>();
  const choiceFor = (key: Choice | Segment, make: () => Choice) =>
    choices.get(key) ?? choices.set(key, make()).get(key)!;
  return changes.flatMap(({ from, to, where, count }) => {
    const results = () =>
      [NO_SOUND, ...commonest.slice(0, RESULTS)]
        .filter((other) => other !== from)
        .map((other) => changeTraits(from, other));
    const result = choiceFor(
      from,
      () => new Choice(weights, from === NO_SOUND ? "gain" : "change", ["", REPORTED], results()),
    );
    const written = (sound: Segment) =>
      sound === NO_SOUND ? [] : [{ kind: "segment", segment: sound } as const];
    const rule: Rule = {
      target: written(from),
      change: written(to),
      ...(where ?? { left: [], right: [{ anyOf: [{ kind: "edge" }] }] }),
    };
    const told = where ? ["conditioned", "reach", "place"] : ["conditioned"];
    const places = prices
      .decisionsIn(rule)
      .filter(({ choice }) => told.includes(choice.name))
      .map(({ choice, option }) => ({
        choice: choiceFor(choice, () => {
          const own = choice.cues
            .filter((cue) => /^(|right|left|left alone|between|further .*)$/u.test(cue))
            .map((cue) => `${REPORTED} ${cue}`);
          return new Choice(weights, choice.name, [...choice.cues, ...own], choice.options);
        }),
        option,
        share: count,
      }));
    return [{ choice: result, option: changeTraits(from, to), share: count }, ...places];
  });
}
