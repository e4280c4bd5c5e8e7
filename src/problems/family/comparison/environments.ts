import type { FeatureSpec } from "../../../phonology/feature-vector.ts";
import { hasFeatures, isVowel } from "../../../phonology/features.ts";
import { isTone } from "../../../phonology/tones.ts";
import type { Segment } from "../../../phonology/word.ts";
import { printPlace } from "../../../rules/print.ts";
import { FAMILY } from "../../../tuning.ts";
import { changeCost, NEIGHBOUR_KINDS, neighbourKindOf } from "./change-cost.ts";
import { ABSENT, GAP } from "./sounds.ts";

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
const FRAMES = ["X _", "_ X", "X C* _", "_ C* X", "V _ X", "# X … _"];

/** What stands around one place of a protoform. */
export interface Surroundings {
  /** The numbers of the tests that it passes. */
  readonly tests: readonly number[];
  /** The kinds of its two neighbours, as one number. */
  readonly position: number;
}

const KINDS = NEIGHBOUR_KINDS.length;

/** Describes the places of protoforms, and says what general phonology makes a change cost there. */
export class Environments {
  private readonly traits: number[][];
  private readonly kinds: number[];
  private readonly vowels: boolean[];
  private readonly tones: boolean[];
  private readonly costs: Float32Array[] = [];
  private readonly known = new Map<string, Surroundings>();

  /** `irregular` is what a place pays for departing from its environment's usual outcome. */
  constructor(
    private readonly segments: readonly Segment[],
    readonly irregular: number,
  ) {
    this.traits = segments.map((segment, sound) => [
      ...CLASSES.flatMap((spec, at) => (sound !== GAP && hasFeatures(segment, spec) ? at : [])),
      CLASSES.length + sound,
    ]);
    this.kinds = segments.map((segment) => NEIGHBOUR_KINDS.indexOf(neighbourKindOf(segment)));
    this.vowels = segments.map(isVowel);
    this.tones = segments.map(isTone);
  }

  /** Of what stands in a form from `start` up to `end`. The form may have gaps. */
  around(form: ArrayLike<number>, start: number, end: number): Surroundings {
    const nearest = (from: number, step: number, vowel = false) => {
      for (let at = from; at >= 0 && at < form.length; at += step)
        if (form[at] !== GAP && (vowel ? this.vowels[form[at]!] : !this.tones[form[at]!])) return form[at]!;
      return GAP;
    };
    const [left, right] = [nearest(start - 1, -1), nearest(end, 1)];
    const initial = start < end && this.tones[form[start]!] ? nearest(0, 1) : ABSENT;
    const slots = [
      left,
      right,
      nearest(start - 1, -1, true),
      nearest(end, 1, true),
      this.vowels[left] ? right : ABSENT,
      initial,
    ];
    const key = String.fromCharCode(...slots);
    if (!this.known.has(key))
      this.known.set(key, {
        tests: slots.flatMap((sound, slot) =>
          (this.traits[sound] ?? []).map((trait) => trait * FRAMES.length + slot),
        ),
        position: this.kinds[left]! * KINDS + this.kinds[right]!,
      });
    return this.known.get(key)!;
  }

  costOf(from: number, to: number, position: number): number {
    if (from === to) return 0;
    const { segments } = this;
    const at = from * KINDS ** 2 + position;
    this.costs[at] ??= new Float32Array(segments.length);
    const row = this.costs[at];
    const [left, right] = [
      NEIGHBOUR_KINDS[Math.floor(position / KINDS)]!,
      NEIGHBOUR_KINDS[position % KINDS]!,
    ];
    row[to] ||= changeCost(segments[from]!, segments[to]!, left, right);
    return row[to]!;
  }

  /** The cost of the change between two sounds in its likelier direction, between vowels. */
  costBetween(a: number, b: number): number {
    const position = NEIGHBOUR_KINDS.indexOf("vowel") * (KINDS + 1);
    return Math.min(this.costOf(a, b, position), this.costOf(b, a, position));
  }

  /** What each place of a change pays, beside the change itself. */
  uphillOf(from: number, to: number, position: number): number {
    return FAMILY.uphill * Math.max(0, this.costOf(from, to, position) - this.costOf(to, from, position));
  }

  /** A test as an environment, such as `_ [+nasal]`. */
  describe(test: number, write: (segment: Segment) => string): string {
    const trait = Math.floor(test / FRAMES.length);
    const features = CLASSES[trait];
    const asked = features
      ? printPlace({ kind: "class", features })
      : write(this.segments[trait - CLASSES.length]!) || "#";
    return FRAMES[test % FRAMES.length]!.replace("X", () => asked);
  }
}
