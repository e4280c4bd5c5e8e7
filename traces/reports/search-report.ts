import { isNode } from "../inspection/cascade.ts";
import { candidatesMatching, isFiltering, type TraceFilter } from "../inspection/filter.ts";
import { listOf, outlineOf } from "../inspection/outline.ts";
import { summaryOf } from "../inspection/summary.ts";
import { Words } from "../inspection/words.ts";
import type { Trace, TraceStep } from "../reading/trace.ts";
import { entryOf } from "./entry.ts";
import { derivationsOf } from "./word-report.ts";

export interface SearchReportOptions extends TraceFilter {
  /** Also the proposals that became no node. A filter always looks at them. */
  readonly all?: boolean;
  /** Only the winning path. */
  readonly path?: boolean;
}

async function matchesOf(trace: Trace, filter: TraceFilter) {
  const words = filter.word || filter.search ? await Words.of(trace) : undefined;
  return {
    words,
    matches: isFiltering(filter) ? candidatesMatching(trace, filter, words) : undefined,
  };
}

const backtracksIn = (steps: readonly TraceStep[]) =>
  steps.flatMap(({ backtrack }) =>
    backtrack ? { ...backtrack, from: backtrack.from.id, to: backtrack.to.id } : [],
  );

/** The search tree in reading order or, with a filter, the nodes and proposals that pass it. */
export async function searchReport(trace: Trace, options: SearchReportOptions = {}) {
  const { words, matches } = await matchesOf(trace, options);
  const rows = matches ? listOf(matches) : outlineOf(trace, { proposals: options.all });
  return {
    ...summaryOf(trace),
    filtered: matches !== undefined,
    tree: rows
      .filter(({ candidate }) => !options.path || (isNode(candidate) && trace.winningPath.has(candidate)))
      .map(({ candidate, depth, opens }) => ({ ...entryOf(trace, candidate), depth, opens })),
    backtracked: backtracksIn(trace.steps),
    derivations: words && options.word ? derivationsOf(words, trace.best, options.word) : undefined,
  };
}

export type SearchReport = Awaited<ReturnType<typeof searchReport>>;

/** What each step did, for a reader who follows the run. Steps in which nothing passes a filter are left out. */
export async function stepReports(trace: Trace, steps: readonly TraceStep[], options: SearchReportOptions) {
  const { matches } = await matchesOf(trace, options);
  return steps
    .map((step) => ({
      step: step.number,
      selected: step.selected.map(({ id }) => id),
      backtrack: backtracksIn([step])[0],
      best: step.best?.id,
      entries: [...step.nodes, ...step.proposals.filter(({ child }) => !child)]
        .filter((candidate) => matches?.has(candidate) ?? (options.all || isNode(candidate)))
        .map((candidate) => entryOf(trace, candidate)),
    }))
    .filter(({ entries }) => !matches || entries.length > 0);
}

export type StepReport = Awaited<ReturnType<typeof stepReports>>[number];
