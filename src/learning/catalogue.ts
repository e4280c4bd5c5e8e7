import type { PriceList } from "../objective/price.ts";
import { type FeatureSpec, isVowel } from "../phonology/features.ts";
import type { Coded, Inventory } from "../phonology/inventory.ts";
import { stressMarkOf, withoutStress } from "../phonology/stress.ts";
import { MORPHEME_BOUNDARY, type Segment } from "../phonology/word.ts";
import type { Neighbour, Sound } from "../rules/rule.ts";
import { matchesSound } from "../rules/sound.ts";
import { classesUnder } from "./feature-sets.ts";

/** What can stand at a place beside a site: nothing, the edge, a boundary, or a segment by its number. */
export const [NOTHING, EDGE, BOUNDARY, FIRST_SEGMENT] = [0, 1, 2, 3];

/** The values from here on stand for all that lies between a site and one end of its word. */
const FIRST_STRETCH = 1 << 13;

/** A question that a law can ask about one place. */
export interface Test {
  readonly index: number;
  readonly anyOf: readonly Neighbour[];
  readonly name: string;
  /** Whether it names one segment or the edge, as a member of a set does. */
  readonly isMember: boolean;
  readonly bits: number;
  readonly targetBits: number;
  /** What passes, where that is only vowels, only consonants or only an edge. */
  readonly only?: "vowels" | "consonants" | "edge";
  /** The values that are known to pass. */
  readonly passing: Set<number>;
}

const VOWEL: Sound = { kind: "class", features: { syl: true } };
export const CONSONANT: Sound = { kind: "class", features: { syl: false } };
export const ANY_SEGMENT: Sound = { kind: "class", features: {} };

/** The classes of more than one sound, or the cheapest of them where they are many. */
function classesOf(segments: readonly Segment[], prices: PriceList, atMost: number) {
  return classesUnder(prices.grammar, segments)
    .filter(
      ({ features, members }) =>
        Object.keys(features).length > 0 && new Set(members.map(withoutStress)).size > 1,
    )
    .map((found) => ({ ...found, bits: prices.ofSounds([{ kind: "class", features: found.features }]) }))
    .sort((a, b) => a.bits - b.bits)
    .slice(0, atMost);
}

/** Every test that the learner may put to a place, and which values pass which. */
export class Catalogue {
  readonly tests: Test[] = [];
  readonly any: Test;
  readonly vowel: Test;
  readonly consonant: Test;
  /** The number of the morpheme boundary. */
  readonly boundary: number;
  private readonly kinds: (Test | null | undefined)[] = [];
  private readonly passed: (readonly Test[])[];
  private readonly literals = new Map<Segment, Test>();
  private readonly literalByValue: (Test | undefined)[] = [];
  /** The degrees of stress that a vowel can be asked for. */
  private readonly stresses: readonly FeatureSpec[];
  private readonly byName = new Map<string, Test>();
  private readonly stretchValues = new Map<Coded, number>();
  private readonly stretches: (readonly Test[])[] = [];

  /** The classes are those of `segments`, though later segments are tested against them too. */
  constructor(
    readonly inventory: Inventory,
    segments: readonly Segment[],
    readonly prices: PriceList,
    classesAtMost = 1000,
  ) {
    this.boundary = inventory.id(MORPHEME_BOUNDARY);
    const sounds = [...new Set(segments)].filter((segment) => segment !== MORPHEME_BOUNDARY).sort();
    const kindOf = (members: readonly Segment[]) =>
      members.every(isVowel) ? "vowels" : members.some(isVowel) ? undefined : "consonants";
    const marks = new Set(sounds.map(stressMarkOf).filter(Boolean));
    this.stresses = ["stress", "primary"]
      .slice(0, marks.size)
      .flatMap((name) => [{ [name]: true }, { [name]: false }]);
    const [edge, boundary] = [this.add([{ kind: "edge" }], "edge"), this.add([{ kind: "boundary" }])];
    edge.passing.add(EDGE);
    boundary.passing.add(BOUNDARY);
    this.passed = [[], [edge], [boundary]];
    this.literalByValue[EDGE] = edge;
    this.vowel = this.add([VOWEL], "vowels");
    this.consonant = this.add([CONSONANT], "consonants");
    this.any = this.add([ANY_SEGMENT]);
    for (const { features, members } of classesOf(sounds, prices, classesAtMost))
      if (Object.keys(features).join() !== "syl") this.add([{ kind: "class", features }], kindOf(members));
    for (const { members } of prices.grammar.classes)
      this.add(
        members.map((segment) => ({ kind: "segment", segment })),
        kindOf(members),
      );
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
        if (this.inventory.segments[member - FIRST_SEGMENT] === MORPHEME_BOUNDARY) continue;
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
      const accepts = (sound: Neighbour) =>
        (sound.kind === "segment" || sound.kind === "class") && matchesSound(sound, segment);
      passed = this.tests.filter((test) => test.anyOf.some(accepts));
      for (const test of passed) test.passing.add(value);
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
    // Stretches stay out of `passing`, which is walked to make lists.
    return value >= FIRST_STRETCH ? passed.includes(test) : test.passing.has(value);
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
      const only = isVowel(segment) ? "vowels" : "consonants";
      test = this.add([{ kind: "segment", segment }], only);
      this.literals.set(segment, test);
      if (only === "vowels")
        for (const features of this.stresses) this.add([{ kind: "segment", segment, features }], only);
    }
    return test;
  }

  /** The tests that say what a place of a law says, if the catalogue has them. */
  testsFor(anyOf: readonly Neighbour[]): Test[] | undefined {
    for (const sound of anyOf) if (sound.kind === "segment") this.literal(withoutStress(sound.segment));
    const named = this.byName.get(JSON.stringify(anyOf));
    const tests = named ? [named] : anyOf.map((sound) => this.byName.get(JSON.stringify([sound])));
    return tests.every((test) => test !== undefined) ? tests : undefined;
  }

  private add(anyOf: readonly Neighbour[], only?: Test["only"]): Test {
    const { tests, prices } = this;
    const [bits, targetBits] = [prices.ofSounds(anyOf), prices.ofTarget(anyOf)];
    const [name, first] = [JSON.stringify(anyOf), anyOf[0]!];
    const isMember =
      anyOf.length === 1 && (first.kind === "edge" || (first.kind === "segment" && !first.features));
    const test = {
      index: tests.length,
      anyOf,
      name,
      isMember,
      bits,
      targetBits,
      only,
      passing: new Set<number>(),
    };
    tests.push(test);
    this.byName.set(name, test);
    return test;
  }
}
