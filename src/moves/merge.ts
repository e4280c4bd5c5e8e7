import type { LawWriter } from "../learning/law-writer.ts";
import type { Analysis } from "../objective/analysis.ts";
import { EnvironmentMatcher } from "../rules/environment-matcher.ts";
import type { Goal } from "../search/goal.ts";
import { DRAFTING } from "../tuning.ts";
import { approachMaking, changesBy } from "./approaches.ts";
import { type LawMove, once } from "./context.ts";
import { Fitting } from "./fitting.ts";
import { hintsFrom, inPlaceOf, REVISIONS, withParent } from "./refit.ts";

/** The laws that could be written with each operation. */
function lawsByOperation(analysis: Analysis, writer: LawWriter): number[][] {
  const makers = new Map<string, number[]>();
  analysis.laws.forEach(({ fixed }, law) => {
    const [change] = fixed ? [] : changesBy(law, analysis);
    if (!change) return;
    const from = writer.shown(change.word.slice(change.start, change.end));
    for (const operation of writer.operationsFor(from, writer.shown(change.results[0]!))) {
      const name = writer.nameOf(operation, from);
      if (!makers.get(name)?.push(law)) makers.set(name, [law]);
    }
  });
  return [...makers.values()];
}

/** Two laws with one operation are worth merging if they share their sounds, or one's environment holds the other's sites. */
const mergeGoals = once((analysis: Analysis, writer: LawWriter): Goal[] => {
  const { laws, derivation } = analysis;
  const matchers: EnvironmentMatcher[] = [];
  const soundsOf = (law: number) =>
    changesBy(law, analysis).map(({ word, start, end }) => writer.shown(word.slice(start, end)));
  const covers = (law: number, other: number) => {
    matchers[law] ??= new EnvironmentMatcher(laws[law]!.rule, derivation.inventory);
    const sounds = soundsOf(law);
    return (
      soundsOf(other).every((sound) => sound !== "" && sounds.includes(sound)) ||
      changesBy(other, analysis).every(({ word, start, end }) => matchers[law]!.matches(word, start, end))
    );
  };
  const goals = new Map<string, Goal>();
  for (const alike of lawsByOperation(analysis, writer))
    for (const [nth, first] of alike.entries())
      for (const second of alike.slice(nth + 1)) {
        const id = `merge ${writer.print(laws[first]!.rule)} with ${writer.print(laws[second]!.rule)}`;
        if (goals.has(id) || !(covers(first, second) || covers(second, first))) continue;
        const detail = { laws: [first, second] };
        goals.set(id, {
          id,
          parent: REVISIONS.id,
          level: "revision",
          label: id,
          words: [],
          evidence: "",
          promise: DRAFTING.leastStake * 0.75,
          detail,
        });
      }
  return withParent(REVISIONS, [...goals.values()]);
});

export const mergeLaws: LawMove<{ readonly laws: readonly number[] }> = {
  name: "merge_laws",
  description: "Fits one law in place of two that make the same kind of change.",
  goals: mergeGoals,
  draft({ laws }, analysis, context) {
    const approach = approachMaking(
      laws.flatMap((law) => changesBy(law, analysis)),
      context.writer,
    );
    if (!approach) return [];
    const rest = analysis.without(laws);
    const gained = analysis.cost - rest.cost;
    const fitting = new Fitting(rest, context, -gained);
    const hints = hintsFrom(laws, analysis, context.writer);
    for (const at of new Set(laws.map((law, nth) => law - nth))) fitting.fit(at, approach, hints);
    fitting.refine();
    return fitting.laws.slice(0, 2).map((law) => inPlaceOf(laws, law, gained));
  },
};
