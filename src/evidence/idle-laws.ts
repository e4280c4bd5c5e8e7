import { compileRule } from "../rules/engine.ts";
import { lawReading, printerFor } from "../rules/print.ts";
import type { Target } from "../rules/rule.ts";
import type { Derivations } from "./derivations.ts";

/** Why a law changes no word of the list, in a sentence for its writer. */
export function whyIdle(derivations: Derivations, law: number): string {
  const { rules, rows, inventory, print, reading } = derivations;
  const { target, change } = rules[law]!;
  const stands = (places: readonly Target[], stage: number) => {
    const probe = compileRule({ target: places, change: [], left: [], right: [] }, inventory);
    return rows.some(({ forms }) => probe.sites(forms[stage]!).length > 0);
  };
  if (target.length === 0 || stands(target, law)) return "its conditions are never met";
  const { place } = printerFor(lawReading(reading));
  const written = target.map(place).join(" ");
  const singles = target.filter((place) => place.kind === "segment");
  const outputs = change.flatMap((output) => (output.kind === "segment" ? [[output.segment]] : []));
  const wasThere = stands(target, 0);
  if (
    !wasThere &&
    singles.length > 1 &&
    singles.length === target.length &&
    outputs.length === change.length
  ) {
    const meant =
      outputs.length === singles.length ? [{ kind: "mapping" as const, members: outputs }] : change;
    const each = print({ ...rules[law]!, target: [{ kind: "set", members: singles }], change: meant });
    if (singles.some((one) => stands([one], law)) && meant.length <= 1)
      return `no word has the sequence ${written}. To change each of these sounds, write ${each}`;
  }
  return wasThere ? `earlier laws leave no ${written} for it` : `no word has ${written}`;
}
