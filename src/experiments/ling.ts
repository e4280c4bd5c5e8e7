import { InputError } from "../input-error.ts";
import { changeFeatures } from "../phonology/feature-change.ts";
import { type FeatureSpec, hasFeatures } from "../phonology/features.ts";
import type { Segment, Word } from "../phonology/word.ts";
import type { Context, Output, Rule } from "../rules/rule.ts";
import { type Dice, times } from "./dice.ts";
import type { Coiner } from "./nonce-words.ts";
import { isTelling, type Problem, problemOf, WORDS_PER_PROBLEM } from "./problem.ts";

// Linguistic laws: Algorithm 2 of Naik et al. 2024.

const LAWS_PER_LANGUAGE = 3;
const FEWEST_CHANGES = 3;
const [DELETION, SUBSTITUTION, INSERTION] = [1 / 8, 1 / 8, 1 / 16];
const TRIES_PER_LAW = 100_000;
const TRIES_PER_SUBSTITUTION = 200;

/** Those of Verner's features that PanPhon, which the paper uses, also has. */
const ARTICULATORY: readonly (keyof FeatureSpec)[] = [
  ...([
    "syl",
    "son",
    "cons",
    "cont",
    "delrel",
    "lateral",
    "nasal",
    "strident",
    "voice",
    "aspirated",
  ] as const),
  ...([
    "glottalized",
    "anterior",
    "coronal",
    "labial",
    "high",
    "low",
    "back",
    "round",
    "tense",
    "long",
  ] as const),
];

/** Each feature is − below one standard deviation, + above it, and otherwise left out. */
export const randomFeatures = (dice: Dice): FeatureSpec =>
  Object.fromEntries(
    ARTICULATORY.flatMap((feature) => {
      const sample = dice.gaussian();
      return Math.abs(sample) > 1 ? [[feature, sample > 0]] : [];
    }),
  );

export const randomLength = (dice: Dice): number => Math.max(0, Math.floor(dice.gaussian() + 1));

export const randomFate = (dice: Dice) => ({
  deleted: dice.chance(DELETION),
  substituted: dice.chance(SUBSTITUTION),
  before: dice.chance(INSERTION),
  after: dice.chance(INSERTION),
});

/** Most random changes of features name no sound, and substitutions would all but vanish if those stood. */
function substitutionFor(members: readonly Segment[], dice: Dice): FeatureSpec | undefined {
  for (let tries = 0; tries < TRIES_PER_SUBSTITUTION; tries++) {
    const [features, member] = [randomFeatures(dice), dice.pick(members)];
    if (changeFeatures(member, features) !== member) return features;
  }
  return undefined;
}

/** Nothing where it is plain that the law could change no word of these phones. */
function lingLaw(phones: readonly Segment[], dice: Dice): Rule | undefined {
  const fates = times(randomLength(dice), () => randomFate(dice));
  if (!fates.some((fate) => Object.values(fate).includes(true))) return undefined;
  const classes = (length: number) =>
    times(length, () => ({ kind: "class", features: randomFeatures(dice) }) as const);
  const [left, target, right] = [
    classes(randomLength(dice)),
    classes(fates.length),
    classes(randomLength(dice)),
  ];
  const membersOf = ({ features }: (typeof target)[number]) =>
    phones.filter((phone) => hasFeatures(phone, features));
  if ([...left, ...target, ...right].some((sound) => membersOf(sound).length === 0)) return undefined;

  const change: Output[] = [];
  const insert = () => change.push({ kind: "segment", segment: dice.pick(phones) });
  for (const [place, { deleted, substituted, before, after }] of fates.entries()) {
    if (before) insert();
    if (!deleted) {
      const features = substituted ? substitutionFor(membersOf(target[place]!), dice) : undefined;
      const copy = { kind: "copy", of: { part: "target", place }, ...(features && { features }) } as const;
      change.push(features && change.length === place ? { kind: "features", features } : copy);
    }
    if (after) insert();
  }
  const contexts = (sounds: typeof target) => sounds.map((sound): Context => ({ anyOf: [sound] }));
  return { target, change, left: contexts(left), right: contexts(right) };
}

function problemFor(protoforms: readonly Word[], dice: Dice): Problem {
  const phones = [...new Set(protoforms.flat())];
  for (let tries = 0; tries < TRIES_PER_LAW; tries++) {
    const law = lingLaw(phones, dice);
    const problem = law && problemOf([law], protoforms);
    if (problem && isTelling(problem, FEWEST_CHANGES)) return problem;
  }
  throw new InputError("No law of features applies to these words. Are they written in the IPA?");
}

/** The laws of one invented language after another, each on the protoforms of its language. */
export function* lingProblems(coiners: readonly Coiner[], dice: Dice): Generator<Problem, never> {
  while (true) {
    const protoforms = dice.pick(coiners)(WORDS_PER_PROBLEM, dice);
    if (protoforms.length < WORDS_PER_PROBLEM)
      throw new InputError(`A word list is too short to coin ${WORDS_PER_PROBLEM} new words from.`);
    for (let law = 0; law < LAWS_PER_LANGUAGE; law++) yield problemFor(protoforms, dice);
  }
}
