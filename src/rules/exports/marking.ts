import {
  isAmbiguous,
  lastUnsettled,
  narrowed,
  runBefore,
  seeingThrough,
  signsPlace,
  speltOut,
} from "./places.ts";
import { CANDIDATE, numbered } from "./signs.ts";
import { EVERYWHERE, type Mapping, mappingSteps, type Sides, type Step } from "./step.ts";

/** Writes the steps that turn the mark `from` into `to` wherever something holds. An empty `to` deletes it. */
export type Test = (from: string, to: string) => void;

export const anyOf =
  (tests: readonly Test[]): Test =>
  (from, to) => {
    for (const test of tests) test(from, to);
  };

/**
 * Steps that put marks between the segments of a word, and test them one condition at a time. No condition tells
 * the marks of one test apart, so the order in which a tool visits them does not matter.
 */
export class Marking {
  readonly steps: Step[] = [];
  /** The marks that the word may hold after the steps so far. */
  private readonly marks: Set<string>;

  constructor(
    private readonly dividers: readonly string[],
    private readonly oneSided: boolean,
    marks: readonly string[] = [],
  ) {
    this.marks = new Set(marks);
  }

  /** A mark that is not in use. */
  newMark(kind = CANDIDATE): string {
    let mark = kind;
    for (let number = 2; this.marks.has(mark); number++) mark = numbered(kind, number);
    this.marks.add(mark);
    return mark;
  }

  /** Puts marks right beside the nearest place of each environment. All must be on one side, and settled. */
  put(marks: readonly string[], environments: readonly Sides[], opaque: readonly string[] = []): void {
    const beside = this.spelt(environments, opaque).map(({ left, right }) => ({
      left: left.slice(left.findIndex(({ repeat }) => !repeat)),
      right: right.slice(right.findIndex(({ repeat }) => !repeat)),
    }));
    this.insert(marks, beside);
  }

  /** Changes symbols in a settled environment with one side. */
  change(mapping: Mapping, environment = EVERYWHERE, opaque: readonly string[] = []): void {
    this.steps.push(...mappingSteps(mapping, this.spelt([environment], opaque)));
  }

  /** Turns all these marks into `to`, or deletes them. They are then free for another use. */
  clear(marks: readonly string[], to = ""): void {
    this.move(marks, to, [EVERYWHERE]);
    for (const mark of marks) this.marks.delete(mark);
  }

  /** Holds in any of these environments, which see through all dividers and marks but the `opaque` ones. */
  matching(environments: readonly Sides[], opaque: readonly string[] = []): Test {
    return (from, to) => {
      const together: Sides[] = [];
      for (const environment of environments) {
        const [sides] = this.spelt([environment], opaque);
        if (!sides) continue;
        const { left, right } = environment;
        if (this.oneSided && left.length > 0 && right.length > 0) {
          const halves = [
            { left: [], right },
            { left, right: [] },
          ];
          this.allOf(halves.map((half) => this.matching([half], opaque)))(from, to);
          continue;
        }
        const { settled, pins } = this.pinned(sides);
        if (pins.length === 0) together.push(narrowed(settled));
        else {
          this.move([from], to, [narrowed(settled)]);
          this.clear(pins);
        }
      }
      const isApart = ({ left }: Sides) => this.oneSided && left.length > 0;
      this.move([from], to, together.filter(isApart));
      this.move(
        [from],
        to,
        together.filter((sides) => !isApart(sides)),
      );
    };
  }

  /** Holds where all of `tests` do, and none of `unless`. */
  allOf(tests: readonly Test[], unless: readonly Test[] = []): Test {
    if (tests.length === 0) return this.allOf([this.matching([EVERYWHERE])], unless);
    return (from, to) => {
      const passed = tests.slice(unless.length > 0 ? 0 : 1).map(() => this.newMark());
      const path = [from, ...passed, to];
      for (const [at, test] of tests.entries()) test(path[at]!, path[at + 1]!);
      if (unless.length > 0) {
        const last = passed.pop()!;
        anyOf(unless)(last, from);
        this.clear([last], to);
      }
      this.clear(passed, from);
    };
  }

  private spelt(environments: readonly Sides[], opaque: readonly string[]): Sides[] {
    const transparent = [...this.dividers, ...this.marks].filter((sign) => !opaque.includes(sign));
    return environments.flatMap((sides) => speltOut(sides, transparent) ?? []);
  }

  private insert(marks: readonly string[], environments: readonly Sides[]): void {
    if (environments.length > 0) this.steps.push([{ rewrites: [], inserted: marks, environments }]);
  }

  private move(marks: readonly string[], to: string, environments: readonly Sides[]): void {
    const mapping = marks.map((mark) => [mark, to ? [to] : []] as const);
    this.steps.push(...mappingSteps(mapping, environments));
  }

  /**
   * In `C* j V` the star can take the j. So a pin is put wherever `j V` begins, and the star may not pass a pin.
   * It then stops at the nearest place that will do, and never has to give anything back.
   */
  private pinned(sides: Sides): { settled: Sides; pins: string[] } {
    const settled = { ...sides };
    const pins: string[] = [];
    for (const [side, other] of [
      ["left", "right"],
      ["right", "left"],
    ] as const) {
      if (!this.oneSided && !isAmbiguous(settled[side])) continue;
      for (let at = lastUnsettled(settled[side]); at >= 0; at = lastUnsettled(settled[side])) {
        const [places, pin] = [settled[side], this.newMark()];
        const run = runBefore(places, at);
        pins.push(pin);
        this.insert([pin], [{ ...EVERYWHERE, [side]: places.slice(at) }]);
        settled[side] = [
          ...seeingThrough(places.slice(0, run), [pin]),
          ...places.slice(run, at),
          signsPlace(pin),
          ...seeingThrough(places.slice(at), [pin]),
        ];
        settled[other] = seeingThrough(settled[other], [pin]);
      }
    }
    return { settled, pins };
  }
}
