import type { Reading } from "../formats/reading.ts";
import { shownForm } from "../formats/reading.ts";
import type { Coded, Inventory } from "../phonology/inventory.ts";
import type { Shown } from "./aligner.ts";

/** Reads coded forms as they are compared. */
export function shownIn(inventory: Inventory, reading: Reading): Shown {
  const units: Coded[] = [];
  return (form) => {
    let shown = "";
    for (let at = 0; at < form.length; at++) {
      const code = form.charCodeAt(at);
      units[code] ??= inventory.encode(shownForm([inventory.segments[code]!], reading));
      shown += units[code];
    }
    return shown;
  };
}
