import { letteredForm } from "../formats/reading.ts";
import { groupBy } from "../grouping.ts";
import type { Column } from "../phonology/alignment.ts";
import { align } from "../phonology/alignment.ts";
import { stressMarkOf, withoutStress } from "../phonology/stress.ts";
import { canonical } from "../rules/canonical.ts";
import type { Derivations } from "./derivations.ts";
import { differencesIn } from "./differences.ts";
import type { Evidence } from "./evidence.ts";

/** One thing that a law does. `{s, f} > h` makes two changes, and another language may share just one. */
export interface MadeChange {
  readonly from: string;
  readonly to: string;
  /** The law's environment, `""` for none, or the whole law where its target adds a condition. */
  readonly condition: string;
  readonly law: number;
  /** How many words that the law mends show this change. */
  readonly words: number;
}

/** A change that two or more daughters make, with the daughters grouped by the condition that they put on it. */
export interface SharedChange {
  readonly from: string;
  readonly to: string;
  readonly conditions: readonly {
    readonly condition: string;
    readonly daughters: readonly { readonly name: string; readonly law: number; readonly words: number }[];
  }[];
}

const keyOf = ({ from, to }: { from: string; to: string }) => `${from}\t${to}`;

export function changesIn(derivations: Derivations, { laws }: Evidence): MadeChange[] {
  const { inventory, rows, reading, print } = derivations;
  return laws.flatMap(({ mends }, law) => {
    const stage = (word: number, at: number) => inventory.decode(derivations.shown(rows[word]!.forms[at]!));
    // Stress that a change leaves as it was is no part of the change.
    const plain = (column: Column) => {
      const [from, to] = column.map((segment) => segment && stressMarkOf(segment));
      const kept = from === to || from === null || to === null;
      return column.map(
        (segment) => segment && letteredForm([kept ? withoutStress(segment) : segment], reading)[0]!,
      ) as Column;
    };
    const made = mends.flatMap((word) =>
      differencesIn(align(stage(word, law), stage(word, law + 1)).map(plain)).map((change) => ({
        ...change,
        word,
      })),
    );
    const { target } = derivations.rules[law]!;
    const rule = print(canonical(derivations.rules[law]!));
    const qualified = target.some((place) => place.kind === "segment" && place.features);
    return [...groupBy(made, keyOf).values()].map((group): MadeChange => {
      const { from, to } = group[0]!;
      const whole = qualified || target.length > from.split(" ").length;
      const condition = whole ? rule : (rule.split(" / ")[1] ?? "");
      return { from, to, condition, law, words: new Set(group.map(({ word }) => word)).size };
    });
  });
}

/** The most widely shared come first. */
export function sharedAmong(
  daughters: readonly { name: string; changes: readonly MadeChange[] }[],
): SharedChange[] {
  const all = daughters.flatMap(({ name, changes }) => changes.map((change) => ({ ...change, name })));
  const spread = (group: readonly { name: string }[]) => new Set(group.map(({ name }) => name)).size;
  return [...groupBy(all, keyOf).values()]
    .filter((group) => spread(group) >= 2)
    .sort((a, b) => spread(b) - spread(a))
    .map((group) => ({
      from: group[0]!.from,
      to: group[0]!.to,
      conditions: [...groupBy(group, ({ condition }) => condition)].map(([condition, makers]) => ({
        condition,
        daughters: [...groupBy(makers, ({ name }) => name)].map(([name, own]) => ({
          name,
          law: own[0]!.law,
          words: own.reduce((sum, { words }) => sum + words, 0),
        })),
      })),
    }));
}
