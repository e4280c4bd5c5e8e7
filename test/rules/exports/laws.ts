import fc from "fast-check";
import type { Segment, Word } from "../../../src/phonology/word.ts";
import { neighbourSources } from "../../../src/rules/rewrite.ts";
import type { Context, Environment, Position, Rule } from "../../../src/rules/rule.ts";
import { ruleFault } from "../../../src/rules/well-formed.ts";
import { arbitraryRule } from "../arbitraries.ts";

/** Enough for every kind of syllable: clusters, a long consonant, a long vowel, a diphthong and stress. */
export const SOUNDS: readonly Segment[] = ["a", "i", "ˈa", "ˈi", "aː", "ou", "p", "b", "tː", "n", "r", "j"];
export const TONES: readonly Segment[] = ["¹", "³⁵"];

const seldom = <T>(arbitrary: fc.Arbitrary<T>, freq = 4) =>
  fc.oneof({ weight: freq - 1, arbitrary: fc.constant(undefined) }, { weight: 1, arbitrary });
const defined = <T extends object>(parts: T) =>
  Object.fromEntries(Object.entries(parts).filter(([, value]) => value !== undefined)) as T;

const role = seldom(fc.constantFrom("onset", "coda"), 10);
const variables = seldom(fc.constantFrom({ voice: "α" }, { voice: "-α" }, { long: "β" }), 10);

function syllableTest(segments: readonly Segment[]) {
  const sound = fc.oneof(
    fc.constant({ kind: "nothing" }),
    fc
      .constantFrom({ voice: true }, { son: false }, { high: true }, {})
      .map((features) => ({ kind: "class", features })),
    fc.constantFrom(...segments).map((segment) => ({ kind: "segment", segment })),
  );
  const part = fc.array(sound, { minLength: 1, maxLength: 3 });
  const one = fc.oneof(
    ...["open", "heavy", "stressed"].map((name) => fc.boolean().map((value) => ({ [name]: value }))),
    ...["initial", "vowel", "final", "tone"].map((name) => part.map((value) => ({ [name]: value }))),
  );
  return fc.tuple(one, seldom(one)).map(([first, second]) => ({ ...first, ...second }));
}

/** A side with roles, variables, edges of syllables and repeats of an earlier place. Its places keep their indexes. */
function enriched(side: readonly Context[], twins: readonly Position[]): fc.Arbitrary<Context[]> {
  const edge = { kind: "syllableEdge" } as const;
  return fc.tuple(
    ...side.map((place) =>
      fc
        .record({
          role,
          variables,
          same: seldom(fc.constantFrom(undefined, ...twins), place.repeat ? 1000 : 6),
          anyOf: seldom(fc.constantFrom([edge], [edge], [edge, ...place.anyOf]), 5),
        })
        .map((more) => ({ ...place, ...defined(more) }) as Context),
    ),
  );
}

/** Any law that the notation has. */
export function arbitraryLaw(segments: readonly Segment[]): fc.Arbitrary<Rule> {
  const plain = arbitraryRule(segments);
  const test = syllableTest(segments);
  const tested = fc.tuple(fc.constantFrom("in", "in", "after", "before"), test);
  return plain
    .chain((rule) => {
      const positions = (part: Position["part"], { length }: readonly unknown[]) =>
        Array.from({ length }, (_, place) => ({ part, place }));
      const environment = ({ left, right }: Environment) =>
        fc
          .record({
            left: enriched(left, positions("target", rule.target)),
            right: enriched(right, [...positions("target", rule.target), ...positions("left", left)]),
            syllables: seldom(fc.array(tested, { minLength: 1, maxLength: 2 }).map(Object.fromEntries), 3),
          })
          .map(defined);
      const others = seldom(fc.array(plain.chain(environment), { minLength: 1, maxLength: 2 }));
      return fc
        .record({
          where: environment(rule),
          or: neighbourSources(rule).length > 0 ? fc.constant(undefined) : others,
          except: others,
          target: fc.tuple(...rule.target.map(() => fc.record({ role, variables }).map(defined))),
          agrees: fc.boolean(),
        })
        .map(({ where, or, except, target, agrees }) => {
          const law = defined({
            target: rule.target.map((place, at) => ({ ...place, ...target[at] })),
            change: rule.change,
            ...where,
            or,
            except,
          }) as Rule;
          const change = law.change.map((output) =>
            output.kind === "features" ? { ...output, variables: { long: "α" } } : output,
          );
          return agrees && !ruleFault({ ...law, change }) ? { ...law, change } : law;
        });
    })
    .filter((law) => !ruleFault(law));
}

/** Words as they are after reading: no two tones or dots in a row, and no dot at an edge. */
export function arbitraryWords(segments: readonly Segment[], count: number): fc.Arbitrary<Word[]> {
  const repeats = (word: Word, at: number) =>
    [["."], TONES].some((kind) => kind.includes(word[at]!) && kind.includes(word[at - 1] ?? "."));
  const isRead = (word: Word) => word.at(-1) !== "." && !word.some((_, at) => repeats(word, at));
  const word = fc
    .array(fc.constantFrom(...segments), { minLength: 1, maxLength: 9, size: "max" })
    .filter(isRead);
  return fc.array(word, { minLength: count, maxLength: count });
}
