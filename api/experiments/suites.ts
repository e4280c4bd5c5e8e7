import { readForms, readWordList, type WordListOptions } from "../../host/word-files.ts";
import { Dice } from "../../src/experiments/dice.ts";
import { sampledCascades, singleLaws } from "../../src/experiments/known-laws.ts";
import { distinctWords, type Problem } from "../../src/experiments/problem.ts";
import { InputError } from "../../src/input-error.ts";
import { printRule } from "../../src/rules/print.ts";
import { cascadeAt } from "../review/materials.ts";
import { type Algorithm, type SyntheticOptions, syntheticProblems } from "./synthetic.ts";

/** What to test on. `rules` and `lists` are paths. */
export type Suite =
  | { readonly name: "single" | "cascades"; readonly rules: string; readonly lists: readonly string[] }
  | { readonly name: "reflexes"; readonly lists: readonly string[] }
  | { readonly name: Algorithm };

export interface SuiteOptions extends Omit<SyntheticOptions, "onNotice">, WordListOptions {
  /** The number of laws in a task of `cascades`. */
  readonly laws?: number;
}

export interface Tasks {
  /** Where the laws are not known, `list` names the task's file. */
  readonly problems: readonly (Problem & { readonly list?: string })[];
  readonly withoutExamples: readonly string[];
  readonly notices: readonly string[];
}

const named = (path: string, notices: readonly string[]) => notices.map((notice) => `${path}: ${notice}`);

async function knownLawTasks(
  suite: Extract<Suite, { rules: string }>,
  options: SuiteOptions,
): Promise<Tasks> {
  const { seed = 0, count = 10, laws: size = 5 } = options;
  const file = await cascadeAt(suite.rules);
  const lists = await Promise.all(suite.lists.map((path) => readForms(path, file.reading, options)));
  const words = distinctWords(lists.flatMap(({ forms }) => forms));
  const dice = new Dice(seed);
  const { problems, idle } =
    suite.name === "single"
      ? singleLaws(file, words, dice)
      : sampledCascades(file, words, { count, size }, dice);
  if (problems.length === 0) throw new InputError(`No law of ${suite.rules} changes any of the words.`);
  const notices = lists.flatMap((list, at) => named(suite.lists[at]!, list.notices));
  return { problems, withoutExamples: idle.map((law) => printRule(law)), notices };
}

async function reflexTasks(paths: readonly string[], options: SuiteOptions): Promise<Tasks> {
  const lists = await Promise.all(paths.map((path) => readWordList(path, options)));
  return {
    problems: lists.map(({ pairs, reading }, at) => ({ laws: [], pairs, reading, list: paths[at] })),
    withoutExamples: [],
    notices: lists.flatMap((list, at) => named(paths[at]!, list.notices)),
  };
}

async function syntheticTasks(algorithm: Algorithm, options: SuiteOptions): Promise<Tasks> {
  const problems: Problem[] = [];
  const notices: string[] = [];
  const asked = {
    ...options,
    count: options.count ?? 50,
    onNotice: (notice: string) => notices.push(notice),
  };
  for await (const problem of syntheticProblems(algorithm, "test", asked)) problems.push(problem);
  return { problems, withoutExamples: [], notices };
}

export function tasksOf(suite: Suite, options: SuiteOptions): Promise<Tasks> {
  if ("rules" in suite) return knownLawTasks(suite, options);
  return suite.name === "reflexes" ? reflexTasks(suite.lists, options) : syntheticTasks(suite.name, options);
}
