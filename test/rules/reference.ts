import { withoutStress } from "../../src/phonology/stress.ts";
import type { Word } from "../../src/phonology/word.ts";
import { rewrite } from "../../src/rules/rewrite.ts";
import type { Context, Rule, Source } from "../../src/rules/rule.ts";
import { matchesSound } from "../../src/rules/sound.ts";

const EDGE = Symbol("edge");
type Token = string | typeof EDGE;
type Found = (string | undefined)[];

/** By backtracking, nearest first: what each place took, if the places match these tokens read outward. */
function match(places: readonly Context[], tokens: readonly Token[]): Found | undefined {
  const [place, ...further] = places;
  const [token, ...rest] = tokens;
  if (!place) return [];
  const skipped = place.repeat && match(further, tokens);
  if (skipped) return [undefined, ...skipped];
  if (token === undefined) return undefined;
  const fits = place.anyOf.some((test) => {
    if (test.kind === "edge") return token === EDGE;
    return test.kind === "boundary" ? token === "+" : token !== EDGE && matchesSound(test, token);
  });
  const taken = fits && match(place.repeat === "star" ? places : further, rest);
  if (taken && place.repeat === "star") return taken;
  if (taken) return [token === EDGE || token === "+" ? undefined : token, ...taken];
  return token === "+" ? match(places, rest) : undefined;
}

/** The meaning of a rule with no thought for speed. It shares with the engine only what is written at a site. */
export function applyPlainly(rule: Rule, word: Word): Word {
  const result: string[] = [];
  let gapFilled = false;
  for (let start = 0; start <= word.length; ) {
    const places = [...word.keys()]
      .filter((at) => at >= start && word[at] !== "+")
      .slice(0, rule.target.length);
    const matched = places.map((at) => word[at]!);
    const end = (places.at(-1) ?? start - 1) + 1;
    const fits = rule.target.every((test, place) => {
      const segment = matched[place];
      if (segment === undefined || places[0] !== start) return false;
      if (test.kind === "same") return withoutStress(segment) === withoutStress(matched[test.place]!);
      return (test.kind === "set" ? test.members : [test]).some((sound) => matchesSound(sound, segment));
    });
    const left = match(rule.left.toReversed(), [...word.slice(0, start).toReversed(), EDGE])?.toReversed();
    const right = match(rule.right, [...word.slice(end), EDGE]);
    if (fits && left && right && !gapFilled) {
      const written = rewrite(
        rule,
        matched,
        ({ part, place }: Source) => (part === "left" ? left : right)[place],
      );
      if (end > start) {
        for (; start < end; start++) result.push(...(word[start] === "+" ? ["+"] : written.shift()!));
        continue;
      }
      result.push(...written[0]!);
      gapFilled = true;
    }
    if (word[start] !== "+") gapFilled = false;
    result.push(...word.slice(start, ++start));
  }
  return result;
}
