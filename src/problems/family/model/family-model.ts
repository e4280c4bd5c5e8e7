import { remember } from "../../../remember.ts";
import { FAMILY } from "../../../tuning.ts";
import { GAP } from "../comparison/sounds.ts";
import type { AlignedSets, Layer } from "./aligned-sets.ts";
import { Ancestor, kindsOf } from "./ancestor.ts";
import { Changes, log2Factorial, type Phonology } from "./changes.ts";
import { Environments } from "./environments.ts";
import type { Prices } from "./prices.ts";

/** A family's aligned words, with what each part of a history of them costs. */
export class FamilyModel implements Phonology {
  private readonly ancestors = new WeakMap<Layer, Ancestor>();
  private readonly roots = new WeakMap<Layer, number>();
  private readonly changes = new WeakMap<Layer, WeakMap<Layer, Changes>>();
  private readonly vocabularies = new Map<string, number>();

  /** `given` has the proto-sounds that may not change, and ABSENT elsewhere. */
  constructor(
    readonly sets: AlignedSets,
    readonly given: Layer,
    readonly prices: Prices,
    readonly environments = new Environments(sets.sounds.segments),
    readonly kinds: readonly number[] = kindsOf(sets.sounds.segments),
  ) {}

  ancestorOf(layer: Layer): Ancestor {
    return remember(this.ancestors, layer, () => new Ancestor(layer, this.kinds, this.prices.rarities));
  }

  /** Of two directions that cost alike, that is likelier which leaves more of the daughters as they are. */
  dissentBits(column: number, sound: number): number {
    const attested = this.sets.attested[column]!;
    const at = attested.indexOf(sound);
    if (at === 0 && attested.length === 1) return 0;
    const { prices, sets } = this;
    const alone = sound === GAP ? 0 : prices.minority * sets.emptiness[column]!;
    return alone + prices.dissent * (1 - (at < 0 ? 0 : sets.shares[column]![at]!));
  }

  rootBits(layer: Layer): number {
    return remember(this.roots, layer, () => {
      let { bits } = this.ancestorOf(layer);
      for (let column = 0; column < layer.length; column++)
        if (layer[column]! >= GAP) bits += this.dissentBits(column, layer[column]!);
      return bits;
    });
  }

  changesBetween(above: Layer, below: Layer): Changes {
    const known = remember(this.changes, below, () => new WeakMap());
    return remember(known, above, () => new Changes(this, above, below));
  }

  /** What it takes to say which of a node's children have each of its words. At least one of them has. */
  vocabularyBits(children: readonly Lineage[]): number {
    const { sets } = this;
    const bitsOf = (kept: number, lost: number) =>
      log2Factorial(lost + kept + 1) - log2Factorial(lost) - log2Factorial(kept);
    return remember(this.vocabularies, children.map(({ languages }) => languages).join(" "), () => {
      const counts = children.map((): [number, number] => [0, 0]);
      for (let set = 0; set < sets.count; set++) {
        const first = children.findIndex(({ layer }) => sets.has(layer, set));
        if (first >= 0)
          for (const [at, { layer, languages }] of children.entries())
            if ((at !== first || at < children.length - 1) && !sets.isUnknown(languages, set))
              counts[at]![Number(sets.has(layer, set))]!++;
      }
      return FAMILY.vocabulary * counts.reduce((sum, [lost, kept]) => sum + bitsOf(kept, lost), 0);
    });
  }
}

/** A node's words, and the daughters below it. */
export interface Lineage {
  readonly layer: Layer;
  readonly languages: readonly number[];
}
