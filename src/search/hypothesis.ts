import { diffArrays } from "diff";
import type { Json } from "../json.ts";
import type { Rule } from "../rules/rule.ts";

/** What a model says of a law. Nothing is decided by it. */
export interface Remark {
  readonly by: string;
  readonly name: string;
  readonly reason: string;
}

export interface Law<R = Rule> {
  readonly rule: R;
  /** The agent that proposed it, or "user". */
  readonly author: string;
  /** No edit may replace or remove a fixed law. */
  readonly fixed?: boolean;
  readonly remark?: Remark;
  /** Whether the symbolic moves have changed it since a model wrote it. */
  readonly refitted?: boolean;
}

/** What a law has from its author. */
export type Credit = Pick<Law, "author" | "remark" | "refitted">;

export const creditOf = ({ author, remark, refitted }: Credit): Credit => ({
  author,
  ...(remark && { remark }),
  ...(refitted && { refitted }),
});

/** What stands before a model's name as an author. */
export const MODEL = "model:";

/** Whether a model chose its very words. */
export const isWordedByModel = ({ author, refitted }: Credit): boolean =>
  author.startsWith(MODEL) && !refitted;

/** The law that an edit brings. With `credit`, it is not simply that of whoever proposes the edit. */
interface NewLaw<R> {
  readonly rule: R;
  readonly credit?: Credit;
}

/** Hidden forms, by keys that the task chooses. Empty where a task has none. */
export type Lexicon = Readonly<Record<string, Json>>;

export interface Hypothesis<R = Rule> {
  readonly laws: readonly Law<R>[];
  readonly lexicon: Lexicon;
}

/**
 * A change to a hypothesis. `R` is BasicAction source as a coder proposes it, and a Rule once the sandbox
 * has run it. The edits of one proposal apply together: every position counts in the cascade before them.
 */
export type Edit<R = Rule> =
  /** Before the law now `at`, or at the end. Inserts at one position keep their order. */
  | ({ readonly kind: "insert"; readonly at: number } & NewLaw<R>)
  | ({ readonly kind: "replace"; readonly at: number } & NewLaw<R>)
  | { readonly kind: "remove"; readonly at: number }
  /** To stand before the law now at `to`, or at the end. */
  | { readonly kind: "move"; readonly at: number; readonly to: number }
  /** One law, where the law `at` stands, in place of it and the `others`. */
  | ({ readonly kind: "merge"; readonly at: number; readonly others: readonly number[] } & NewLaw<R>)
  /** Sets these entries of the lexicon. */
  | { readonly kind: "revise"; readonly entries: Lexicon };

export const rulesOf = (hypothesis: Hypothesis): Rule[] => hypothesis.laws.map((law) => law.rule);

export function mapRules<A, B>(edits: readonly Edit<A>[], convert: (rule: A, at: number) => B): Edit<B>[] {
  return edits.map((edit) => ("rule" in edit ? { ...edit, rule: convert(edit.rule, edit.at) } : edit));
}

export const mapPositions = (edits: readonly Edit[], convert: (at: number) => number): Edit[] =>
  edits.map((edit) => {
    if (edit.kind === "revise") return edit;
    if (edit.kind === "move") return { ...edit, at: convert(edit.at), to: convert(edit.to) };
    if (edit.kind === "merge") return { ...edit, at: convert(edit.at), others: edit.others.map(convert) };
    return { ...edit, at: convert(edit.at) };
  });

/** The positions of the laws that an edit takes from where they stand. */
export function lifted(edit: Edit<unknown>): readonly number[] {
  if (edit.kind === "insert" || edit.kind === "revise") return [];
  return edit.kind === "merge" ? [edit.at, ...edit.others] : [edit.at];
}

/** Why these edits cannot apply, if they cannot. */
export function faultOf({ laws }: Hypothesis<unknown>, edits: readonly Edit<unknown>[]): string | undefined {
  const taken = edits.flatMap(lifted);
  const gaps = edits.flatMap((edit) =>
    edit.kind === "insert" ? edit.at : edit.kind === "move" ? edit.to : [],
  );
  if (taken.some((at) => !laws[at]) || gaps.some((at) => at !== laws.length && !laws[at]))
    return `names a position outside the cascade of ${laws.length}`;
  if (new Set(taken).size < taken.length) return "edits one law twice";
  if (taken.some((at) => laws[at]?.fixed)) return "edits a fixed law";
  return undefined;
}

export function applyEdits<R>(
  hypothesis: Hypothesis<R>,
  edits: readonly Edit<R>[],
  author: string,
): Hypothesis<R> {
  const { laws } = hypothesis;
  const standing: (Law<R> | undefined)[] = [...laws];
  const arriving: Law<R>[][] = [];
  const putBefore = (at: number, law: Law<R>) => {
    arriving[at] = [...(arriving[at] ?? []), law];
  };
  let { lexicon } = hypothesis;
  for (const edit of edits) {
    for (const at of lifted(edit)) standing[at] = undefined;
    if (edit.kind === "revise") lexicon = { ...lexicon, ...edit.entries };
    else if (edit.kind === "move") putBefore(edit.to, laws[edit.at]!);
    else if (edit.kind === "insert") putBefore(edit.at, { rule: edit.rule, author, ...edit.credit });
    else if (edit.kind !== "remove") standing[edit.at] = { rule: edit.rule, author, ...edit.credit };
  }
  const edited: Law<R>[] = [];
  for (let at = 0; at <= laws.length; at++) {
    const law = standing[at];
    edited.push(...(arriving[at] ?? []), ...(law ? [law] : []));
  }
  return { laws: edited, lexicon };
}

/** The fewest edits that make one cascade into another. Laws with the same key are the same law. */
export function editsBetween(
  before: readonly Law[],
  after: readonly Law[],
  keyOf: (law: Law) => string,
): Edit[] {
  const [old, keys] = [before.map(keyOf), after.map(keyOf)];
  const edits: Edit[] = [];
  const removed: number[] = [];
  const added: { at: number; law: number }[] = [];
  let [at, law] = [0, 0];
  // Fixed laws stay, so the stretches between them are compared one by one.
  while (at <= before.length) {
    const nextFixed = (laws: readonly Law[], from: number) => {
      const found = laws.findIndex(({ fixed }, position) => position >= from && fixed);
      return found < 0 ? laws.length : found;
    };
    const [end, until] = [nextFixed(before, at), nextFixed(after, law)];
    for (const part of diffArrays(old.slice(at, end), keys.slice(law, until)))
      for (let nth = 0; nth < part.count; nth++) {
        if (part.added) added.push({ at, law });
        if (part.removed) removed.push(at);
        at += Number(!part.added);
        law += Number(!part.removed);
      }
    [at, law] = [end + 1, until + 1];
  }
  for (const { at, law } of added) {
    const moved = removed.findIndex((position) => old[position] === keys[law]);
    edits.push(
      moved < 0
        ? { kind: "insert", at, rule: after[law]!.rule }
        : { kind: "move", at: removed.splice(moved, 1)[0]!, to: at },
    );
  }
  return [...removed.map((at): Edit => ({ kind: "remove", at })), ...edits];
}

type Cascade = Pick<Hypothesis, "laws"> & Partial<Hypothesis>;

/** Restates edits of `base` as edits of its descendant `onto`, unless what they change has since changed. */
export function rebase(edits: readonly Edit[], base: Cascade, onto: Cascade): Edit[] | undefined {
  const now = (at: number) => onto.laws.indexOf(base.laws[at]!);
  const gap = (at: number): number => {
    if (at === base.laws.length) return onto.laws.length;
    if (now(at) >= 0) return now(at);
    // Its law is gone, so stand after the nearest survivor before it.
    const survivor = base.laws.findLastIndex((_, i) => i < at && now(i) >= 0);
    return survivor < 0 ? 0 : now(survivor) + 1;
  };
  const stale = (edit: Edit) =>
    edit.kind === "revise"
      ? Object.keys(edit.entries).some((key) => base.lexicon?.[key] !== onto.lexicon?.[key])
      : lifted(edit).some((at) => now(at) < 0);
  if (edits.some(stale)) return undefined;
  return edits.map((edit) => {
    if (edit.kind === "revise") return edit;
    if (edit.kind === "insert") return { ...edit, at: gap(edit.at) };
    if (edit.kind === "move") return { ...edit, at: now(edit.at), to: gap(edit.to) };
    if (edit.kind === "merge") return { ...edit, at: now(edit.at), others: edit.others.map(now) };
    return { ...edit, at: now(edit.at) };
  });
}
