import { FamilyModel } from "../model/family-model.ts";
import type { History } from "../model/history.ts";
import { withoutPrior } from "../model/prices.ts";
import { type Shift, ShiftPrices, shiftsIn } from "../revision/shifts.ts";

/** Another proto-sound for some columns, with the changes that it would take. */
export interface OtherReading extends Shift {
  /** What it costs more, and what it would if all changes were alike. */
  readonly bits: number;
  readonly bitsWithoutPrior: number;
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
    .map((shift) => ({ ...shift, bits: own.of(history, shift), bitsWithoutPrior: evenly.of(even, shift) }));
}
