import { oneLine, subheading, table } from "../../src/reports/document.ts";
import { asText } from "../../src/reports/formats/text.ts";
import { count, glossed, written } from "../../src/reports/wording.ts";
import { costText, rewardText, signedCost } from "../../traces/inspection/fate.ts";
import { waitingText } from "../../traces/inspection/goal-tree.ts";
import { ORDER_NOTES } from "../../traces/inspection/orders.ts";
import type { GoalReport, NodeReport } from "../../traces/reports/node-report.ts";
import { derivationsLines } from "./derivation-text.ts";
import { ENTRY_HEADER, entryCells } from "./entry-text.ts";
import { entryLines } from "./search-text.ts";

const WORDS_SHOWN = 12;

const section = (title: string, lines: readonly string[]) =>
  lines.length > 0 ? ["", title, ...lines.map((line) => `  ${line}`)] : [];

function wordLines(verb: string, words: NodeReport["mendedWords"]): string[] {
  if (words.length === 0) return [];
  const blocks = table(
    words,
    {
      input: ({ input }) => written(input),
      before: ({ before }) => written(before),
      after: ({ output }) => written(output),
      target: ({ target }) => written(target),
      gloss: ({ gloss }) => gloss,
    },
    WORDS_SHOWN,
  );
  return ["", asText([subheading(`${verb} ${count(words.length, "word")}`), ...blocks])];
}

function goalRows(
  { label, words, waitsOn, chosen, proposals, subgoals }: GoalReport,
  indent: string,
): string[][] {
  const figures = [words > 0 && count(words, "word"), waitingText({ chosen, waitsOn })]
    .filter(Boolean)
    .join(", ");
  const idle = chosen && proposals.length === 0 ? ": nothing proposed" : "";
  return [
    [`${indent}${label}${figures && ` (${figures})`}${idle}`],
    ...proposals.map((proposal) => entryCells(proposal, `${indent}  `)),
    ...subgoals.flatMap((subgoal) => goalRows(subgoal, `${indent}  `)),
  ];
}

function orderLine({ first, second, relation, standing, witness, reversed }: NodeReport["orders"][number]) {
  const shown = `${glossed(written(witness.input), witness)} gives ${written(witness.output)}, and in reverse ${written(reversed)}`;
  const note = ORDER_NOTES[standing] && `; ${ORDER_NOTES[standing]}`;
  return oneLine(`${first + 1} before ${second + 1} (${standing}, ${relation}): ${shown}${note}`);
}

function headLines(report: NodeReport): string[] {
  const { node, proposal, parent, step, agent, cost, costChange, reward, goals } = report;
  const name = node === undefined ? `Proposal ${proposal}` : `Node ${node}`;
  const change = costChange === undefined ? "" : ` (${signedCost(costChange)} against node ${parent})`;
  return [
    parent === undefined ? `${name}, the start` : `${name}, on node ${parent}, in step ${step}, by ${agent}`,
    ...report.changes.map(({ subject, detail }) => `  ${subject}${detail && `   (${detail})`}`),
    ...goals.map((label, depth) => (depth === 0 ? `Goal: ${label}` : `    ${"  ".repeat(depth)}↳ ${label}`)),
    ...(cost === undefined ? [] : [`Cost ${costText(cost)}${change}, reward ${rewardText(reward ?? 0)}`]),
    `Fate: ${report.reason}`,
  ].map(oneLine);
}

export function nodeText(report: NodeReport): string {
  const { code, rules, plans, restated } = report;
  const listing = (rows: string[][]) => (rows.length > 0 ? entryLines([ENTRY_HEADER, ...rows]) : []);
  return [
    ...headLines(report),
    ...section("BasicAction", code.flatMap((source) => source.trimEnd().split("\n")).map(oneLine)),
    ...wordLines("Mends", report.mendedWords),
    ...wordLines("Breaks", report.brokenWords),
    ...section(
      "Cascade",
      rules.map((rule, at) => oneLine(`${at + 1}. ${rule}`)),
    ),
    ...section("Orders that matter", report.orders.map(orderLine)),
    ...section(
      "Hidden forms",
      report.hiddenForms.map(({ name, form }) => oneLine(`${name}: ${form}`)),
    ),
    ...section(
      "Stems",
      report.stems.map(({ row, stem, explained }) =>
        oneLine(`${row}: ${written(stem)}${explained ? "" : " (does not give every form)"}`),
      ),
    ),
    ...section("Tried again on it, in the same step", listing(restated.map((entry) => entryCells(entry)))),
    ...plans.flatMap(({ step, chosen, open, goals }) =>
      section(
        `Step ${step} took ${chosen} of ${count(open, "open goal")}`,
        listing(goals.flatMap((goal) => goalRows(goal, ""))),
      ),
    ),
    ...derivationsLines(report.derivations),
  ].join("\n");
}
