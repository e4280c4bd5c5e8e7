import { count } from "../../src/reports/wording.ts";
import type { Edit } from "../../src/search/hypothesis.ts";
import type { Trace } from "../reading/trace.ts";
import { baseOf, type Candidate, cascadeOf, editsOf, isNode } from "./cascade.ts";
import { entryOf } from "./hidden-forms.ts";

/** An edit as a reader wants it: with the laws that it names in place of their positions. */
export interface Change {
  readonly kind: Edit["kind"];
  /** The law that it writes, removes or moves, or the hidden forms that it revises. */
  readonly subject: string;
  /** Where the law goes, or what it replaces. */
  readonly detail: string;
  /** The same in brief, by the laws' numbers before the edit. Empty for a law that is added at the end. */
  readonly place: string;
}

export const SIGNS: Record<Change["kind"], string> = {
  insert: "+",
  replace: "~",
  remove: "−",
  move: "↕",
  merge: "&",
  revise: "~",
};

export function changesOf(trace: Trace, candidate: Candidate): Change[] {
  const base = baseOf(candidate);
  const edits = editsOf(candidate);
  const law = (at: number) => `${base && cascadeOf(base).laws[at]?.rule}`;
  const removed = (at: number) => edits.some((edit) => edit.kind === "remove" && edit.at === at);
  const beside = (words: string, at: number) => ({
    detail: `${words} ${law(at)}`,
    place: `${words} law ${at + 1}`,
  });
  const plainly = (words: string) => ({ detail: words, place: words });
  return edits.map((edit): Change => {
    const { kind } = edit;
    if (kind === "revise") {
      const entries = Object.entries(edit.entries).map(([key, value]) => {
        const { name, form } = entryOf(trace, key, value, base && cascadeOf(base).lexicon[key]);
        return `${name} = ${form}`;
      });
      const detail = entries.length > 1 ? "hidden forms" : "hidden form";
      return { kind, subject: entries.join(", "), detail, place: "" };
    }
    const isLast = (at: number) => !base || at >= base.laws;
    if (kind === "remove") {
      const twins = base && cascadeOf(base).laws.filter(({ rule }) => rule === law(edit.at)).length > 1;
      return { kind, subject: law(edit.at), detail: "removed", place: twins ? `law ${edit.at + 1}` : "" };
    }
    if (kind === "move") {
      const where = isLast(edit.to) ? plainly("moved to the end") : beside("moved before", edit.to);
      return { kind, subject: law(edit.at), ...where };
    }
    if (kind === "merge") {
      const merged = [edit.at, ...edit.others];
      const detail = `merges ${merged.map(law).join(" and ")}`;
      return {
        kind,
        subject: edit.rule,
        detail,
        place: `merges laws ${merged.map((at) => at + 1).join(", ")}`,
      };
    }
    if (kind === "replace" || removed(edit.at))
      return { kind, subject: edit.rule, ...beside("in place of", edit.at) };
    return { kind, subject: edit.rule, ...(isLast(edit.at) ? plainly("") : beside("before", edit.at)) };
  });
}

/** A candidate in one line. */
export function titleOf(trace: Trace, candidate: Candidate): string {
  if (isNode(candidate) && !candidate.parent)
    return candidate.laws > 0 ? `start, with ${count(candidate.laws, "law")}` : "start";
  const changes = changesOf(trace, candidate).map(({ kind, subject }) => `${SIGNS[kind]} ${subject}`);
  return changes.join("; ") || "(no law)";
}

/** Equal for candidates that make the same edits, wherever they were tried. */
export const editsKeyOf = (trace: Trace, candidate: Candidate) =>
  JSON.stringify(changesOf(trace, candidate).map(({ kind, subject, detail }) => [kind, subject, detail]));
