import { withoutStress } from "../../src/phonology/stress.ts";
import { syllabify } from "../../src/phonology/syllables.ts";
import type { Word } from "../../src/phonology/word.ts";
import { passesSyllableTest } from "../../src/rules/environment-matcher.ts";
import { rewrite } from "../../src/rules/rewrite.ts";
import type { Context, Environment, Rule } from "../../src/rules/rule.ts";
import { isSound, soundsOfTarget, syllableTestsOf } from "../../src/rules/rule.ts";
import { matchesSound } from "../../src/rules/sound.ts";
import { variantsOf } from "../../src/rules/variants.ts";

const EDGE = Symbol("edge");

/** A segment, or the edge of the word, with whether a syllable's edge lies on the target's side of it. */
interface Token {
  readonly segment: string | typeof EDGE;
  readonly role?: string;
  readonly atSyllableEdge: boolean;
}
type Found = (string | undefined)[];

/** By backtracking, nearest first: what each place took, if the places match these tokens read outward. */
function match(places: readonly Context[], tokens: readonly Token[]): Found | undefined {
  const [place, ...further] = places;
  const [token, ...rest] = tokens;
  if (!place) return [];
  const takesNothing =
    place.repeat || (token?.atSyllableEdge && place.anyOf.some(({ kind }) => kind === "syllableEdge"));
  const skipped = takesNothing && match(further, tokens);
  if (skipped) return [undefined, ...skipped];
  if (token === undefined) return undefined;
  const { segment } = token;
  const fits = place.anyOf.some((test) => {
    if (test.kind === "edge") return segment === EDGE;
    if (!isSound(test)) return test.kind === "boundary" && segment === "+";
    return segment !== EDGE && matchesSound(test, segment) && (!place.role || place.role === token.role);
  });
  const taken = fits && match(place.repeat === "star" ? places : further, rest);
  if (taken && place.repeat === "star") return taken;
  if (taken) return [segment === EDGE || segment === "+" ? undefined : segment, ...taken];
  return segment === "+" ? match(places, rest) : undefined;
}

function around(where: Environment, word: Word, start: number, end: number) {
  const { edges, roles, numbers, syllables } = syllabify(word);
  const tokens = (from: number, step: number): Token[] => {
    const token = {
      segment: word[from] ?? EDGE,
      role: roles[from],
      atSyllableEdge: edges[step > 0 ? from : from + 1]!,
    };
    return token.segment === EDGE ? [token] : [token, ...tokens(from + step, step)];
  };
  const left = match(where.left.toReversed(), tokens(start - 1, -1))?.toReversed();
  const right = match(where.right, tokens(end, 1));
  const own = numbers[end > start ? start : start - 1] ?? 0;
  const fits = syllableTestsOf(where).every(([relation, test]) =>
    passesSyllableTest(test, syllables[own + { in: 0, after: -1, before: 1 }[relation]]),
  );
  return fits && left && right ? { left, right } : undefined;
}

/** What a variant writes over each place of its site, if it has one at `start`. */
function siteAt(rule: Rule, word: Word, start: number) {
  const places = [...word.keys()]
    .filter((at) => at >= start && word[at] !== "+")
    .slice(0, rule.target.length);
  const matched = places.map((at) => word[at]!);
  const end = (places.at(-1) ?? start - 1) + 1;
  const fits = rule.target.every((test, place) => {
    const segment = matched[place];
    if (segment === undefined || places[0] !== start) return false;
    if (test.kind === "same") return withoutStress(segment) === withoutStress(matched[test.place]!);
    return soundsOfTarget(test).some((sound) => matchesSound(sound, segment));
  });
  const sides = fits && around(rule, word, start, end);
  if (!sides || rule.except?.some((exception) => around(exception, word, start, end))) return undefined;
  return { end, written: rewrite(rule, matched, ({ part, place }) => sides[part][place]) };
}

/** The meaning of a rule with no thought for speed. It shares with the engine the variants, and what is written at a site. */
export function applyPlainly(rule: Rule, word: Word): Word {
  const variants = variantsOf(rule);
  const result: string[] = [];
  let gapFilled = false;
  for (let start = 0; start <= word.length; ) {
    const site = variants.map((variant) => siteAt(variant, word, start)).find(Boolean);
    if (site && !gapFilled) {
      if (site.end > start) {
        for (; start < site.end; start++)
          result.push(...(word[start] === "+" ? ["+"] : site.written.shift()!));
        continue;
      }
      result.push(...site.written[0]!);
      gapFilled = true;
    }
    if (word[start] !== "+") gapFilled = false;
    result.push(...word.slice(start, ++start));
  }
  return result;
}
