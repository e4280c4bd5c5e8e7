import fc from "fast-check";
import type { FeatureSpec } from "../../src/phonology/features.ts";
import type { Segment, Word } from "../../src/phonology/word.ts";
import { neighbourSources } from "../../src/rules/rewrite.ts";
import type { Context, Neighbour, Output, Position, Rule, Sound, Target } from "../../src/rules/rule.ts";
import { ruleFault } from "../../src/rules/well-formed.ts";

/** Few, so that random rules often apply to random words. */
export const SEGMENTS: readonly Segment[] = ["a", "i", "u", "ˈa", "ˈi", "aː", "p", "t", "k", "b", "n", "t͡s"];

/** Segments that look like notation, or that reading would fold or divide. */
export const AWKWARD_SEGMENTS: readonly Segment[] = [
  ..."CV#_>/;,*$@∅Ø0{}()[]\"\\'-.:=gᵢ₀ \t\n",
  ...["ts", "h₁", "C₁", "35", "˧˥", "ˈ", "\u0303", "ᵐb", "$1", "->", "𐌰", "1."],
];

const FEATURES = ["syl", "voice", "son", "nasal", "high", "back", "long", "stress"];

const features = (minKeys: number) =>
  fc.dictionary(fc.constantFrom(...FEATURES), fc.boolean(), {
    minKeys,
    maxKeys: minKeys + 1,
    noNullPrototype: true,
  }) as fc.Arbitrary<FeatureSpec>;

const weighted = <T>(...choices: [number, fc.Arbitrary<T>][]) =>
  fc.oneof(...choices.map(([weight, arbitrary]) => ({ weight, arbitrary })));

/** Words of these segments, some with morpheme boundaries. */
export function arbitraryWord(segments = SEGMENTS, maxLength = 8): fc.Arbitrary<Word> {
  return fc.array(weighted([8, fc.constantFrom(...segments)], [1, fc.constant("+")]), { maxLength });
}

/** Nothing can stand beyond the edge of a word, and the notation refuses a law that asks for it. */
const upToEdge = (outward: Context[]) => {
  const at = outward.findIndex(
    ({ anyOf, repeat }) => !repeat && anyOf.length === 1 && anyOf[0]!.kind === "edge",
  );
  return at < 0 ? outward : outward.slice(0, at + 1);
};

/** Rules with several environments, exceptions and variables, and unless told otherwise with syllables. */
export function arbitraryRichRule(segments = SEGMENTS, syllables = true): fc.Arbitrary<Rule> {
  const often = <T>(arbitrary: fc.Arbitrary<T>) => fc.option(arbitrary, { nil: undefined, freq: 2 });
  const plain = arbitraryRule(segments);
  const part = fc.array(
    fc.constantFrom(
      { kind: "nothing" },
      { kind: "class", features: { voice: true } },
      { kind: "segment", segment: "a" },
    ),
    { minLength: 1, maxLength: 2 },
  );
  const test = fc.oneof(
    fc.record({ open: fc.boolean() }),
    fc.record({ heavy: fc.boolean(), stressed: fc.boolean() }),
    fc.record({ initial: part }),
    fc.record({ vowel: part }),
    fc.record({ final: part }),
  );
  const place = fc.constantFrom(
    [{ anyOf: [{ kind: "class", features: { syl: false } }], variables: { voice: "-α" } }],
    ...(syllables
      ? [
          [{ anyOf: [{ kind: "syllableEdge" }] }],
          [{ anyOf: [{ kind: "class", features: { syl: false } }], role: "coda" }],
        ]
      : []),
    [],
  );
  const environment = fc
    .tuple(plain, place, place, often(fc.tuple(fc.constantFrom("in", "after", "before"), test)))
    .map(([{ left, right }, before, after, syllable]) => ({
      left: [...left.slice(-1), ...before],
      right: [...after, ...right.slice(0, 1)],
      ...(syllables && syllable && { syllables: { [syllable[0]]: { ...syllable[1] } } }),
    }));
  const some = often(fc.array(environment, { minLength: 1, maxLength: 2 }));
  return fc
    .tuple(plain, environment, some, some, fc.boolean())
    .map(([{ target, change }, where, or, except, agrees]) => ({
      target: target.map((place, at) =>
        agrees && at === 0 ? { ...place, variables: { voice: "α" } } : place,
      ),
      change: change.map((output) =>
        agrees && output.kind === "features" ? { ...output, variables: { long: "α" } } : output,
      ),
      ...where,
      ...(or && { or }),
      ...(except && { except }),
    }))
    .filter((rule) => neighbourSources(rule).length === 0 && !ruleFault(rule));
}

/** Well-formed rules with one environment. */
export function arbitraryRule(segments = SEGMENTS): fc.Arbitrary<Rule> {
  const segment = fc.constantFrom(...segments);
  const literal = weighted<Extract<Sound, { kind: "segment" }>>(
    [8, segment.map((segment) => ({ kind: "segment", segment }))],
    [
      1,
      fc.tuple(segment, features(1)).map(([segment, features]) => ({ kind: "segment", segment, features })),
    ],
  );
  const sound = fc.oneof(
    literal,
    features(0).map((features): Sound => ({ kind: "class", features })),
  );
  const neighbour = weighted<Neighbour>(
    [6, sound],
    [1, fc.constant({ kind: "edge" })],
    [1, fc.constant({ kind: "boundary" })],
  );
  const anyOf = fc.array(neighbour, { minLength: 1, maxLength: 2 });
  const context = weighted<Context>(
    [2, anyOf.map((anyOf) => ({ anyOf }))],
    [1, fc.tuple(anyOf, fc.constantFrom("optional", "star")).map(([anyOf, repeat]) => ({ anyOf, repeat }))],
  );
  const side = weighted<Context[]>(
    [2, fc.array(context, { maxLength: 1 })],
    [1, fc.array(context, { maxLength: 3 })],
  );

  const targetAt = (at: number) =>
    weighted<Target>(
      [4, sound],
      [2, fc.array(sound, { minLength: 1, maxLength: 3 }).map((members) => ({ kind: "set", members }))],
      [Math.min(at, 1), fc.nat(Math.max(0, at - 1)).map((place) => ({ kind: "same", place }))],
    );

  function outputAt(frame: Omit<Rule, "change">, at: number, alone: boolean): fc.Arbitrary<Output> {
    const below = frame.target[at];
    const sources = (["target", "left", "right"] as const).flatMap((part) =>
      frame[part].flatMap((test, place): Position[] => ("repeat" in test ? [] : [{ part, place }])),
    );
    const outputs: fc.Arbitrary<Output>[] = [literal, literal];
    if (below && !alone) outputs.push(fc.constant({ kind: "nothing" }));
    if (below) outputs.push(features(0).map((features) => ({ kind: "features", features })));
    if (below?.kind === "set") {
      const { length } = below.members;
      const members = fc.array(fc.array(segment, { maxLength: 2 }), { minLength: length, maxLength: length });
      outputs.push(members.map((members) => ({ kind: "mapping", members })));
    }
    if (sources.length > 0) {
      const source = fc.constantFrom(...sources);
      outputs.push(
        weighted<Output>(
          [3, source.map((of) => ({ kind: "copy", of }))],
          [1, fc.tuple(source, features(1)).map(([of, features]) => ({ kind: "copy", of, features }))],
        ),
      );
      if (below) outputs.push(source.map((of) => ({ kind: "place", of })));
    }
    return fc.oneof(...outputs);
  }

  const several = <T>(length: number, at: (place: number) => fc.Arbitrary<T>) =>
    fc.tuple(...Array.from({ length }, (_, place) => at(place)));

  const target = fc.constantFrom(1, 1, 1, 0, 2, 2, 3).chain((length) => several(length, targetAt));
  return fc
    .tuple(target, side, side, fc.constantFrom(1, 1, 1, 0, 2, 2, 3))
    .chain(([target, before, after, wanted]) => {
      const [left, right] = [upToEdge(before.toReversed()).toReversed(), upToEdge(after)];
      const length = target.length === 0 ? Math.max(1, wanted) : wanted;
      const change = several(length, (at) => outputAt({ target, left, right }, at, length === 1));
      return change.map((change) => ({ target, change, left, right }));
    });
}
