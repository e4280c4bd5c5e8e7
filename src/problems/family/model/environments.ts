import type { FeatureSpec } from "../../../phonology/feature-vector.ts";
import { hasFeatures, isVowel } from "../../../phonology/features.ts";
import { withoutStress } from "../../../phonology/stress.ts";
import { isTone } from "../../../phonology/tones.ts";
import type { Segment } from "../../../phonology/word.ts";
import { remember } from "../../../remember.ts";
import { printPlace } from "../../../rules/print.ts";
import { FAMILY } from "../../../tuning.ts";
import { GAP } from "../comparison/sounds.ts";
import type { Layer } from "./aligned-sets.ts";

/** The classes that most often condition a change. */
const CLASSES: readonly FeatureSpec[] = [
  { syl: true },
  { syl: false },
  { syl: true, back: false },
  { syl: true, round: true },
  { syl: true, high: true },
  { nasal: true },
  { labial: true },
  { coronal: true },
  { dorsal: true },
  { son: false },
  { voice: false },
  { stress: true },
];

/** Where a test looks, as a law would write it with X for what it asks. The last is for tones. */
const FRAMES = ["X _", "_ X", "X C* _", "_ C* X", "V _ X", "_ C X", "# X … _"];
const SLOTS = FRAMES.length;
const NOWHERE = -1;

/** A test is chosen to tell this many groups of places apart. */
export const GROUPS = 4;
/** One or two places fit some test by chance. */
export const FEWEST = 3;

const X_LOG_X = Float64Array.from({ length: 4096 }, (_, x) => x && x * Math.log2(x));
const xLogX = (x: number) => (x < X_LOG_X.length ? X_LOG_X[x]! : x * Math.log2(x));

/** A column, or the point just before it, where a sound may be gained. */
export const placeOf = (column: number, isBefore = false): number => 2 * column + Number(isBefore);

/** What stands in each frame around the places of one layer, worked out when it is asked for. GAP is the word's edge. */
export class Surroundings {
  /** For each place its frames, and then whether they are filled. */
  readonly sounds: Int16Array;

  constructor(
    private readonly layer: Layer,
    private readonly vowels: Uint8Array,
    private readonly tones: Uint8Array,
  ) {
    this.sounds = new Int16Array(2 * layer.length * (SLOTS + 1));
  }

  /** Where the frames of a place begin in `sounds`. */
  offsetOf(place: number): number {
    const offset = place * (SLOTS + 1);
    if (this.sounds[offset + SLOTS] === 0) this.fill(offset, place >> 1, (place & 1) === 1);
    return offset;
  }

  private fill(offset: number, column: number, isBefore: boolean): void {
    const { layer, vowels, tones, sounds } = this;
    const before = this.nearest(column - 1, -1);
    const after = this.nearest(isBefore ? column : column + 1, 1);
    const left = Math.max(GAP, layer[before]!);
    const right = Math.max(GAP, layer[after]!);
    let initial = NOWHERE;
    if (!isBefore && layer[column]! > GAP && tones[layer[column]!])
      for (let at = before; layer[at]! >= GAP && !tones[layer[at]!]; at--) initial = layer[at] || initial;
    sounds[offset] = left;
    sounds[offset + 1] = right;
    sounds[offset + 2] = this.nearestVowel(before, -1);
    sounds[offset + 3] = this.nearestVowel(after, 1);
    sounds[offset + 4] = vowels[left] ? right : NOWHERE;
    sounds[offset + 5] =
      right === GAP || vowels[right] ? NOWHERE : Math.max(GAP, layer[this.nearest(after + 1, 1)]!);
    sounds[offset + 6] = initial;
    sounds[offset + SLOTS] = 1;
  }

  private nearest(from: number, step: number): number {
    const { layer, tones } = this;
    let at = from;
    while (layer[at] === GAP || (layer[at]! > GAP && tones[layer[at]!])) at += step;
    return at;
  }

  private nearestVowel(from: number, step: number): number {
    const { layer, vowels } = this;
    for (let at = from; layer[at]! >= GAP; at += step) if (vowels[layer[at]!]) return layer[at]!;
    return GAP;
  }
}

/** Tests on what stands around the places of a layer. A test is the number of a sound or class, and of a frame. */
export class Environments {
  private readonly traits: number[][];
  private readonly vowels: Uint8Array;
  private readonly tones: Uint8Array;
  /** Counts by sound and frame, and by test. Both are all zeros between calls. */
  private readonly bySound: Int32Array;
  private readonly byTest: Int32Array;
  private readonly known = new WeakMap<Layer, Surroundings>();

  constructor(private readonly segments: readonly Segment[]) {
    const plain = segments.map(withoutStress);
    this.traits = segments.map((segment, sound) => [
      ...CLASSES.flatMap((spec, at) => (sound !== GAP && hasFeatures(segment, spec) ? at : [])),
      CLASSES.length + plain.indexOf(plain[sound]!),
    ]);
    this.vowels = Uint8Array.from(segments, (segment) => Number(isVowel(segment)));
    this.tones = Uint8Array.from(segments, (segment) => Number(isTone(segment)));
    this.bySound = new Int32Array(segments.length * SLOTS * (GROUPS + 1));
    this.byTest = new Int32Array((segments.length + CLASSES.length) * SLOTS * (GROUPS + 1));
  }

  around(layer: Layer): Surroundings {
    return remember(this.known, layer, () => new Surroundings(layer, this.vowels, this.tones));
  }

  passes(around: Surroundings, place: number, test: number): boolean {
    const sound = around.sounds[around.offsetOf(place) + (test % SLOTS)]!;
    return sound !== NOWHERE && this.traits[sound]!.includes(Math.floor(test / SLOTS));
  }

  /**
   * The test that best tells some groups of places apart, if it does so by more than luck would. A test without
   * exceptions always counts: that is complementary distribution, which in a short list saves few bits.
   */
  bestTest(around: Surroundings, places: readonly number[], groups: readonly number[]): number | undefined {
    const { bySound, byTest, traits } = this;
    const { sounds } = around;
    const width = GROUPS + 1;
    const totals = new Array<number>(GROUPS).fill(0);
    const cells: number[] = [];
    for (let at = 0; at < places.length; at++) {
      const offset = around.offsetOf(places[at]!);
      const group = groups[at]!;
      totals[group]!++;
      for (let slot = 0; slot < SLOTS; slot++) {
        if (sounds[offset + slot] === NOWHERE) continue;
        const cell = sounds[offset + slot]! * SLOTS + slot;
        if (bySound[cell * width + GROUPS]!++ === 0) cells.push(cell);
        bySound[cell * width + group]!++;
      }
    }
    const tests: number[] = [];
    for (const cell of cells) {
      for (const trait of traits[Math.floor(cell / SLOTS)]!) {
        const test = trait * SLOTS + (cell % SLOTS);
        if (byTest[test * width + GROUPS] === 0) tests.push(test);
        for (let at = 0; at < width; at++) byTest[test * width + at]! += bySound[cell * width + at]!;
      }
      for (let at = 0; at < width; at++) bySound[cell * width + at] = 0;
    }
    const { length } = places;
    let best: number | undefined;
    const entropy = totals.reduce((sum, count) => sum - xLogX(count), xLogX(length));
    let least = Math.max(1e-6, entropy - FAMILY.condition);
    for (const test of tests) {
      const inside = byTest[test * width + GROUPS]!;
      let left = xLogX(inside) + xLogX(length - inside);
      for (let at = 0; at < GROUPS; at++)
        left -= xLogX(byTest[test * width + at]!) + xLogX(totals[at]! - byTest[test * width + at]!);
      for (let at = 0; at < width; at++) byTest[test * width + at] = 0;
      // Of tests that do alike, the lowest is a class before a sound, and a neighbour before what is further off.
      const isBetter = left < least - 1e-9 || (left < least + 1e-9 && test < (best ?? 0));
      if (isBetter && Math.min(inside, length - inside) >= FEWEST) [best, least] = [test, left];
    }
    return best;
  }

  /** A test as an environment, such as `_ [+nasal]`. */
  describe(test: number, write: (segment: Segment) => string): string {
    const trait = Math.floor(test / SLOTS);
    const features = CLASSES[trait];
    const asked = features
      ? printPlace({ kind: "class", features })
      : write(withoutStress(this.segments[trait - CLASSES.length]!)) || "#";
    return FRAMES[test % SLOTS]!.replace("X", () => asked);
  }
}
