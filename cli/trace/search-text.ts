import { oneLine } from "../../src/reports/document.ts";
import { columns } from "../../src/reports/formats/columns.ts";
import { count } from "../../src/reports/wording.ts";
import { duration } from "../../traces/inspection/calls.ts";
import { costText, rewardText } from "../../traces/inspection/fate.ts";
import type { TraceSummary } from "../../traces/inspection/summary.ts";
import type { SearchReport, StepReport } from "../../traces/reports/search-report.ts";
import { derivationsLines } from "./derivation-text.ts";
import { ENTRY_HEADER, ENTRY_NUMBERS, entryCells, LEGEND } from "./entry-text.ts";

/** Branches of branches are indented no further than this. */
const DEEPEST = 10;

export const entryLines = (rows: readonly string[][], numeric = ENTRY_NUMBERS) =>
  columns(
    rows.map((row) => row.map(oneLine)),
    numeric,
  );

export function summaryText(run: TraceSummary): string {
  const { steps, nodes, proposals, backtracks, inputTokens, outputTokens } = run;
  const work = [
    count(steps, "step"),
    count(nodes, "node"),
    count(proposals, "proposal"),
    count(backtracks, "backtrack"),
  ];
  const tokens = inputTokens + outputTokens > 0 ? [`${inputTokens} tokens in and ${outputTokens} out`] : [];
  return [
    oneLine(
      `${run.run} (${run.stopReason ?? "unfinished"}): ${[...work, duration(run.ms), ...tokens].join(", ")}`,
    ),
    `Best: node ${run.best}, with ${count(run.laws, "law")}, ${count(run.derived, "word")} derived, cost ${costText(run.cost)}, reward ${rewardText(run.reward)}`,
  ].join("\n");
}

function treeLines({ tree, backtracked }: SearchReport): string[] {
  const rows = tree.flatMap((row) => {
    const rails = "│ ".repeat(Math.min(row.depth, DEEPEST));
    const returns = backtracked.filter(({ from }) => from === row.node);
    return [
      entryCells(row, row.opens ? rails.replace(/│ $/, "├─") : rails),
      ...returns.map(({ step, to }) => [`${rails}│ ↩ step ${step} backtracks to ${to}`]),
    ];
  });
  return [...entryLines([ENTRY_HEADER, ...rows]), "", LEGEND];
}

function matchLines({ tree }: SearchReport): string[] {
  if (tree.length === 0) return ["Nothing in the search passes the filter."];
  const rows = tree.map((row) => [String(row.step), String(row.parent ?? ""), ...entryCells(row)]);
  return entryLines([["step", "on node", ...ENTRY_HEADER], ...rows], [true, true, ...ENTRY_NUMBERS]);
}

export const searchText = (report: SearchReport): string =>
  [
    summaryText(report),
    "",
    ...(report.filtered ? matchLines(report) : treeLines(report)),
    ...derivationsLines(report.derivations),
  ].join("\n");

export function stepText({ step, selected, backtrack, entries }: StepReport): string {
  const back = backtrack ? ` ↩ from ${backtrack.from}: ${oneLine(backtrack.reason)}` : "";
  const lines = entries.map((entry) => {
    const [label, cost, change, reward] = entryCells(entry);
    const figures = cost ? `cost ${cost}${change && ` (${change})`}, reward ${reward}` : "";
    // Whether a node is dropped is not known until later.
    return [`  ${label}`, figures, entry.node === undefined ? entry.reason : ""];
  });
  const place = selected.length > 0 ? `, on node ${selected.join(", ")}` : "";
  return [`Step ${step}${place}${back}`, ...entryLines(lines, [])].join("\n");
}
