import { groupBy } from "../../grouping.ts";
import { hasFeatures, isVowel } from "../../phonology/features.ts";
import type { Onsets } from "../../phonology/syllables.ts";
import { clustersAmong } from "../../phonology/syllables.ts";
import { isTone } from "../../phonology/tones.ts";
import { isMark, type Segment } from "../../phonology/word.ts";
import type { Context, Environment, Rule } from "../rule.ts";
import { namesSyllables } from "../rule.ts";
import { Unsayable } from "./step.ts";

/** A site's place in its syllable, said by its neighbours alone. */
export interface SyllablePlace {
  /** The law without the condition. */
  readonly rule: Rule;
  /** The segments that can have such a place. */
  readonly members: readonly Segment[];
  /** Where some of them are an onset, or stand in an open syllable. */
  readonly cases: readonly { readonly members: readonly Segment[]; readonly where: Environment }[];
  /** Whether the law is for those places, or for all others. */
  readonly inCases: boolean;
}

const EDGE: Context = { anyOf: [{ kind: "edge" }] };
const VOWEL: Context = { anyOf: [{ kind: "class", features: { syl: true } }] };
const oneOf = (segments: readonly Segment[]): Context => ({
  anyOf: segments.map((segment) => ({ kind: "segment", segment })),
});
const before = (...right: Context[]): Environment => ({ left: [], right });

const refusal = () =>
  new Unsayable(
    "it names syllables, which is exported only for a consonant as onset or coda and a vowel in an open or closed syllable, in words without tones",
  );

/** Restates a law that asks whether its consonant is an onset, or its vowel's syllable open. `sites` are its sounds. */
export function syllablePlaceOf(
  { syllables, ...law }: Rule,
  sites: readonly Segment[],
  alphabet: readonly Segment[],
  onsets: Onsets,
): SyllablePlace {
  const { role, ...target } = law.target[0]!;
  const rule = { ...law, target: [target] };
  const { in: { open, ...rest } = {}, ...others } = syllables ?? {};
  if (namesSyllables(rule) || alphabet.some(isTone) || Object.keys({ ...rest, ...others }).length > 0)
    throw refusal();
  const consonants = alphabet.filter((segment) => !isVowel(segment) && !isMark(segment));
  // Clusters that differ only in their first sound are one case.
  const clusters = [
    ...groupBy(clustersAmong(consonants, onsets), (places) => places.slice(1).join(";")).values(),
  ].map((alike) => ({ firsts: alike.flatMap(([first]) => first!), tail: alike[0]!.slice(1).map(oneOf) }));
  const onsetsHere = [{ firsts: consonants, tail: [] }, ...clusters];
  if (role && open === undefined) {
    const initial = { left: [EDGE, { ...oneOf(consonants), repeat: "star" as const }], right: [] };
    const cases = onsetsHere.map(({ firsts, tail }) => ({ members: firsts, where: before(...tail, VOWEL) }));
    return {
      rule,
      members: consonants,
      cases: [...cases, { members: consonants, where: initial }],
      inCases: role === "onset",
    };
  }
  if (role || open === undefined || rule.or || !sites.every(isVowel)) throw refusal();
  const beforeOnsets = onsetsHere.flatMap(({ firsts, tail }) => {
    // The first half of a long consonant closes the syllable before it.
    const short = firsts.filter((first) => !hasFeatures(first, { long: true }));
    return short.length > 0 ? [before(oneOf(short), ...tail, VOWEL)] : [];
  });
  const cases = [before(EDGE), before(VOWEL), ...beforeOnsets].map((where) => ({ members: sites, where }));
  return { rule, members: sites, cases, inCases: open };
}
