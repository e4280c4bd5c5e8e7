import { featureChangeFor } from "../../phonology/feature-change.ts";
import type { Goal } from "../../search/goal.ts";
import type { Alternation, Process } from "./alternations.ts";
import type { Entries, Theory } from "./hidden-forms.ts";
import type { Opportunity } from "./survey.ts";
import type { TheoryEditor } from "./theory-editor.ts";

/** What a leaf goal asks of the coder. */
export type Detail =
  | { readonly kind: "grow"; readonly opportunity: string }
  /** Take these laws away, and see what one law does best in their place. */
  | { readonly kind: "relearn"; readonly laws: readonly number[] }
  | { readonly kind: "recut"; readonly entries: Entries };

/** The paper's batches hold as many rows as make nine forms. */
const FORMS_IN_BATCH = 9;
/** A goal keeps this share of its promise for each earlier batch that still has a counterexample. */
const LATER_BATCH = 0.95;
const OPPORTUNITIES_AT_MOST = 14;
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

export function goalOf(opportunity: Opportunity, rows: readonly (readonly number[])[]): Goal {
  const { process, alternations, saving } = opportunity;
  const revised = Object.entries(opportunity.revised).map(
    ([key, value]) => `${key} as /${value.replaceAll(" ", "")}/`,
  );
  return {
    id: `grow ${opportunity.id}`,
    level: "outcome",
    label:
      alternations.slice(0, 4).join(", ") +
      (alternations.length > 4 ? ", …" : "") +
      manner(process) +
      (revised.length > 0 ? `, with ${revised.join(", ")}` : ""),
    words: opportunity.rows.flatMap((row) => rows[row]!),
    promise: saving,
    detail: { kind: "grow", opportunity: opportunity.id } satisfies Detail,
  };
}

/** Each process stands under the first batch of rows in which it answers a counterexample. */
function growth(editor: TheoryEditor, theory: Theory): Goal[] {
  const { rows, rulePrice } = editor.scorer;
  const batches = batchesOf(rows);
  const opportunities = editor
    .survey(theory)
    .opportunities.filter((opportunity) => opportunity.saving > rulePrice * LEAST_RULE)
    .slice(0, OPPORTUNITIES_AT_MOST);
  const batchOf = (opportunity: Opportunity) => batches[opportunity.rows[0]!]!;
  const open = [...new Set(opportunities.map(batchOf))].sort((a, b) => a - b);
  return open.flatMap((batch, rank) => {
    const [first, last] = [batches.indexOf(batch), batches.lastIndexOf(batch)];
    const id = `batch ${batch}`;
    const leaves = opportunities
      .filter((opportunity) => batchOf(opportunity) === batch)
      .map((opportunity) => ({
        ...goalOf(opportunity, rows),
        parent: id,
        promise: opportunity.saving * LATER_BATCH ** rank,
      }));
    const label = `counterexamples in batch ${batch + 1} of the rows`;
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

function revisions(editor: TheoryEditor, theory: Theory): Goal[] {
  const { scorer, alternations } = editor;
  const { surfaces, hidden } = scorer;
  const stages = scorer.stages(theory);
  const cells = [...hidden.cells.keys()];
  const wrong = cells.filter((cell) => scorer.error(cell, stages.at(-1)![cell]!) > 0);
  const touched = theory.rules.map((_, at) =>
    cells.filter((cell) => stages[at]![cell] !== stages[at + 1]![cell]),
  );
  const changes = touched.map((cells, at) => [
    ...new Set(
      cells.flatMap((cell) =>
        alternations.between(stages[at]![cell]!, surfaces.shown(stages[at + 1]![cell]!)),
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
      `${verb} ${laws.map((at) => editor.nameOf(theory.rules[at]!)).join(" and ")}`,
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

export const goalsAt = (editor: TheoryEditor, theory: Theory): Goal[] => [
  ...growth(editor, theory),
  ...revisions(editor, theory),
];
