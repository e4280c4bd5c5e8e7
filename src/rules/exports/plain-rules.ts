import type { Reading } from "../../formats/reading.ts";
import { isVowel } from "../../phonology/features.ts";
import { stressMarkOf } from "../../phonology/stress.ts";
import type { Segment, Word } from "../../phonology/word.ts";
import { applyRule } from "../cascade.ts";
import { neighbourSources } from "../rewrite.ts";
import type { Context, Environment, Neighbour, Rule, Sound, Target } from "../rule.ts";
import { contextsOf, namesSyllables, soundsOfTarget } from "../rule.ts";
import { variantsOf } from "../variants.ts";
import { membersOf } from "./cases.ts";
import { Unsayable } from "./step.ts";
import { syllablePlaceOf } from "./syllable-places.ts";

/** Marks that mean nothing, so that a segment with one stays in all its classes. */
const TAGS = [..."\u0363\u0364\u0365\u0366\u0367\u0368\u0369\u036a\u036b\u036c\u036d\u036e\u036f"];

const tagged = (segment: Segment, tag: string) => (segment + tag).normalize("NFC");
const EVERYWHERE: Environment = { left: [], right: [] };

type Outcome = readonly [from: Segment, to: Word];

/** A bare vowel would match its stressed forms too. */
const exact = (segment: Segment): Sound => ({
  kind: "segment",
  segment,
  ...(isVowel(segment) && !stressMarkOf(segment) && { features: { stress: false } }),
});

function mapping(outcomes: readonly Outcome[], where = EVERYWHERE): Rule[] {
  if (outcomes.length === 0) return [];
  const target: Target = { kind: "set", members: outcomes.map(([from]) => exact(from)) };
  return [
    { target: [target], change: [{ kind: "mapping", members: outcomes.map(([, to]) => to) }], ...where },
  ];
}

/**
 * A law as laws with one environment, and no exception, variable or syllable. The first laws put a tag on
 * each site, or take it off again for an exception. The last rewrite what is tagged.
 */
export function plainRules(law: Rule, alphabet: readonly Segment[], { raw, onsets }: Reading): Rule[] {
  const firsts = (variant: Rule) => membersOf(soundsOfTarget(variant.target[0]!), alphabet, raw);
  if (namesSyllables(law) && law.target.length !== 1)
    throw new Unsayable("it names syllables, which is exported only for a change of one segment");
  const place = namesSyllables(law) ? syllablePlaceOf(law, firsts(law), alphabet, onsets ?? null) : undefined;
  const rule = place?.rule ?? law;
  if (contextsOf(rule).some(({ same }) => same)) throw new Unsayable("its environment repeats a segment");
  const variants = variantsOf(rule);
  if (variants.length === 1 && !rule.except && !place) return [rule];
  if (raw || rule.target.length !== 1 || neighbourSources(rule).length > 0)
    throw new Unsayable(
      "several environments, exceptions and variables are exported only for a change of one segment that copies no neighbour",
    );
  const kinds = [...new Set(variants.map(({ target, change }) => JSON.stringify([target, change])))];
  if (kinds.length >= TAGS.length)
    throw new Unsayable("its variables make too many different changes at once");

  const [pending, ...tags] = TAGS.slice(0, kinds.length + 1) as [string, ...string[]];
  const taggable = [...new Set(variants.flatMap(firsts))];
  const seeingTags = <Test extends Neighbour>(tests: readonly Test[]) => [
    ...tests,
    ...membersOf(
      tests.filter(({ kind }) => kind === "segment"),
      taggable,
      raw,
    ).flatMap((segment) => [pending, ...tags].map((tag) => exact(tagged(segment, tag)))),
  ];
  const side = (places: readonly Context[]) =>
    places.map((place) => ({ ...place, anyOf: seeingTags(place.anyOf) }));
  const around = ({ left, right }: Environment): Environment => ({ left: side(left), right: side(right) });
  const retag = (segments: readonly Segment[], from: string, to: string, where?: Environment) =>
    mapping(
      segments.map((segment) => [tagged(segment, from), [tagged(segment, to)]]),
      where,
    );
  const tagOf = ({ target, change }: Rule) => tags[kinds.indexOf(JSON.stringify([target, change]))]!;

  const marking = variants.flatMap((variant) => {
    const { except = [] } = variant;
    const sites = firsts(variant).filter((segment) => place?.members.includes(segment) ?? true);
    if (except.length === 0 && !place) return retag(sites, "", tagOf(variant), around(variant));
    const [inCases, elsewhere] = place?.inCases ? [tagOf(variant), ""] : ["", tagOf(variant)];
    const placing = (place?.cases ?? []).flatMap(({ members, where }) =>
      retag(
        sites.filter((segment) => members.includes(segment)),
        pending,
        inCases,
        around(where),
      ),
    );
    return [
      ...retag(sites, "", pending, around(variant)),
      ...except.flatMap((exception) => retag(sites, pending, "", around(exception))),
      ...placing,
      ...retag(sites, pending, elsewhere),
    ];
  });
  const rewriting = tags.flatMap((tag) => {
    const variant = variants.find((other) => tagOf(other) === tag)!;
    const bare = { target: variant.target, change: variant.change, ...EVERYWHERE };
    const outcomes = firsts(variant).map(
      (segment): Outcome => [tagged(segment, tag), applyRule(bare, [segment])],
    );
    const losesStress = ([from, to]: Outcome) => stressMarkOf(from) !== "" && !to.some(stressMarkOf);
    return [
      ...mapping(outcomes.filter((outcome) => !losesStress(outcome))),
      ...outcomes.filter(losesStress).map(
        ([from, to]): Rule => ({
          target: [exact(from)],
          change: to.map((segment) => ({ kind: "segment", segment, features: { stress: false } })),
          ...EVERYWHERE,
        }),
      ),
    ];
  });
  return [...marking, ...rewriting];
}

export const hasTag = (segment: Segment): boolean => TAGS.some((tag) => segment.includes(tag));
