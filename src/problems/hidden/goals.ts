import { featureChangeFor } from "../../phonology/feature-change.ts";
import type { Goal } from "../../search/goal.ts";
import type { Alternation, Process } from "./alternations.ts";
import type { Entries } from "./hidden-forms.ts";
import type { Hope } from "./survey.ts";
import type { Theory } from "./theory.ts";
import type { Workshop } from "./workshop.ts";

/** What a leaf goal asks of the coder. */
export type Detail =
  | { readonly kind: "grow"; readonly hope: string }
  /** Take these laws away, and see what one law does best in their place. */
  | { readonly kind: "relearn"; readonly laws: readonly number[] }
  | { readonly kind: "recut"; readonly entries: Entries };

/** The paper's batches hold as many rows as make nine forms. */
const FORMS_IN_BATCH = 9;
/** A goal keeps this share of its promise for each earlier batch that still has a counterexample. */
const LATER_BATCH = 0.95;
const HOPES_AT_MOST = 14;
/** No rule is shorter than this, in bits. */
export const LEAST_RULE = 8;
/** Revisions come after the goals that promise a good rule, and before those that promise a doubtful one. */
const REVISION = { id: "revise", promise: 45 };

function batchesOf(rows: readonly (readonly number[])[]): number[] {
  let [batch, forms] = [0, 0];
  return rows.map((cells) => {
    if (forms > 0 && forms + cells.length > FORMS_IN_BATCH) [batch, forms] = [batch + 1, 0];
    forms += cells.length;
    return batch;
  });
}

function manner({ rest, change: [output], reads }: Process): string {
  if (reads !== undefined)
    return output?.kind === "place" ? ", at a neighbour's place" : ", copying a neighbour";
  if (rest?.length) return ", with a neighbour";
  if (output?.kind !== "features") return "";
  const values = Object.entries(output.features).map(([feature, value]) => (value ? "+" : "-") + feature);
  return `, by [${values.join(", ")}]`;
}

export function goalOf(hope: Hope, rows: readonly (readonly number[])[]): Goal {
  const { process, alternations, saving } = hope;
  const revised = Object.entries(hope.revised).map(
    ([key, value]) => `${key} as /${value.replaceAll(" ", "")}/`,
  );
  return {
    id: `grow ${hope.id}`,
    level: "outcome",
    label:
      alternations.slice(0, 4).join(", ") +
      (alternations.length > 4 ? ", …" : "") +
      manner(process) +
      (revised.length > 0 ? `, with ${revised.join(", ")}` : ""),
    words: hope.rows.flatMap((row) => rows[row]!),
    promise: saving,
    detail: { kind: "grow", hope: hope.id } satisfies Detail,
  };
}

/** Each process stands under the first batch of rows in which it answers a counterexample. */
function growth(workshop: Workshop, theory: Theory): Goal[] {
  const { rows, rulePrice } = workshop.judge;
  const batches = batchesOf(rows);
  const hopes = workshop
    .survey(theory)
    .hopes.filter((hope) => hope.saving > rulePrice * LEAST_RULE)
    .slice(0, HOPES_AT_MOST);
  const batchOf = (hope: Hope) => batches[hope.rows[0]!]!;
  const open = [...new Set(hopes.map(batchOf))].sort((a, b) => a - b);
  return open.flatMap((batch, rank) => {
    const [first, last] = [batches.indexOf(batch), batches.lastIndexOf(batch)];
    const id = `batch ${batch}`;
    const leaves = hopes
      .filter((hope) => batchOf(hope) === batch)
      .map((hope) => ({ ...goalOf(hope, rows), parent: id, promise: hope.saving * LATER_BATCH ** rank }));
    const label = `counterexamples in ${first === last ? `row ${first + 1}` : `rows ${first + 1}–${last + 1}`}`;
    const words = rows.slice(first, last + 1).flat();
    return [{ id, level: "list", label, words, promise: leaves[0]!.promise }, ...leaves];
  });
}

/** Whether one law might make all these changes. */
function akin(alternations: readonly Alternation[]): boolean {
  const [first] = alternations;
  if (first?.processes.some((shared) => alternations.every(({ processes }) => processes.includes(shared))))
    return true;
  const pairs = alternations.flatMap(({ from, to }) => (from && to ? [[from, to] as const] : []));
  return pairs.length === alternations.length && featureChangeFor(pairs) !== undefined;
}

function revisions(workshop: Workshop, theory: Theory): Goal[] {
  const { judge, alternations } = workshop;
  const { targets, hidden } = judge;
  const stages = judge.stages(theory);
  const cells = [...hidden.cells.keys()];
  const wrong = cells.filter((cell) => judge.error(cell, stages.at(-1)![cell]!) > 0);
  const touched = theory.rules.map((_, at) =>
    cells.filter((cell) => stages[at]![cell] !== stages[at + 1]![cell]),
  );
  const changes = touched.map((cells, at) => [
    ...new Set(
      cells.flatMap((cell) =>
        alternations.between(stages[at]![cell]!, targets.shown(stages[at + 1]![cell]!)),
      ),
    ),
  ]);
  const leaf = (label: string, words: readonly number[], detail: Detail): Goal => ({
    id: label,
    parent: REVISION.id,
    level: "revision",
    label,
    words,
    promise: REVISION.promise,
    detail,
  });
  const relearn = (verb: string, laws: number[]) =>
    leaf(
      `${verb} ${laws.map((at) => workshop.nameOf(theory.rules[at]!)).join(" and ")}`,
      [...new Set([...laws.flatMap((at) => touched[at]!), ...wrong])].sort((a, b) => a - b),
      { kind: "relearn", laws },
    );
  const leaves = [
    ...changes.flatMap((first, a) =>
      changes.flatMap((second, b) => (a < b && akin([...first, ...second]) ? relearn("merge", [a, b]) : [])),
    ),
    ...theory.rules.map((_, at) => relearn("reconsider", [at])),
    ...hidden.recuts(theory).map(({ label, entries }) => leaf(label, wrong, { kind: "recut", entries })),
  ];
  const label = "revise the laws and the lexicon";
  return leaves.length > 0 ? [{ ...REVISION, level: "revision", label, words: [] }, ...leaves] : [];
}

export const goalsAt = (workshop: Workshop, theory: Theory): Goal[] => [
  ...growth(workshop, theory),
  ...revisions(workshop, theory),
];
