import { SYLLABLE_PARTS } from "../phonology/syllables.ts";
import type { Segment } from "../phonology/word.ts";
import type { Context, Environment, Output, Rule, Sound, SyllableTest, Target } from "./rule.ts";
import { isSound, syllableTestsOf } from "./rule.ts";

/** What to make of each kind of part of a rule. A kind that is left out stays as it is. */
interface Visitor {
  readonly sound?: (sound: Sound) => Sound;
  readonly target?: (place: Target) => Target;
  readonly context?: (place: Context) => Context;
  readonly output?: (output: Output) => Output;
}

const same = <T>(value: T) => value;

/** A rule with its parts replaced, in all of its environments. Sounds are replaced before the places that hold them. */
export function mapRule(rule: Rule, visitor: Visitor): Rule {
  const { sound = same, target = same, context = same, output = same } = visitor;
  const tests = <Test extends { readonly kind: string }>(some: readonly Test[]) =>
    some.map((test) => (isSound(test) ? sound(test) : test));
  const side = (places: readonly Context[]) =>
    places.map((place) => context({ ...place, anyOf: tests(place.anyOf) }));
  const syllable = (test: SyllableTest): SyllableTest => ({
    ...test,
    ...Object.fromEntries(SYLLABLE_PARTS.flatMap((part) => (test[part] ? [[part, tests(test[part])]] : []))),
  });
  const environment = (where: Environment): Environment => ({
    left: side(where.left),
    right: side(where.right),
    ...(where.syllables && {
      syllables: Object.fromEntries(
        syllableTestsOf(where).map(([relation, test]) => [relation, syllable(test)]),
      ),
    }),
  });
  return {
    ...rule,
    target: rule.target.map((place) => {
      if (place.kind === "same") return target(place);
      return target(place.kind === "set" ? { ...place, members: place.members.map(sound) } : sound(place));
    }),
    change: rule.change.map(output),
    ...environment(rule),
    ...(rule.or && { or: rule.or.map(environment) }),
    ...(rule.except && { except: rule.except.map(environment) }),
  };
}

/** A rule with each segment that it names put in other letters. */
export const mapSegments = (rule: Rule, respell: (segment: Segment) => Segment): Rule =>
  mapRule(rule, {
    sound: (sound) => (sound.kind === "segment" ? { ...sound, segment: respell(sound.segment) } : sound),
    output(output) {
      if (output.kind === "segment") return { ...output, segment: respell(output.segment) };
      if (output.kind !== "mapping") return output;
      return { ...output, members: output.members.map((member) => member.map(respell)) };
    },
  });
