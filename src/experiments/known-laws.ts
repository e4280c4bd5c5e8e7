import type { Pair } from "../formats/pair.ts";
import { InputError } from "../input-error.ts";
import { spaced, type Word } from "../phonology/word.ts";
import { compileCascade } from "../rules/cascade.ts";
import type { Rule } from "../rules/rule.ts";
import type { RuleFile } from "../rules/rule-file.ts";
import { type Dice, times } from "./dice.ts";
import { isChanged, type Problem, problemOf, WORDS_PER_PROBLEM } from "./problem.ts";

// Tasks made from a known cascade and real protoforms: section 4.1 of Naik et al. 2024.

export interface KnownLawSuite {
  readonly problems: readonly Problem[];
  /** The laws that change none of the words, and so are in no task. */
  readonly idle: readonly Rule[];
}

/** At least half of a task's words stay as they are. */
const MOST_CHANGED = WORDS_PER_PROBLEM / 2;
const TRIES_PER_CASCADE = 200;

/** A word that loses every segment is no reflex. */
function divide({ pairs, reading }: Problem) {
  const whole = pairs.filter(({ reflex }) => reflex.length > 0);
  return {
    changed: whole.filter((pair) => isChanged(pair, reading)),
    unchanged: whole.filter((pair) => !isChanged(pair, reading)),
  };
}

/** For each law, the pairs that it changes at its place in the cascade. */
function witnessesOf(laws: readonly Rule[], pairs: readonly Pair[]): Pair[][] {
  const { derive } = compileCascade(laws);
  const stages = pairs.map(({ protoform }) => [protoform, ...derive(protoform)].map(spaced));
  return laws.map((_, at) => pairs.filter((_, word) => stages[word]![at] !== stages[word]![at + 1]));
}

/** A task for each law. Unchanged words that hold a sound which the law takes from others come first. */
export function singleLaws({ rules, reading }: RuleFile, words: readonly Word[], dice: Dice): KnownLawSuite {
  const problems: Problem[] = [];
  const idle: Rule[] = [];
  for (const law of rules) {
    const { changed, unchanged } = divide(problemOf([law], dice.sample(words), reading));
    const shown = changed.slice(0, MOST_CHANGED);
    const lost = new Set(shown.flatMap((pair) => pair.protoform.filter((one) => !pair.reflex.includes(one))));
    const isNearMiss = ({ protoform }: Pair) => Number(protoform.some((segment) => lost.has(segment)));
    const others = unchanged.sort((a, b) => isNearMiss(b) - isNearMiss(a));
    const pairs = dice.sample([...shown, ...others].slice(0, WORDS_PER_PROBLEM));
    if (shown.length === 0) idle.push(law);
    else problems.push({ laws: [law], pairs, reading });
  }
  return { problems, idle };
}

/** Nothing unless every law shows in the words. The laws take turns at choosing the changed ones. */
function cascadeProblem(whole: Problem, dice: Dice): Problem | undefined {
  const { changed, unchanged } = divide(whole);
  const witnesses = witnessesOf(whole.laws, changed);
  const room = Math.min(MOST_CHANGED, unchanged.length);
  const inTurns = times(room, () => witnesses).flatMap((lists, turn) =>
    lists.flatMap((list) => list[turn] ?? []),
  );
  const shown = [...new Set(inTurns)].slice(0, room);
  if (!witnesses.every((list) => shown.includes(list[0]!))) return undefined;
  return { ...whole, pairs: dice.sample([...shown, ...unchanged].slice(0, WORDS_PER_PROBLEM)) };
}

/** `count` tasks, each of `size` laws that keep the order of the file. */
export function sampledCascades(
  { rules, reading }: RuleFile,
  words: readonly Word[],
  { count, size }: { count: number; size: number },
  dice: Dice,
): KnownLawSuite {
  const { pairs } = problemOf([], words, reading);
  const inCascade = witnessesOf(rules, pairs);
  const idle = rules.filter((law, at) => !inCascade[at]![0] && !witnessesOf([law], pairs)[0]![0]);
  const active = rules.filter((law) => !idle.includes(law));
  if (active.length < size)
    throw new InputError(`A task takes ${size} laws, but only ${active.length} change any of the words.`);
  const problems = times(count, () => {
    for (let tries = 0; tries < TRIES_PER_CASCADE; tries++) {
      const chosen = dice.sample(active, size);
      const laws = active.filter((law) => chosen.includes(law));
      const problem = cascadeProblem(problemOf(laws, dice.sample(words), reading), dice);
      if (problem) return problem;
    }
    throw new InputError(
      `Found no ${size} laws that each change a word and leave enough others as they are. Use more words, or fewer laws.`,
    );
  });
  return { problems, idle };
}
