import { count, listed } from "../../src/reports/wording.ts";
import type { Edit } from "../../src/search/hypothesis.ts";
import { baseOf, type Candidate, cascadeOf, editsOf, isNode } from "./cascade.ts";

/** An edit as a reader wants it: with the laws that it names in place of their positions. */
export interface Change {
  readonly kind: Edit["kind"];
  /** The law that it writes, removes or moves, or the hidden forms that it revises. */
  readonly subject: string;
  /** Where the law goes, or what it replaces. */
  readonly detail: string;
}

export const SIGNS: Record<Change["kind"], string> = {
  insert: "+",
  replace: "~",
  remove: "−",
  move: "↕",
  merge: "&",
  revise: "~",
};

export const hiddenFormText = (value: unknown): string =>
  typeof value === "string" ? value || "∅" : JSON.stringify(value);

export function changesOf(candidate: Candidate): Change[] {
  const base = baseOf(candidate);
  const law = (at: number) => base && cascadeOf(base).laws[at]?.rule;
  const before = (at: number) => (base && at < base.laws ? `before ${law(at)}` : "");
  return editsOf(candidate).map((edit): Change => {
    const { kind } = edit;
    if (kind === "insert") return { kind, subject: edit.rule, detail: before(edit.at) };
    if (kind === "replace") return { kind, subject: edit.rule, detail: `in place of ${law(edit.at)}` };
    if (kind === "remove") return { kind, subject: `${law(edit.at)}`, detail: "removed" };
    if (kind === "move")
      return { kind, subject: `${law(edit.at)}`, detail: `moved ${before(edit.to) || "to the end"}` };
    if (kind === "merge")
      return {
        kind,
        subject: edit.rule,
        detail: `merges ${[edit.at, ...edit.others].map(law).join(" and ")}`,
      };
    const entries = Object.entries(edit.entries).map(([key, value]) => `${key} = ${hiddenFormText(value)}`);
    return { kind, subject: listed(entries, 3), detail: entries.length > 1 ? "hidden forms" : "hidden form" };
  });
}

/** A candidate in one line. */
export function titleOf(candidate: Candidate): string {
  if (isNode(candidate) && !candidate.parent)
    return candidate.laws > 0 ? `start, with ${count(candidate.laws, "law")}` : "start";
  const changes = changesOf(candidate).map(({ kind, subject }) => `${SIGNS[kind]} ${subject}`);
  return changes.join("; ") || "(no law)";
}
