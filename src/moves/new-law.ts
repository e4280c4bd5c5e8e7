import { spanBefore } from "../derivation/trail.ts";
import { withCondition } from "../learning/environment.ts";
import type { Edit } from "../search/hypothesis.ts";
import type { DraftRequest } from "../search/move.ts";
import { bestFirst, type Clues, type Family, type Fit, familiesOf, fit, widen } from "./fit.ts";
import type { Ground } from "./ground.ts";
import { placingsFor, type Witness, witnessesAmong } from "./placing.ts";
import type { Drafted } from "./revision.ts";
import { isAt, PLACES, type SoundDetail, testFor } from "./sound-goals.ts";
import type { Position } from "./weighing.ts";

/** A law that misses paying by fewer bits than this may pay once it is widened. */
const WORTH_WIDENING = 6;

/** The operations that the witnesses call for before a law, where their sounds may not yet be what they are now. */
function familiesBefore(law: number, witnesses: readonly Witness[], ground: Ground): Family[] {
  const { targets } = ground.derivation;
  const changes = witnesses.flatMap(({ difference, trail }) => {
    const span = spanBefore(law, trail, difference);
    const from = targets.inventory.decode(targets.shown(span.word.slice(span.start, span.end)));
    return from.length > 2 || from.join() === difference.to.join()
      ? []
      : { ...span, from, to: difference.to };
  });
  return familiesOf(changes, ground);
}

/** A position at which a law is tried, with the operations for it and the edits that would put it there. */
interface Trial {
  readonly families: readonly Family[];
  readonly edits: (rule: Fit["rule"]) => Edit[];
}

/** Drafts a law for an outcome: its operation, its sounds, its environment and its place in the cascade. */
export function draftNewLaw({ names, place }: SoundDetail, request: DraftRequest, ground: Ground): Drafted[] {
  const { derivation, catalogue } = ground;
  const end = ground.laws.length;
  const all = names.flatMap((name) => ground.differences.get(name) ?? []);
  const witnesses = witnessesAmong(
    all.filter((difference) => !place || isAt(place, difference, catalogue)),
    ground,
  );
  if (witnesses.length === 0) return [];
  const clues: Clues = {
    focus: new Set(all.map(({ example }) => example)),
    broken: request.counterexample?.broken,
    caution: ground.caution,
    hints: place && [withCondition([], PLACES[place].slot, [testFor(place, catalogue)])],
  };

  const trials = new Map<Position, Trial>();
  for (const { at, postponing } of placingsFor(witnesses, clues.focus, request, ground)) {
    const families = familiesBefore(at, witnesses, ground);
    if (families.length === 0) continue;
    trials.set({ derivation, at }, { families, edits: (rule) => [{ kind: "insert", at, rule }] });
    if (!postponing) continue;
    const postponed = derivation.under([...derivation.rules.toSpliced(at, 1), derivation.rules[at]!]);
    const edits = (rule: Fit["rule"]): Edit[] => [
      { kind: "insert", at: end, rule },
      { kind: "move", at, to: end },
    ];
    trials.set({ derivation: postponed, at: end - 1 }, { families, edits });
  }

  const priced = (each: Fit) => ({
    ...each,
    worth: each.worth + derivation.error - each.position.derivation.error,
  });
  const fits = [...trials].flatMap(([position, { families }]) => {
    const [first, ...rest] = families as [Family, ...Family[]];
    const assimilation =
      names.length > 1 &&
      rest.find(({ operation, support }) => operation.reads !== undefined && support >= 0.9 * first.support);
    return [first, ...(assimilation ? [assimilation] : [])].flatMap((family) =>
      fit(position, family, clues, ground),
    );
  });
  const [best] = bestFirst(fits.map(priced));
  if (best && best.worth > -WORTH_WIDENING * ground.bit)
    for (const { operation, support } of trials.get(best.position)!.families)
      if (support >= best.family.support) fits.push(...widen(best, operation, clues, ground));
  return fits
    .map(priced)
    .map(({ rule, position, worth }) => ({ edits: trials.get(position)!.edits(rule), worth }));
}
