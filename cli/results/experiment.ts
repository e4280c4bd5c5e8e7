import type { Experiment, Row } from "../../api/experiments/experiment.ts";
import { columns } from "../../src/reports/formats/columns.ts";
import { andMore, count } from "../../src/reports/wording.ts";

const MOST_MISSES = 12;

/** A figure short of 1 is never rounded up to it. */
const figure = (value: number) => (value < 1 ? Math.min(value, 0.9999) : value).toFixed(4);
const indented = (lines: readonly string[]) => lines.map((line) => `  ${line}`);

function table(rows: readonly Row[]): string[] {
  const head = ["Agents", ...Object.keys(rows[0]!.rewardAt).map((m) => `Reward@${m}`), "Pass rate"];
  const body = rows.map((row) => [row.agents, ...[...Object.values(row.rewardAt), row.passRate].map(figure)]);
  return columns(
    [head, ...body],
    head.map((_, at) => at > 0),
  );
}

function spending({ agents, usage, tasks }: Row): string[] {
  const total = (kind: "failed" | "unanswered" | "proposals") =>
    tasks.reduce((sum, task) => sum + task[kind], 0);
  if (total("failed") === 0 && usage.inputTokens === 0) return [];
  const remarks = [
    `${total("failed")} of ${count(total("proposals"), "proposal")} failed`,
    ...(total("unanswered") > 0 ? [`${count(total("unanswered"), "request")} got no reply`] : []),
    `${usage.inputTokens} tokens in, ${usage.outputTokens} out`,
  ];
  return [`${agents}: ${remarks.join("; ")}.`];
}

function misses({ agents, tasks }: Row): string[] {
  const lines = tasks.flatMap(({ rewards: [reward = 0], list, laws }, at) =>
    reward === 1 ? [] : [[`${at + 1}`, figure(reward), list ?? laws.join(";  ")]],
  );
  if (lines.length === 0) return [];
  const shown = columns(lines.slice(0, MOST_MISSES), [true, true]);
  return [`Not passed by ${agents}:`, ...indented([...shown, ...andMore(lines.length - MOST_MISSES)])];
}

export function experimentReport({ suite, settings, rows, withoutExamples }: Experiment): string {
  const { strategy, rulePrice, maxRules, beams, samples } = settings;
  const conditions = [
    strategy === "beam" ? `beam search (k = ${beams}, s = ${samples})` : "planning graph",
    `rule price ${rulePrice}`,
    ...(maxRules === undefined ? [] : [`at most ${count(maxRules, "law")}`]),
  ];
  const sections = [
    [`${suite}: ${count(rows[0]!.tasks.length, "task")}, ${conditions.join(", ")}`],
    table(rows),
    rows.flatMap(spending),
    misses(rows.at(-1)!),
    withoutExamples.length > 0 ? ["Left out, since they change no word:", ...indented(withoutExamples)] : [],
  ];
  return sections.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n");
}
