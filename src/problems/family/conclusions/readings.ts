import { FAMILY } from "../../../tuning.ts";
import { FEWEST } from "../model/environments.ts";
import { FamilyModel } from "../model/family-model.ts";
import type { History } from "../model/history.ts";
import { withoutPrior } from "../model/prices.ts";
import { type Shift, ShiftPrices, shiftsIn } from "../revision/shifts.ts";

/** Another proto-sound for some columns, with the changes that it would take. */
export interface OtherReading extends Shift {
  /** What it costs more. */
  readonly bits: number;
  /** Whether it would fit as well if all changes were alike, so that only the prior decides against it. */
  readonly isOpen: boolean;
}

export function otherReadings(history: History): OtherReading[] {
  const { sets, given, prices } = history.model;
  const even = history.under(new FamilyModel(sets, given, withoutPrior(prices)));
  const [own, evenly] = [new ShiftPrices(), new ShiftPrices()];
  return [
    ...shiftsIn(
      () => history,
      () => true,
    ),
  ]
    .filter(({ nodes }) => nodes.includes(0))
    .map((shift) => ({
      ...shift,
      bits: own.of(history, shift),
      isOpen:
        shift.columns.length >= FEWEST &&
        !prices.covers.includes(shift.to) &&
        evenly.of(even, shift) < FAMILY.undecided,
    }));
}
