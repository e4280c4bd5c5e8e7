import { kindOfSegment } from "../../../phonology/features.ts";
import type { Segment } from "../../../phonology/word.ts";
import { FAMILY } from "../../../tuning.ts";
import { ABSENT, GAP } from "../comparison/sounds.ts";
import { END, type Layer } from "./aligned-sets.ts";
import { DISCOUNT } from "./changes.ts";

const KINDS = ["edge", "vowels", "consonants", "tones"];
const SIZE = KINDS.length;
const VOWEL = KINDS.indexOf("vowels");
export const TONE = KINDS.indexOf("tones");

export const kindsOf = (segments: readonly Segment[]): number[] =>
  segments.map((segment, sound) => (sound === GAP ? 0 : KINDS.indexOf(kindOfSegment(segment))));

/** The state at the start of a word. A state is the last sound, with the kind of the one before it. */
const START = 0;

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
      const own = this.chanceAfter(state, sound);
      onColumn?.(column, own);
      chance *= own;
      this.count(state, sound);
      state = this.after(state, sound);
      if (layer[column] !== END && chance > 1e-200) continue;
      this.bits -= Math.log2(chance);
      chance = 1;
    }
  }

  /** The chance of a sound at some place, whatever stands around it. To have none there costs nothing. */
  chanceOf(sound: number): number {
    return sound === GAP ? 1 : FAMILY.ofItsKind * this.chanceInKind(sound, DISCOUNT);
  }

  /** GAP is the end of the word. */
  private after(state: number, sound: number): number {
    return sound === GAP ? START : sound * SIZE + this.kinds[Math.floor(state / SIZE)]!;
  }

  private chanceAfter(state: number, sound: number): number {
    const { afterState, afterKinds } = this;
    const kind = this.kinds[sound]!;
    const own = state * (SIZE + 1);
    const general = this.rowOfKinds(state);
    const byKinds = (afterKinds[general + kind]! + 0.25) / (afterKinds[general + SIZE]! + 1);
    const ofKind =
      (afterState[own + kind]! + FAMILY.sequence * byKinds) / (afterState[own + SIZE]! + FAMILY.sequence);
    const onset = state === START && kind === VOWEL ? 2 ** -FAMILY.noOnset : 1;
    return sound === GAP ? ofKind : onset * ofKind * this.chanceInKind(sound, 0);
  }

  private chanceInKind(sound: number, discount: number): number {
    const seen = this.ofSound[sound]! - discount;
    const weight = seen > 0 ? seen : 2 ** (-FAMILY.novelty * (1 + this.rarities[sound]!));
    return (this.usualness[sound]! * weight) / (this.ofKind[this.kinds[sound]!]! + 1);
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
