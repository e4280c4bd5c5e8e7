import { groupBy } from "../../grouping.ts";
import type { Inventory } from "../../phonology/inventory.ts";
import { withoutStress } from "../../phonology/stress.ts";
import { MORPHEME_BOUNDARY } from "../../phonology/word.ts";
import type { Context, Environment, Position, Sound, Target } from "../../rules/rule.ts";
import { isSound, namesSyllables, soundsOfTarget } from "../../rules/rule.ts";
import { SoundTables } from "../../rules/segment-table.ts";

/** Stands before and after a word, where a code stands for a segment. */
export const EDGE = -1;

export interface Place {
  readonly codes: readonly number[];
  readonly repeat?: Context["repeat"];
}

/** A target in one environment, with nothing left to test but which segment stands at each place. */
export type Pattern = Readonly<Record<Position["part"], readonly Place[]>>;

/**
 * A test that patterns may be unable to state, between two that they can. Wherever it holds some `possible` pattern
 * matches, and wherever a `certain` one matches it holds. They are one list where the test is stated exactly.
 */
export interface Condition {
  readonly possible: readonly Pattern[];
  readonly certain: readonly Pattern[];
}

const has = ({ anyOf }: Context, kind: string) => anyOf.some((test) => test.kind === kind);

const narrowed = (pattern: Pattern, { part, place }: Position, codes: readonly number[]): Pattern => ({
  ...pattern,
  [part]: pattern[part].with(place, {
    codes: pattern[part][place]!.codes.filter((code) => codes.includes(code)),
  }),
});

/** Whether a place is always the same number of sounds away from the target. */
function isFixed(environment: Environment, { part, place }: Position): boolean {
  if (part === "target") return true;
  const nearer = part === "left" ? environment.left.slice(place) : environment.right.slice(0, place + 1);
  return nearer.every(
    (context) => !context.repeat && !(has(context, "boundary") && context.anyOf.length > 1),
  );
}

/** Puts the tests of laws in terms of the sounds of one stage. */
export class Conditions {
  readonly marks: readonly number[];
  /** The sounds, in groups that are the same but for stress. */
  readonly alike: readonly (readonly number[])[];
  private readonly tables: SoundTables;

  constructor(
    private readonly inventory: Inventory,
    private readonly codes: readonly number[],
  ) {
    this.tables = SoundTables.of(inventory);
    this.marks = codes.filter((code) => this.tables.mark.at(code));
    const sounds = codes.filter((code) => !this.marks.includes(code));
    const bare = (code: number) => (inventory.raw ? code : withoutStress(inventory.segments[code]!));
    this.alike = [...groupBy(sounds, bare).values()];
  }

  /** That a target stands in any of some environments. */
  of(target: readonly Target[], environments: readonly Environment[]): Condition {
    const isExact = (environment: Environment) =>
      !namesSyllables({ ...bareOf(environment), target, change: [] }) &&
      twinsOf(target, environment).every((twins) => twins.every((twin) => isFixed(environment, twin)));
    const possible = environments.flatMap((environment) => this.patterns(target, environment));
    if (environments.every(isExact)) return { possible, certain: possible };
    return {
      possible,
      certain: environments.filter(isExact).flatMap((exact) => this.patterns(target, exact)),
    };
  }

  /** The patterns for each segment that a law may find at a place that it copies, or for its finding none there. */
  bySource(patterns: readonly Pattern[], source: Position): { code?: number; patterns: Pattern[] }[] {
    const withNone = patterns.map((pattern) => {
      const { repeat } = pattern[source.part][source.place]!;
      const without = narrowed(pattern, source, [EDGE, ...this.marks]);
      const place = { ...without[source.part][source.place]!, repeat };
      return { ...without, [source.part]: without[source.part].with(source.place, place) };
    });
    return [
      ...this.alike.map((codes) => ({
        code: codes[0],
        patterns: patterns.map((pattern) => narrowed(pattern, source, codes)).filter(canMatch),
      })),
      { patterns: withNone.filter(canMatch) },
    ].filter(({ patterns }) => patterns.length > 0);
  }

  /** Conditions on syllables are left out. Places that hold the same segment get a pattern for each. */
  private patterns(target: readonly Target[], environment: Environment): Pattern[] {
    const whole: Pattern = {
      target: target.map((place) => ({
        codes: place.kind === "same" ? this.alike.flat() : this.passing(soundsOfTarget(place)),
      })),
      left: environment.left.map((context) => this.place(context)),
      right: environment.right.map((context) => this.place(context)),
    };
    return twinsOf(target, environment).reduce(
      (patterns, [one, other]) =>
        patterns.flatMap((pattern) =>
          this.alike.map((codes) => narrowed(narrowed(pattern, one, codes), other, codes)).filter(canMatch),
        ),
      [whole].filter(canMatch),
    );
  }

  private place(context: Context): Place {
    const isBoundary = (code: number) => this.inventory.segments[code] === MORPHEME_BOUNDARY;
    return {
      codes: [
        ...this.passing(context.anyOf.filter(isSound)),
        ...(has(context, "edge") ? [EDGE] : []),
        ...(has(context, "boundary") ? this.marks.filter(isBoundary) : []),
      ],
      repeat: context.repeat ?? (has(context, "syllableEdge") ? "optional" : undefined),
    };
  }

  private passing(sounds: readonly Sound[]): number[] {
    const table = this.tables.anyOf(sounds);
    return this.codes.filter((code) => table.at(code));
  }
}

const bareOf = ({ left, right, syllables }: Environment): Environment => ({ left, right, syllables });

const canMatch = ({ left, target, right }: Pattern) =>
  [left, target, right].every((part) => part.every(({ codes, repeat }) => repeat || codes.length > 0));

/** The pairs of places that must hold the same segment. */
const twinsOf = (target: readonly Target[], environment: Environment): [Position, Position][] => [
  ...target.flatMap((test, place): [Position, Position][] =>
    test.kind === "same"
      ? [
          [
            { part: "target", place },
            { part: "target", place: test.place },
          ],
        ]
      : [],
  ),
  ...(["left", "right"] as const).flatMap((part) =>
    environment[part].flatMap(({ same }, place): [Position, Position][] =>
      same ? [[{ part, place }, same]] : [],
    ),
  ),
];
