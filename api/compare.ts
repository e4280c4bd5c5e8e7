import { diffArrays } from "diff";
import { readTrace } from "../host/traces/read-trace.ts";
import { spaced } from "../src/phonology/word.ts";
import { cascadeOf } from "../traces/inspection/cascade.ts";
import { summaryOf } from "../traces/inspection/summary.ts";
import { Words } from "../traces/inspection/words.ts";
import type { Trace, TraceNode, TraceStep } from "../traces/reading/trace.ts";
import { entryOf } from "../traces/reports/entry.ts";
import { wordOf } from "../traces/reports/word-report.ts";

type Both<T> = readonly [T, T];

const both = <T, U>([a, b]: Both<T>, convert: (one: T) => U): Both<U> => [convert(a), convert(b)];
const differ = <T>([a, b]: Both<T>) => JSON.stringify(a) !== JSON.stringify(b);

/** The first place at which two lists differ, if they do. */
function partingOf<T>(lists: Both<readonly T[]>, essence: (item: T) => unknown): number | undefined {
  for (let at = 0; at < Math.max(lists[0].length, lists[1].length); at++)
    if (differ(both(lists, (list) => list.slice(at, at + 1).map(essence)))) return at;
  return undefined;
}

function settingsThatDiffer(traces: Both<Trace>) {
  const settings = both(traces, (trace) => new Map(Object.entries(trace.settings ?? {})));
  return [...new Set(settings.flatMap((own) => [...own.keys()]))]
    .map((name) => ({ name, values: both(settings, (own) => own.get(name) ?? null) }))
    .filter(({ values }) => differ(values));
}

/** The first step at which the searches extended or kept different things. */
function firstDifferentStep(traces: Both<Trace>) {
  const work = ({ selected, nodes }: TraceStep) => [
    selected.map(({ id }) => id),
    nodes.map(({ edits }) => edits),
  ];
  return (
    partingOf(
      both(traces, ({ steps }) => steps),
      work,
    ) ?? null
  );
}

/** The last node that the winning paths share, and how each goes on from it. */
function pathsPart(traces: Both<Trace>) {
  const paths = both(traces, ({ winningPath }) => [...winningPath]);
  const at = partingOf<TraceNode>(paths, ({ edits }) => edits);
  if (at === undefined) return null;
  return both([0, 1] as const, (side) => {
    const [shared, next] = [paths[side][at - 1], paths[side][at]];
    return { after: shared?.id ?? null, next: next ? entryOf(traces[side], next) : null };
  });
}

/** The two cascades as one list, with each law's number in either. A law that only moved stands twice. */
function lawsSideBySide(traces: Both<Trace>) {
  const [a, b] = both(traces, ({ best }) => cascadeOf(best).laws.map(({ rule }) => rule));
  let [first, second] = [0, 0];
  return diffArrays(a, b).flatMap(({ value, added, removed }) =>
    value.map((law) => ({
      law,
      numbers: [added ? null : ++first, removed ? null : ++second] as const,
      moved: (added || removed) && a.includes(law) && b.includes(law),
    })),
  );
}

/** Rows are matched by their forms, so that lists which only overlap can be compared. */
async function resultsByRow(trace: Trace) {
  const words = await Words.of(trace);
  const rows = words.given.map(({ input, target }, word) => {
    return [`${spaced(input)}\t${spaced(target)}`, wordOf(words, trace.best, word)] as const;
  });
  return new Map(rows);
}

/** Where two runs part, and which laws and words differ in their results. Pairs are in the order of the runs. */
export async function compareRuns(first: string, second: string) {
  const traces: Both<Trace> = [await readTrace(first), await readTrace(second)];
  const [a, b] = await Promise.all(both(traces, resultsByRow));
  const shared = [...a].flatMap(([row, word]) => (b.has(row) ? [[word, b.get(row)!] as const] : []));
  return {
    runs: both(traces, (trace) => summaryOf(trace)),
    settings: settingsThatDiffer(traces),
    firstDifferentStep: firstDifferentStep(traces),
    pathsPart: pathsPart(traces),
    laws: lawsSideBySide(traces),
    sharedWords: shared.length,
    unsharedWords: [a.size - shared.length, b.size - shared.length] as const,
    words: shared.filter((pair) => differ(both(pair, ({ input, output }) => [input, output]))),
  };
}

export type Comparison = Awaited<ReturnType<typeof compareRuns>>;
