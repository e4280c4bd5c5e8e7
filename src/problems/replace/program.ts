import type { Word } from "../../phonology/word.ts";
import type { Rule } from "../../rules/rule.ts";

/** `replace(from, to)`: every occurrence, from the left, without overlap. */
export type Program = readonly [from: string, to: string];

/** The most characters on either side of a program. */
export const LONGEST = 3;

/** `replaceAll`, without its patterns in `$` and faster on short words. */
export function run(word: string, from: string, to: string): string {
  let done = "";
  let rest = 0;
  for (let at = word.indexOf(from); at >= 0; at = word.indexOf(from, rest)) {
    done += word.slice(rest, at) + to;
    rest = at + from.length;
  }
  return rest === 0 ? word : done + word.slice(rest);
}

const literal = (segment: string) => ({ kind: "segment", segment }) as const;

export const ruleOf = (from: Word, to: Word): Rule => ({
  target: from.map(literal),
  change: to.map(literal),
  left: [],
  right: [],
});

const charactersOf = (places: Rule["target"] | Rule["change"]): Word =>
  places.flatMap((place) => (place.kind === "segment" && !place.features ? [...place.segment] : []));

/** The two sides of a rule that is a program. */
export const sidesOf = (rule: Rule): [Word, Word] => [charactersOf(rule.target), charactersOf(rule.change)];

/** Why a rule is no program, if it is not. */
export function refusal(rule: Rule): string | undefined {
  if (rule.left.length + rule.right.length > 0)
    return "a replace program has no environment: every character that it matches is a changed position";
  const [from, to] = sidesOf(rule);
  const written = rule.change.filter((place) => place.kind !== "nothing");
  if (from.length !== rule.target.length || to.length !== written.length)
    return "a replace program matches and writes single characters, not sets, classes or copies";
  if (from.length < 1 || from.length > LONGEST || to.length > LONGEST)
    return `a replace program turns 1 to ${LONGEST} characters into 0 to ${LONGEST}`;
  return undefined;
}

/** Tells programs apart, for maps. */
export const keyOf = ([from, to]: Program): string => `${from.length}${from}${to}`;
