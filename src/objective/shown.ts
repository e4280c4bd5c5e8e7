import type { Reading } from "../formats/reading.ts";
import { shownForm } from "../formats/reading.ts";
import type { Coded, Inventory } from "../phonology/inventory.ts";
import type { Shown } from "./aligner.ts";

/** Reads coded forms as they are compared. */
export function shownIn(inventory: Inventory, reading: Reading): Shown {
  const units: Coded[] = [];
  const unitOf = (code: number) => {
    units[code] ??= inventory.encode(shownForm([inventory.segments[code]!], reading));
    return units[code];
  };
  return (form) => {
    if (form.length === 1) return unitOf(form.charCodeAt(0));
    let shown = "";
    for (let at = 0; at < form.length; at++) shown += unitOf(form.charCodeAt(at));
    return shown;
  };
}
