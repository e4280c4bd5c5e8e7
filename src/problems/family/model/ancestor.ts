import { kindOfSegment } from "../../../phonology/features.ts";
import type { Segment } from "../../../phonology/word.ts";
import { FAMILY } from "../../../tuning.ts";
import { ABSENT, GAP } from "../comparison/sounds.ts";
import { END, type Layer } from "./aligned-sets.ts";
import { DISCOUNT } from "./changes.ts";

const KINDS = ["edge", "vowels", "consonants", "tones"];
const SIZE = KINDS.length;
export const TONE = KINDS.indexOf("tones");

export const kindsOf = (segments: readonly Segment[]): number[] =>
  segments.map((segment, sound) => (sound === GAP ? 0 : KINDS.indexOf(kindOfSegment(segment))));

/** The state at the start of a word. A state is the last sound, with the kind of the one before it. */
export const START = 0;

/**
 * The protoforms under an adaptive code of the ancestor's sounds and syllables, so that each further sound of its
 * inventory is paid for. It knows nothing of which sounds stand together, since that is for laws to explain.
 */
export class Ancestor {
  readonly bits: number = 0;
  /** How often each kind follows a state, and the kinds of a state. The last of each row is its sum. */
  private readonly afterState: Int32Array;
  private readonly afterKinds = new Int32Array(SIZE * SIZE * (SIZE + 1));
  private readonly ofSound: Int32Array;
  private readonly ofKind = new Int32Array(SIZE);
  private readonly usualness: readonly number[];

  constructor(
    layer: Layer,
    private readonly kinds: readonly number[],
    private readonly rarities: readonly number[],
    onColumn?: (column: number, chance: number) => void,
  ) {
    this.afterState = new Int32Array(kinds.length * SIZE * (SIZE + 1));
    this.ofSound = new Int32Array(kinds.length);
    this.usualness = rarities.map((rarity) => 2 ** (-FAMILY.rarity * rarity));
    for (let column = 0, state = START, chance = 1; column < layer.length; column++) {
      if (layer[column] === GAP || layer[column] === ABSENT) continue;
      const sound = Math.max(GAP, layer[column]!);
      const own = this.chanceAfter(state, sound, 0);
      onColumn?.(column, own);
      chance *= own;
      this.count(state, sound);
      state = this.after(state, sound);
      if (layer[column] !== END && chance > 1e-200) continue;
      this.bits -= Math.log2(chance);
      chance = 1;
    }
  }

  /** GAP is the end of the word. */
  after(state: number, sound: number): number {
    return sound === GAP ? START : sound * SIZE + this.kinds[Math.floor(state / SIZE)]!;
  }

  chanceAfter(state: number, sound: number, discount = DISCOUNT): number {
    const { afterState, afterKinds } = this;
    const kind = this.kinds[sound]!;
    const own = state * (SIZE + 1);
    const general = this.rowOfKinds(state);
    const byKinds =
      (Math.max(0, afterKinds[general + kind]! - discount) + 0.25) / (afterKinds[general + SIZE]! + 1);
    const ofKind =
      (Math.max(0, afterState[own + kind]! - discount) + FAMILY.sequence * byKinds) /
      (afterState[own + SIZE]! + FAMILY.sequence);
    if (sound === GAP) return ofKind;
    const seen = this.ofSound[sound]! - discount;
    const weight = seen > 0 ? seen : 2 ** (-FAMILY.novelty * (1 + this.rarities[sound]!));
    return (ofKind * this.usualness[sound]! * weight) / (this.ofKind[kind]! + 1);
  }

  private rowOfKinds(state: number): number {
    return (this.kinds[Math.floor(state / SIZE)]! * SIZE + (state % SIZE)) * (SIZE + 1);
  }

  private count(state: number, sound: number): void {
    const kind = this.kinds[sound]!;
    const own = state * (SIZE + 1);
    const general = this.rowOfKinds(state);
    this.afterState[own + kind]!++;
    this.afterState[own + SIZE]!++;
    this.afterKinds[general + kind]!++;
    this.afterKinds[general + SIZE]!++;
    this.ofSound[sound]!++;
    this.ofKind[kind]!++;
  }
}
