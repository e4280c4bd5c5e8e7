import type { SegmentKind } from "../phonology/features.ts";
import { kindOfSegment } from "../phonology/features.ts";
import type { Coded, Inventory } from "../phonology/inventory.ts";
import { withoutStress } from "../phonology/stress.ts";
import type { Role } from "../phonology/syllables.ts";
import { isTone } from "../phonology/tones.ts";
import { isMark, MORPHEME_BOUNDARY, type Segment, SYLLABLE_DOT } from "../phonology/word.ts";
import type { PriceList } from "../prior/price.ts";
import type { Neighbour, Sound } from "../rules/rule.ts";
import { isSound } from "../rules/rule.ts";
import { matchesSound } from "../rules/sound.ts";

/** What a slot can hold: nothing, the edge, a boundary, a place in a syllable, or a segment by its number. */
export const [NOTHING, EDGE, BOUNDARY, OPEN, CLOSED, ONSET, CODA, FIRST_SEGMENT] = [0, 1, 2, 3, 4, 5, 6, 7];

/** The values from here on stand for all that lies between a site and one end of its word. */
const FIRST_STRETCH = 1 << 13;

/** A question that a law can ask about one place. */
export interface Test {
  /** Tests of new sounds are numbered as they are met, so no result may depend on the numbers. */
  readonly index: number;
  readonly anyOf: readonly Neighbour[];
  readonly name: string;
  /** Whether it names one segment or the edge, as a member of a set does. */
  readonly isMember: boolean;
  readonly namesStress: boolean;
  /** What passes, where that is of one kind. */
  readonly only: SegmentKind | "edge" | "position" | undefined;
  /** For a test of the place in the syllable, which has no sounds. */
  readonly position: "open" | "closed" | Role | undefined;
  /** 1 for each value that is known to pass. */
  readonly passing: number[];
}

const VOWEL: Sound = { kind: "class", features: { syl: true } };
export const CONSONANT: Sound = { kind: "class", features: { syl: false } };
export const ANY_SEGMENT: Sound = { kind: "class", features: {} };

const nameOf = (anyOf: readonly Neighbour[]) =>
  anyOf
    .map((test) =>
      isSound(test)
        ? `${test.kind === "segment" ? test.segment : ""}[${Object.entries(test.features ?? {}).sort()}]`
        : test.kind,
    )
    .join(" ");

/** Every test that the learner may put to a place, and which values pass which. */
export class Catalogue {
  readonly tests: Test[] = [];
  readonly any: Test;
  readonly vowel: Test;
  readonly consonant: Test;
  readonly edge: Test;
  /** The numbers of the morpheme boundary, and of the dot between syllables. */
  readonly boundary: number;
  readonly dot: number;
  /** The tests for a vowel's stress alone. */
  readonly stressTests = new Set<Test>();
  readonly hasTones: boolean;
  private readonly kinds: (Test | null | undefined)[] = [];
  private readonly passed: (readonly Test[] | undefined)[];
  private readonly literalByValue: (Test | undefined)[] = [];
  private readonly byName = new Map<string, Test>();
  private readonly literals = new Map<Segment, Test>();
  private readonly stretchValues = new Map<Coded, number>();
  private readonly stretches: (readonly Test[])[] = [];

  /** The classes are those of the price list, though later segments are tested against them too. */
  constructor(
    readonly inventory: Inventory,
    readonly prices: PriceList,
  ) {
    this.boundary = inventory.id(MORPHEME_BOUNDARY);
    this.dot = inventory.id(SYLLABLE_DOT);
    this.hasTones = prices.sets.sounds.some(isTone);
    const positions = (["open", "closed", "onset", "coda"] as const).map((position) =>
      this.add([], "position", position),
    );
    this.edge = this.add([{ kind: "edge" }], "edge");
    const fixed = [this.edge, this.add([{ kind: "boundary" }]), ...positions];
    for (const [at, test] of fixed.entries()) test.passing[EDGE + at] = 1;
    this.passed = [[], ...fixed.map((test) => [test])];
    this.literalByValue[EDGE] = this.edge;
    this.vowel = this.add([VOWEL], "vowels");
    this.consonant = this.add([CONSONANT], "consonants");
    this.any = this.add([ANY_SEGMENT]);
    const stresses = prices.grammar.features === "none" ? [] : prices.stresses;
    for (const features of stresses) this.stressTests.add(this.add([{ kind: "class", features }], "vowels"));
    for (const { anyOf, members } of prices.environments.classes) {
      const [kind, other] = new Set(members.map(kindOfSegment));
      this.add(anyOf, other ? undefined : kind);
      const [{ syl: _, ...quality }] = anyOf.map((test) => (test.kind === "class" ? test.features : {})) as [
        Sound["features"] & {},
      ];
      if (kind === "vowels" && !other && Object.keys(quality).length === 1)
        for (const stress of stresses)
          this.add([{ kind: "class", features: { ...quality, ...stress } }], kind);
    }
  }

  /** One more than the highest value so far. */
  get values(): number {
    const { stretches, inventory } = this;
    return stretches.length > 0
      ? FIRST_STRETCH + stretches.length
      : FIRST_SEGMENT + inventory.segments.length;
  }

  /** A stretch passes the tests of any of its vowels, for harmony, and names any of its consonants. */
  valueOfStretch(stretch: Coded): number {
    let value = this.stretchValues.get(stretch);
    if (value === undefined) {
      const passed = new Set<Test>();
      for (let at = 0; at < stretch.length; at++) {
        const member = stretch.charCodeAt(at) + FIRST_SEGMENT;
        if (isMark(this.inventory.segments[member - FIRST_SEGMENT]!)) continue;
        for (const test of this.testsPassedBy(member))
          if (test.only === "vowels" || test === this.literalFor(member)) passed.add(test);
      }
      value = FIRST_STRETCH + this.stretches.push([...passed]) - 1;
      this.stretchValues.set(stretch, value);
    }
    return value;
  }

  testsPassedBy(value: number): readonly Test[] {
    if (value >= FIRST_STRETCH) return this.stretches[value - FIRST_STRETCH]!;
    let passed = this.passed[value];
    if (passed === undefined) {
      const segment = this.inventory.segments[value - FIRST_SEGMENT]!;
      this.literalByValue[value] = this.literal(withoutStress(segment));
      const accepts = (sound: Neighbour) => isSound(sound) && matchesSound(sound, segment);
      passed = this.tests.filter((test) => test.anyOf.some(accepts));
      for (const test of passed) test.passing[value] = 1;
      this.passed[value] = passed;
    }
    return passed;
  }

  /** The test that names a value, as a member of a set would. */
  literalFor(value: number): Test | undefined {
    this.testsPassedBy(value);
    return this.literalByValue[value];
  }

  passes(test: Test, value: number): boolean {
    const passed = this.testsPassedBy(value);
    return value >= FIRST_STRETCH ? passed.includes(test) : test.passing[value] === 1;
  }

  /** Whether a segment is a vowel or a consonant, or neither. */
  kindOf(code: number): Test | null {
    if (this.kinds[code] === undefined)
      this.kinds[code] =
        [this.vowel, this.consonant].find((kind) => this.passes(kind, code + FIRST_SEGMENT)) ?? null;
    return this.kinds[code];
  }

  /** The test for one segment, stressed or not. */
  literal(segment: Segment): Test {
    let test = this.literals.get(segment);
    if (!test) {
      const only = kindOfSegment(segment);
      test = this.add([{ kind: "segment", segment }], only);
      this.literals.set(segment, test);
      if (only === "vowels")
        for (const features of this.prices.stresses) this.add([{ kind: "segment", segment, features }], only);
    }
    return test;
  }

  /** The tests that say what a place of a law says, if the catalogue has them. */
  testsFor(anyOf: readonly Neighbour[]): Test[] | undefined {
    for (const sound of anyOf) if (sound.kind === "segment") this.literal(withoutStress(sound.segment));
    const named = this.byName.get(nameOf(anyOf));
    const tests = named ? [named] : anyOf.map((sound) => this.byName.get(nameOf([sound])));
    return tests.every((test) => test !== undefined) ? tests : undefined;
  }

  private add(anyOf: readonly Neighbour[], only?: Test["only"], position?: Test["position"]): Test {
    const [first] = anyOf;
    const features = first && isSound(first) ? first.features : undefined;
    const test: Test = {
      index: this.tests.length,
      anyOf,
      name: position ?? nameOf(anyOf),
      isMember: anyOf.length === 1 && (first!.kind === "edge" || (first!.kind === "segment" && !features)),
      namesStress: (features?.stress ?? features?.primary) !== undefined,
      only,
      position,
      passing: [],
    };
    this.tests.push(test);
    this.byName.set(test.name, test);
    return test;
  }
}
