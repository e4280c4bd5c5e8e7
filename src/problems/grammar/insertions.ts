import { ANY_SEGMENT } from "../../learning/catalogue.ts";
import type { Segment } from "../../phonology/word.ts";
import type { Context, Output, Position, Rule } from "../../rules/rule.ts";

/** How far from an edge of the word a rule may look. Two syllables are four segments or more. */
const REACH = 6;

const ANY: Context = { anyOf: [ANY_SEGMENT] };
const EDGE: Context = { anyOf: [{ kind: "edge" }] };

const anyOf = (count: number) => Array.from({ length: count }, () => ANY);
const upTo = (count: number) => Array.from({ length: count }, (_, at) => at);
const copy = (part: Position["part"], place: number): Output => ({ kind: "copy", of: { part, place } });

const insertion = (output: Output, left: Context[], right: Context[]): Rule => ({
  target: [],
  change: [output],
  left,
  right,
});

/** The same rule, read from the other end of the word. */
function mirrored(rule: Rule): Rule {
  const change = rule.change.map((output) => {
    if (output.kind !== "copy") return output;
    const { part, place } = output.of;
    return copy(part === "left" ? "right" : "left", rule[part].length - 1 - place);
  });
  return { ...rule, change, left: rule.right.toReversed(), right: rule.left.toReversed() };
}

const fromEitherEnd = (rule: Rule) => [rule, mirrored(rule)];

/** Every rule that inserts, at some distance from an edge, a copy of what stands at another. */
export function copyingRules(star: boolean): Rule[] {
  const counted = upTo(REACH + 1).flatMap((gap) =>
    upTo(REACH).map((source) =>
      source < gap
        ? insertion(copy("left", source + 1), [EDGE, ...anyOf(gap)], [])
        : insertion(copy("right", source - gap), [EDGE, ...anyOf(gap)], anyOf(source - gap + 1)),
    ),
  );
  const acrossTheWord = insertion(copy("left", 1), [EDGE, ANY, { ...ANY, repeat: "star" }], [EDGE]);
  return [...counted, ...(star ? [acrossTheWord] : [])].flatMap(fromEitherEnd);
}

/** The rules that put something fixed inside a word, where no affix can, for what stands there in this one. */
export function infixingRules(word: readonly Segment[]): Rule[] {
  return upTo(Math.min(REACH, word.length - 2)).flatMap((before) => {
    const infixing = (segment: Segment) =>
      insertion({ kind: "segment", segment }, [EDGE, ...anyOf(before + 1)], []);
    return [infixing(word[before + 1]!), mirrored(infixing(word.at(-before - 2)!))];
  });
}
