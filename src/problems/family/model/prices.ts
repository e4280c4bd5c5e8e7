import { featureDistance, isKnown, isVowel } from "../../../phonology/features.ts";
import { withoutStress } from "../../../phonology/stress.ts";
import { isTone } from "../../../phonology/tones.ts";
import type { Segment } from "../../../phonology/word.ts";
import { ChangePrices } from "../../../prior/change-prices.ts";
import { changeCues } from "../../../prior/change-traits.ts";
import { weightsFor } from "../../../prior/default-prior.ts";
import type { Grammar } from "../../../prior/grammar.ts";
import { remember } from "../../../remember.ts";
import { FAMILY } from "../../../tuning.ts";
import { GAP } from "../comparison/sounds.ts";
import type { AlignedSets } from "./aligned-sets.ts";
import { irregularShare } from "./irregularity.ts";

/** Marks a proto-sound that no daughter tells from another by its own shape, as in *n₂. */
const COVER = "₂";

const COMMONEST = [..."aiueoptkmnŋslrwjhʔbdɡ"];

/** Roughly how unusual a sound is in the world's languages. */
function rarityOf(segment: Segment): number {
  if (segment === "" || isTone(segment) || COMMONEST.includes(segment)) return 0;
  if (!isKnown(segment)) return 2;
  return 1 + 5 * Math.min(...COMMONEST.map((other) => featureDistance(segment, other)));
}

/** What the sounds of one family and their changes cost, in bits. */
export interface Prices {
  /** For each sound of the daughters, the cover symbol for a second proto-sound like it. A tone has none. */
  readonly covers: readonly (number | undefined)[];
  readonly rarities: readonly number[];
  /** What a place pays for departing from its law. */
  readonly irregular: number;
  /** What a place of a protoform pays for a sound that no daughter has there. */
  readonly dissent: number;
  /** What it pays for any sound where nearly all daughters have none. */
  readonly minority: number;
  /** To say that a sound changes, and into what. */
  ofChange(from: number, to: number): number;
  /** What each place of that change pays. */
  ofPlace(from: number, to: number): number;
  /** The same for changes that one law could make, such as p > b and t > d. */
  kindOf(from: number, to: number): string;
}

/** Prices under which all sounds and changes are alike, so that only regularity and the tree can choose. */
export const withoutPrior = ({ covers, rarities, irregular }: Prices): Prices => ({
  covers,
  rarities: rarities.map(() => 0),
  irregular,
  dissent: 0,
  minority: 0,
  ofChange: () => FAMILY.condition,
  ofPlace: () => 0,
  kindOf: (from, to) => `${from} ${to}`,
});

/** The prices that the prior sets. */
export class SoundPrices implements Prices {
  readonly dissent: number;
  readonly minority: number;
  readonly irregular: number;
  readonly covers: readonly (number | undefined)[];
  readonly rarities: readonly number[];
  /** Each sound without its stress, and a cover symbol as the sound that it is named for. */
  private readonly plain: readonly Segment[];
  private readonly changes: ChangePrices;
  private readonly known: Float32Array[] = [];
  private readonly kinds = new Map<number, string>();
  private readonly offset: number;

  /** It adds the cover symbols to the sounds. */
  constructor(sets: AlignedSets, grammar: Pick<Grammar, "prior">) {
    const { sounds } = sets;
    const noise = irregularShare(sets);
    this.irregular = Math.max(0, -FAMILY.irregular * Math.log2(noise) - FAMILY.tolerance);
    this.dissent = Math.max(FAMILY.leastDissent, FAMILY.dissent * noise);
    this.minority = FAMILY.minority * noise;
    const plain = sounds.segments.map(withoutStress);
    const inventory = [...new Set(plain.slice(1))].sort();
    const rarities = plain.map(rarityOf);
    this.covers = [...sounds.segments].map((segment, sound) => {
      if (sound === GAP || isTone(segment) || !isKnown(segment) || /[₀-₉]/u.test(segment)) return undefined;
      const cover = sounds.number(segment + COVER);
      plain[cover] ??= plain[sound]!;
      rarities[cover] ??= rarities[sound]! + FAMILY.cover;
      return cover;
    });
    [this.plain, this.rarities] = [plain, rarities];
    this.changes = new ChangePrices(weightsFor(grammar), inventory);
    this.offset = FAMILY.change - Math.log2(inventory.length || 1);
  }

  ofChange(from: number, to: number): number {
    this.known[from] ??= new Float32Array(this.plain.length);
    this.known[from][to] ||= Math.max(1, this.price(this.plain[from]!, this.plain[to]!));
    return this.known[from][to];
  }

  /**
   * Where a change and its reverse are both regular, only the prior tells which
   * happened, and in a long list its one say would be lost in the noise. A gained consonant pays
   * less: it is regular only if its sound is predictable, which a lost one seldom is. Vowels are too few for that.
   */
  ofPlace(from: number, to: number): number {
    const share = from === GAP && !isVowel(this.plain[to]!) ? FAMILY.uphillGain : FAMILY.uphill;
    return share * Math.max(0, this.ofChange(from, to) - this.ofChange(to, from));
  }

  kindOf(from: number, to: number): string {
    return remember(this.kinds, (from << 14) | to, () => {
      const cues = changeCues(this.plain[from]!, this.plain[to]!);
      if (to === GAP) return cues[0]!;
      return from === GAP || cues.length === 1 ? `${this.plain[from]} ${this.plain[to]}` : cues.join();
    });
  }

  private price(from: Segment, to: Segment): number {
    const { changes } = this;
    if (from === to) return FAMILY.sameSound;
    if (from === "") return FAMILY.gain + changes.ofResult(from, to);
    return this.offset + changes.ofSource(from) + changes.ofResult(from, to);
  }
}
