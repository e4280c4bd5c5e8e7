import { tally } from "../grouping.ts";
import type { Segment } from "../phonology/word.ts";
import type { Environment, Rule } from "../rules/rule.ts";
import { changeTraits, NO_SOUND } from "./change-traits.ts";
import { Choice, type Decision } from "./choice.ts";
import { weightsFor } from "./default-prior.ts";
import type { Grammar } from "./grammar.ts";
import { PriceList } from "./price.ts";
import type { WeightTable } from "./prior.ts";

/** A change of one sound as a handbook reports it, without the words or the other sounds of its language. */
export interface ReportedChange {
  /** Either may be NO_SOUND. */
  readonly from: Segment;
  readonly to: Segment;
  /** `other` is conditioned, but not in a way that the table records. Undefined where nothing is known of it. */
  readonly where?: Environment | "other";
  /** How many laws it weighs as much as. */
  readonly count: number;
}

/** The cue whose weights take up what is peculiar to handbooks, such as which environments a table records. */
const REPORTED = "reported";

/** No law has the cues of a report, so a prior need not keep their weights. */
export const withoutReportCues = (weights: WeightTable): WeightTable =>
  Object.fromEntries(
    Object.entries(weights).map(([choice, cues]) => [
      choice,
      Object.fromEntries(Object.entries(cues).filter(([cue]) => !cue.startsWith(REPORTED))),
    ]),
  );

/** The sounds among which a reported change chooses its result, and the smaller set of those that stand for its language. */
const [RESULTS, INVENTORY] = [200, 45];

/** What reported changes say of how sounds change, and where. */
export function decisionsInReports(changes: readonly ReportedChange[], grammar: Grammar): Decision[] {
  const weights = weightsFor(grammar);
  const commonest = [...tally(changes.flatMap(({ from, to }) => [from, to]))]
    .filter(([sound]) => sound !== NO_SOUND)
    .sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1))
    .map(([sound]) => sound);
  const prices = new PriceList(grammar, commonest.slice(0, INVENTORY), undefined, Number.POSITIVE_INFINITY);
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
      ...(typeof where === "object" ? where : { left: [], right: [{ anyOf: [{ kind: "edge" }] }] }),
    };
    const told = where === "other" ? ["conditioned"] : where ? ["conditioned", "reach", "place"] : [];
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
