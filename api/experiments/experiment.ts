import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { teamsFor } from "../../agents/teams.ts";
import type { RunResult } from "../../graphs/result.ts";
import { type BatchControls, runSearches, type SearchOptions } from "../../host/batch/searches.ts";
import { readTrace } from "../../host/traces/read-trace.ts";
import { untraced } from "../../host/tracing.ts";
import { best, passRate, rewardAt } from "../../src/experiments/measures.ts";
import { isChanged, type Problem } from "../../src/experiments/problem.ts";
import { checkLimit } from "../../src/limits.ts";
import { reflexesSpec } from "../../src/problems/reflexes/task.ts";
import { printRule } from "../../src/rules/print.ts";
import type { Usage } from "../../traces/events.ts";
import { contestantsOf } from "./contestants.ts";
import { type Suite, type SuiteOptions, type Tasks, tasksOf } from "./suites.ts";

/** The values of m in the paper's tables. */
const RANKS = [1, 3, 5, 10] as const;

export interface ExperimentOptions
  extends SuiteOptions,
    SearchOptions,
    Pick<BatchControls, "jobs" | "signal" | "onProgress"> {
  /** A row for each agent alone, as well as for all together. */
  readonly each?: boolean;
  /** A folder for the runs. An experiment that finds its own runs there goes on from them. */
  readonly out?: string;
}

export interface TaskScore extends Pick<RunResult, "rules" | "usage" | "notices" | "run"> {
  /** The laws that made the reflexes. */
  readonly laws: readonly string[];
  /** The word list, where the reflexes are real. */
  readonly list?: string;
  readonly words: number;
  readonly changed: number;
  /** Those of the ten best hypotheses. */
  readonly rewards: readonly number[];
  readonly proposals: number;
  /** Proposals that were no law: a missing or cut-off reply, or code that did not run. */
  readonly failed: number;
  /** Requests to a model that got no reply, each of which is a failed proposal. */
  readonly unanswered: number;
}

export interface Row {
  readonly agents: string;
  readonly rewardAt: Readonly<Record<(typeof RANKS)[number], number>>;
  readonly passRate: number;
  readonly usage: Usage;
  readonly tasks: readonly TaskScore[];
}

export interface Experiment extends Omit<Tasks, "problems"> {
  readonly suite: Suite["name"];
  readonly settings: SearchOptions;
  readonly rows: readonly Row[];
}

/** The paper's: bare reward, no more laws than made the reflexes, and 20 samples for a law or 20 beams. */
function settingsFor({ laws }: Problem, options: ExperimentOptions): SearchOptions {
  const { strategy = "tree", rulePrice = 0, maxRules = laws.length || undefined } = options;
  const paper = laws.length === 1 ? { beams: 1, samples: 20 } : { beams: 20, samples: 1 };
  const flat = strategy === "beam" ? { ...paper, steps: maxRules } : undefined;
  const { beams = flat?.beams, samples = flat?.samples, steps = flat?.steps } = options;
  const { seed, seconds, proposals, grammar, without, tools } = options;
  const limits = { maxRules, beams, samples, steps, seconds, proposals };
  return { strategy, rulePrice, ...limits, seed, grammar, without, tools };
}

async function scoreOf(problem: Tasks["problems"][number], result: RunResult): Promise<TaskScore> {
  const trace = await readTrace(result.run!);
  const proposals = [...trace.proposals.values()];
  // A proposal that fails leaves the cascade as it was.
  const rewards = proposals.map(({ verdict, node }) => verdict?.reward ?? node.reward);
  return {
    laws: problem.laws.map((law) => printRule(law)),
    list: problem.list,
    words: problem.pairs.length,
    changed: problem.pairs.filter((pair) => isChanged(pair, problem.reading)).length,
    rules: result.rules,
    rewards: best(rewards, Math.max(...RANKS)),
    proposals: proposals.length,
    failed: proposals.filter(({ verdict }) => verdict?.outcome === "failed").length,
    unanswered: trace.events.filter((event) => event.type === "model_call" && event.error).length,
    usage: result.usage,
    notices: result.notices,
  };
}

function rowOf(agents: string, tasks: readonly TaskScore[]): Row {
  const rewards = tasks.map((task) => task.rewards);
  const spent = (kind: keyof Usage) => tasks.reduce((sum, { usage }) => sum + usage[kind], 0);
  return {
    agents,
    rewardAt: Object.fromEntries(RANKS.map((m) => [m, rewardAt(m, rewards)])) as Row["rewardAt"],
    passRate: passRate(rewards),
    usage: { inputTokens: spent("inputTokens"), outputTokens: spent("outputTokens") },
    tasks,
  };
}

/** Runs a suite of Naik et al. 2024. A search that fails or is interrupted ends it, and is never scored as 0. */
export async function experiment(suite: Suite, options: ExperimentOptions = {}): Promise<Experiment> {
  const { models, each, jobs, signal, onProgress } = options;
  checkLimit("tasks", options.count ?? 0, "The experiment");
  const { problems, ...remarks } = await tasksOf(suite, options);
  const settings = settingsFor(problems[0]!, options);
  const contestants = contestantsOf(models, each);
  // A wrong name, key or URL is found once, before any row is paid for.
  if (models) await untraced(() => teamsFor(models));
  const searches = contestants.flatMap(({ models }, row) =>
    problems.map(({ pairs, reading }, task) => ({
      id: `row-${row + 1}-task-${task + 1}`,
      spec: reflexesSpec({ pairs, reading }),
      options: { ...settings, models },
    })),
  );

  // The hypotheses that lost are only in a run's trace, so there must be a folder.
  const out = options.out ?? (await mkdtemp(join(tmpdir(), "verner-")));
  const scores: TaskScore[] = [];
  try {
    for await (const outcome of runSearches(searches, { out, jobs, signal, onProgress })) {
      signal?.throwIfAborted();
      if ("error" in outcome) throw new Error(`${outcome.id}: ${outcome.error}`);
      const score = await scoreOf(problems[scores.length % problems.length]!, outcome.result);
      scores.push({ ...score, run: options.out && outcome.result.run });
    }
    signal?.throwIfAborted();
  } finally {
    if (options.out === undefined) await rm(out, { recursive: true });
  }
  const rows = contestants.map(({ name }) => rowOf(name, scores.splice(0, problems.length)));
  return { suite: suite.name, settings, rows, ...remarks };
}
