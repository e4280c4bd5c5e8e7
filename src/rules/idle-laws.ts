import type { Reading } from "../formats/reading.ts";
import type { Coded, Inventory } from "../phonology/inventory.ts";
import { compileRule } from "./engine.ts";
import { lawPrinter, lawReading, printerFor } from "./print.ts";
import type { Rule, Target } from "./rule.ts";

/** The words of a list as they begin, and when a law's turn comes. */
export interface Inputs {
  readonly first: readonly Coded[];
  readonly before: readonly Coded[];
  readonly inventory: Inventory;
  readonly reading: Reading;
}

function stands(target: readonly Target[], forms: readonly Coded[], inventory: Inventory): boolean {
  const probe = compileRule({ target, change: [], left: [], right: [] }, inventory);
  return forms.some((form) => probe.sites(form).length > 0);
}

const targetOf = ({ target }: Rule, reading: Reading) =>
  target.map(printerFor(lawReading(reading)).place).join(" ");

/** For a law on a sequence that no word has, though some have its sounds, how to change each of them. */
export function hintOfSet(rule: Rule, { first, before, inventory, reading }: Inputs): string | undefined {
  const { target, change } = rule;
  const singles = target.filter((place) => place.kind === "segment");
  const outputs = change.flatMap((output) => (output.kind === "segment" ? [[output.segment]] : []));
  const meant = outputs.length === singles.length ? [{ kind: "mapping" as const, members: outputs }] : change;
  const couldBeSet =
    singles.length > 1 &&
    singles.length === target.length &&
    outputs.length === change.length &&
    meant.length <= 1;
  if (!couldBeSet || [first, before].some((forms) => stands(target, forms, inventory))) return undefined;
  if (!singles.some((one) => stands([one], before, inventory))) return undefined;
  const each = lawPrinter(reading)({ ...rule, target: [{ kind: "set", members: singles }], change: meant });
  return `no word has the sequence ${targetOf(rule, reading)}. To change each of these sounds, write ${each}`;
}

/** Why a law changes no word of a list, in a sentence for its writer. */
export function whyIdle(rule: Rule, inputs: Inputs): string {
  const { first, before, inventory, reading } = inputs;
  if (rule.target.length === 0 || stands(rule.target, before, inventory))
    return "its conditions are never met";
  const written = targetOf(rule, reading);
  if (stands(rule.target, first, inventory)) return `earlier laws leave no ${written} for it`;
  return hintOfSet(rule, inputs) ?? `no word has ${written}`;
}
