import { digest } from "../digest.ts";
import type { Drafted, LawMove, MoveContext } from "./context.ts";
import { without } from "./context.ts";
import { lawText, openLaws, revisionGoals } from "./law-record.ts";

const known = new WeakMap<MoveContext, Drafted[]>();

/** The removal of each law, the least missed first. */
export function removals(context: MoveContext): Drafted[] {
  if (!known.has(context)) {
    const drafts = openLaws(context).map(
      (at): Drafted => ({ edits: [{ kind: "remove", at }], worth: without([at], context).worth }),
    );
    known.set(
      context,
      drafts.sort((a, b) => b.worth - a.worth),
    );
  }
  return known.get(context)!;
}

/** A digest of the laws, for a goal that is worth asking of every new cascade. */
export const cascadeDigest = (context: MoveContext): string =>
  digest(context.laws.map((_, law) => lawText(law, context)).join("\n"));

export const removeLaws: LawMove<null> = {
  name: "remove_laws",
  description: "Finds the laws that no longer pay for themselves.",
  goals: (context) =>
    revisionGoals(
      openLaws(context).length === 0
        ? []
        : [{ label: "drop the laws that no longer pay", evidence: cascadeDigest(context), promise: 0.9 }],
    ),
  draft(_, { counterexample }, context) {
    const idle = counterexample ? [] : removals(context).filter(({ worth }) => worth > 0);
    const together = {
      edits: idle.flatMap(({ edits }) => edits),
      worth: idle.reduce((sum, { worth }) => sum + worth, 0),
    };
    return idle.length > 1 ? [together, ...idle] : idle;
  },
};
