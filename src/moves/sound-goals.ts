import type { LawWriter } from "../learning/law-writer.ts";
import type { Analysis } from "../objective/analysis.ts";
import type { Goal } from "../search/goal.ts";
import { DRAFTING } from "../tuning.ts";
import { once } from "./context.ts";
import { bitsAtStake, type Difference, differencesByName, wordsWith } from "./differences.ts";
import { minHash } from "./min-hash.ts";

/** The differences that a new law is to account for. */
export type SoundDetail = { readonly names: readonly string[] };

/** The most outcomes that a label names. */
const NAMED = 4;

const sourceOf = (name: string) => name.slice(0, name.indexOf(" > "));

/** A leaf for some outcomes. `share` is below 1 where they often turn out to be the work of different laws. */
export function outcomeGoal(names: readonly string[], analysis: Analysis, id = names[0]!, share = 1): Goal {
  const groups = differencesByName(analysis);
  const differences = names.flatMap((name) => groups.get(name)!);
  const words = wordsWith(differences);
  return {
    id,
    level: "outcome",
    label: names.slice(0, NAMED).join(", ") + (names.length > NAMED ? " and more" : ""),
    words,
    evidence: minHash(words, analysis),
    promise: share * bitsAtStake(differences, analysis),
    detail: { names } satisfies SoundDetail,
  };
}

/** Outcomes that one operation would give, as `p > b` and `t > d`, by the operation. New vowels may all be copies. */
function seriesIn(
  groups: ReadonlyMap<string, readonly Difference[]>,
  writer: LawWriter,
): Map<string, string[]> {
  const { catalogue } = writer;
  const operationsOf = ({ from, to, parts }: Difference) => {
    if (from === "")
      return to.length === 1 && catalogue.kindOf(to.charCodeAt(0)) === catalogue.vowel ? ["∅ > V"] : [];
    return parts.length > 0 ? [] : writer.operationsFor(from, to).map((each) => writer.nameOf(each, from));
  };
  const series = new Map<string, string[]>();
  for (const [name, [first]] of groups)
    for (const key of operationsOf(first!)) if (!series.get(key)?.push(name)) series.set(key, [name]);
  return series;
}

/** The goal tree of what is left: each sound, and below it each of its outcomes that a law might pay for. */
export const soundGoals = once((analysis: Analysis, writer: LawWriter): Goal[] => {
  const { residual, tariff } = analysis;
  const groups = differencesByName(analysis);
  const countOf = (name: string) => groups.get(name)?.length ?? 0;
  const kept = new Set(residual.outcomes.flatMap(({ source, faults }) => (faults === 0 ? source : [])));
  const bySound = new Map<string, Goal[]>();
  const add = (sound: string, goal: Goal) => {
    if (goal.promise > DRAFTING.leastStake * tariff.bit && !bySound.get(sound)?.push(goal))
      bySound.set(sound, [goal]);
  };
  for (const [name, { 0: first, length }] of groups) {
    const { from, parts } = first!;
    // One place can pay for no environment.
    if (length < 2 && !residual.code.bare && (from.length !== 1 || kept.has(from))) continue;
    // Two columns that mostly occur apart are two changes.
    if (parts.length > 0 && parts.every((part) => 3 * length < countOf(part))) continue;
    add(
      from === "" ? "new sounds" : `*${sourceOf(name)}`,
      outcomeGoal([name], analysis, name, parts.length > 0 ? DRAFTING.shared : 1),
    );
  }
  for (const [operation, names] of seriesIn(groups, writer))
    if (names.length > 1)
      add(
        "classes of sounds",
        outcomeGoal(
          names.sort((a, b) => countOf(b) - countOf(a)),
          analysis,
          operation,
          DRAFTING.shared,
        ),
      );
  return [...bySound]
    .map(([id, outcomes]): Goal[] => {
      const words = [...new Set(outcomes.flatMap((goal) => goal.words))];
      const promise = outcomes.reduce((sum, goal) => sum + goal.promise, 0);
      const label = id.startsWith("*") ? `what became of ${id}` : id;
      return [
        { id, level: "sound", label, words, promise },
        ...outcomes.map((goal) => ({ ...goal, parent: id })),
      ];
    })
    .sort((a, b) => b[0]!.promise - a[0]!.promise)
    .flat();
});
