import { isVowel } from "../../phonology/features.ts";
import { Inventory } from "../../phonology/inventory.ts";
import { PRIMARY_STRESS, withoutStress } from "../../phonology/stress.ts";
import { MORPHEME_BOUNDARY, type Segment, SYLLABLE_DOT, type Word } from "../../phonology/word.ts";
import { expectedBy, namesBoundary, withAllStresses } from "../../rules/exports/alphabet.ts";
import { segmentsNamedBy } from "../../rules/own-letters.ts";
import { environmentsOf, namesSyllables, type Rule, syllableTestsOf, testsOf } from "../../rules/rule.ts";
import type { RuleFile } from "../../rules/rule-file.ts";
import { variantsOf } from "../../rules/variants.ts";
import { SequenceModel } from "../sequence-model.ts";

/** What the ancestor is known from: a list of protoforms, the `@segments` of the rule file, or the laws and words. */
export type AncestorSource = "protoforms" | "segments" | "laws";

const testsStress = (rule: Rule) =>
  testsOf(rule).some(
    (test) => "features" in test && (test.features?.stress ?? test.features?.primary) !== undefined,
  ) ||
  environmentsOf(rule)
    .flatMap(syllableTestsOf)
    .some(([, { stressed }]) => stressed !== undefined);

function soundsOfLaws(given: readonly Rule[], words: readonly Word[]): Segment[] {
  const rules = given.flatMap(variantsOf);
  const sounds = [...expectedBy(rules), ...rules.flatMap(segmentsNamedBy), ...new Set(words.flat())];
  const stressed = rules.some(testsStress) ? sounds.filter(isVowel) : [];
  return [...sounds, ...stressed.map((vowel) => PRIMARY_STRESS + withoutStress(vowel))];
}

/** The ancestor's sounds and sequences, from the best source that there is. `words` are those of the daughter. */
export function ancestorModel(
  { rules, reading, segments }: RuleFile,
  protoforms: readonly Word[],
  words: readonly Word[],
): { model: SequenceModel; source: AncestorSource } {
  const source = protoforms.length > 0 ? "protoforms" : segments ? "segments" : "laws";
  const known =
    source === "laws" ? soundsOfLaws(rules, words) : [...(segments ?? []), ...new Set(protoforms.flat())];
  // A mark that no law can see would only multiply the candidates.
  const [seesBoundaries, seesDots] = [rules.some(namesBoundary), rules.some(namesSyllables)];
  const matters = (segment: Segment) =>
    segment === MORPHEME_BOUNDARY ? seesBoundaries : segment !== SYLLABLE_DOT || seesDots;
  const inventory = new Inventory(reading);
  const sounds = withAllStresses([...known, MORPHEME_BOUNDARY].filter(matters)).map((sound) =>
    inventory.id(sound),
  );
  const coded = protoforms.map((protoform) => inventory.encode(protoform.filter(matters)));
  return { model: new SequenceModel(inventory, coded, { sounds }), source };
}
