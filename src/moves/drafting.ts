import type { Edit } from "../search/hypothesis.ts";
import type { DraftRequest } from "../search/move.ts";
import type { Ground } from "./ground.ts";
import { joinings } from "./joining.ts";
import { draftNewLaw } from "./new-law.ts";
import { type Drafted, draftMerge, draftRefit, draftRemovals, draftRetraction } from "./revision.ts";
import type { RevisionDetail } from "./revision-goals.ts";
import type { SoundDetail } from "./sound-goals.ts";

const DRAFTS = 3;
/** A draft that misses paying by more bits than this is not worth a verdict. */
const NEAR_MISS = 8;

/** At the rule limit a new law must join one with its environment, or oust the one that would be missed least. */
function withinLimit(drafts: readonly Drafted[], ground: Ground): readonly Drafted[] {
  if (ground.laws.length !== ground.maxRules) return drafts;
  return drafts.flatMap(({ edits, worth }) => {
    const weakest = draftRemovals(ground).find(
      ({ law }) => !edits.some((edit) => edit.kind === "move" && edit.at === law),
    );
    const joined =
      edits.length === 1 && edits[0]!.kind === "insert" ? joinings(edits[0]!.rule, ground.laws) : [];
    return [
      ...joined.map((edit) => ({ edits: [edit], worth })),
      ...(weakest ? [{ edits: [...edits, ...weakest.edits], worth: worth + weakest.worth }] : []),
    ];
  });
}

function draftsFor(request: DraftRequest, ground: Ground): readonly Drafted[] {
  const detail = request.goal.detail as SoundDetail | RevisionDetail | undefined;
  // Only a new law and a refit have other positions to try on a repair.
  if (request.counterexample && detail?.kind !== "sound" && detail?.kind !== "refit") return [];
  switch (detail?.kind) {
    case "sound":
      return withinLimit(draftNewLaw(detail, request, ground), ground);
    case "refit":
      return draftRefit(detail.law, request, ground);
    case "merge":
      return draftMerge(detail.other, detail.law, ground);
    case "retract":
      // It is meant to cost: the search returns to it when nothing else pays.
      return [{ edits: draftRetraction(detail.law, ground), worth: 0 }];
    case "prune": {
      const idle = draftRemovals(ground).filter(({ worth }) => worth > 0);
      const together = {
        edits: idle.flatMap(({ edits }) => edits),
        worth: idle.reduce((sum, { worth }) => sum + worth, 0),
      };
      return idle.length > 1 ? [together, ...idle] : idle;
    }
    default:
      return [];
  }
}

/** A few proposals for a leaf of `soundGoals` or `revisionGoals`, best first. */
export function draftEdits(request: DraftRequest, ground: Ground): Edit[][] {
  const drafts = draftsFor(request, ground)
    .filter(({ worth }) => worth > -NEAR_MISS * ground.bit)
    .sort((a, b) => b.worth - a.worth);
  return [...new Map(drafts.map(({ edits }) => [JSON.stringify(edits), edits])).values()].slice(0, DRAFTS);
}
