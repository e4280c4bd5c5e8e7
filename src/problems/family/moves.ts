import type { Hypothesis } from "../../search/hypothesis.ts";
import type { Move, Work } from "../../search/move.ts";
import type { FamilyHypotheses } from "./hypotheses.ts";
import { cheapest, type History } from "./model/history.ts";
import { Constraint } from "./revision/constraint.ts";
import { joinedUp } from "./revision/joining.ts";
import { rearranged } from "./revision/rearranging.ts";
import { withBranchesReversed } from "./revision/reversing.ts";
import { settled } from "./revision/settle.ts";
import { ShiftPrices } from "./revision/shifts.ts";

interface Revision extends Pick<Move, "name" | "description"> {
  readonly label: string;
  readonly promise: number;
  /** What must change before it is tried again. Nothing where it has no work. */
  evidence(hypothesis: Hypothesis): string | undefined;
  revise(history: History): Work<History>;
}

export function familyMoves(family: FamilyHypotheses): Move[] {
  const { model, table } = family;
  const constraint = new Constraint(table.tree);
  const revisions: Revision[] = [
    {
      name: "regroup",
      description: "Builds a tree from the changes that daughters share, and fits the protoforms to it.",
      label: "find the subgroups",
      promise: 1000,
      evidence: () => (table.daughters.length > 2 ? "once" : undefined),
      *revise(history) {
        const found: History[] = [];
        // Which changes seem shared depends on the first guess at the ancestor, so a second guess is followed too.
        for (const { root } of new Set([history, yield* withBranchesReversed(history, new ShiftPrices())]))
          found.push(yield* settled(yield* joinedUp(model, root, constraint), new ShiftPrices()));
        return cheapest(...found);
      },
    },
    {
      name: "rearrange",
      description: "Moves each subgroup's branches, and the root, with the changes that then follow.",
      label: "try the neighbouring trees",
      promise: 10,
      evidence: (hypothesis) =>
        family.historyOf(hypothesis).subgroups.length > 0
          ? JSON.stringify(hypothesis.lexicon.tree)
          : undefined,
      *revise(history) {
        const prices = new ShiftPrices();
        const found = yield* withBranchesReversed(yield* rearranged(history, prices, constraint), prices);
        return found === history ? history : yield* settled(found, prices);
      },
    },
    {
      name: "revise_sounds",
      description:
        "Revises the changes and the protoforms in turn: it moves or reverses changes, renames, splits or merges " +
        "proto-sounds, and runs the changes backwards on each word.",
      label: "revise the changes and the protoforms",
      promise: 0.1,
      evidence: ({ lexicon }) => JSON.stringify(lexicon.tree),
      revise: (history) => settled(history, new ShiftPrices()),
    },
  ];
  return revisions.map(({ name, description, label, promise, ...revision }) => ({
    name,
    description,
    goals(hypothesis) {
      const evidence = revision.evidence(hypothesis);
      return evidence ? [{ id: label, level: "revision", label, words: [], promise, evidence }] : [];
    },
    *draft(hypothesis) {
      const revised = yield* revision.revise(family.historyOf(hypothesis));
      return constraint.isKeptBy(revised.tree) ? family.revision(hypothesis, revised) : [];
    },
  }));
}
