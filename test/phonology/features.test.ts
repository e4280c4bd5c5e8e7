import { expect, test } from "vitest";
import { LETTERS, OTHER_LETTERS } from "../../src/phonology/chart.ts";
import { featureDistance, featuresOf, hasFeatures, isKnown, isVowel } from "../../src/phonology/features.ts";
import { sounds, spec } from "./notation.ts";

test.each([
  ["b d ɡ g β ʒ d͡z", "-son +voice"],
  ["m̥ l̥ ŋ̊ ʍ", "+son -voice"],
  ["ɨ ə a ɑ u", "+syl +back"],
  ["i j ɲ tʲ ü", "+high -back"],
  ["aː ā aa tː", "+long"],
  ["ã ą aⁿ ñ", "+nasal"],
  ["ˈa ˈáː", "+stress +primary"],
  ["ˌa", "+stress -primary"],
  ["á ń̩", "+hightone -lowtone"],
  ["t͡ʃ t͜ʃ tʃ ʧ č", "+delrel +strident -anterior -voice"],
  ["ᵐb mb ⁿd", "+prenasal -nasal +voice"],
  ["kʼ ɓ", "+glottalized"],
  ["ai au", "+syl +diphthong"],
  ["e̯ i̯ j", "-syl -cons"],
  ["ç", "+cont +dorsal"],
  ["ʈ ṭ ʂ", "+retroflex"],
  ["35 ²¹ ˧˥", "+tone"],
])("%s are [%s]", (segments, features) =>
  expect(sounds(segments).filter((sound) => !hasFeatures(sound, spec(features)))).toEqual([]),
);

test("an unknown symbol has no features, and is in no class", () => {
  for (const symbol of ["R", "!", "+", "ж", "constructor", ""]) {
    expect(featuresOf(symbol)).toEqual({});
    expect([isVowel(symbol), hasFeatures(symbol, { syl: false })]).toEqual([false, false]);
  }
});

test("a feature that does not apply is neither plus nor minus", () => {
  expect([hasFeatures("t", { stress: false }), hasFeatures("a", { stress: false })]).toEqual([false, true]);
});

test("no two letters of the chart have the same features", () => {
  const distinct = new Set(LETTERS.map(({ symbol }) => JSON.stringify(featuresOf(symbol))));
  expect(distinct.size).toBe(LETTERS.length);
});

test("a letter of another tradition has the features of its sound", () => {
  for (const [letter, sound] of Object.entries(OTHER_LETTERS)) {
    expect(isKnown(sound)).toBe(true);
    expect(featuresOf(letter)).toEqual(featuresOf(sound));
  }
});

test("distance grows from a sound itself to an unknown one", () => {
  const distances = sounds("t tʰ d k l a R").map((sound) => featureDistance("t", sound));
  expect(distances).toEqual(distances.toSorted((a, b) => a - b));
  expect([distances[0], distances.at(-1)]).toEqual([0, 1]);
});
