import fc from "fast-check";
import { expect, test } from "vitest";
import { LETTERS } from "../../src/phonology/chart.ts";
import { changeFeatures, featureChangeFor, takePlace } from "../../src/phonology/feature-change.ts";
import { FEATURES, featuresOf } from "../../src/phonology/features.ts";
import { segment } from "../../src/phonology/segmentation.ts";
import type { Segment } from "../../src/phonology/word.ts";
import { sounds, spec } from "./notation.ts";

const paired = (from: string, to: string) =>
  sounds(from).map((sound, i): [Segment, Segment] => [sound, sounds(to)[i]!]);

test.each([
  ["devoicing", "b d̪ ɡʲ v d͡ʒ dʒ m", "-voice", "p t̪ kʲ f t͡ʃ tʃ m̥"],
  ["spirantisation", "b d ɡ", "+cont", "β ð ɣ"],
  ["Grimm's law", "p t k", "+cont +labiodental", "f θ x"],
  ["hardening", "β r ɣ", "-cont", "b d ɡ"],
  ["raising", "e oː ˈɛ", "+high", "i uː ˈɪ"],
  ["umlaut", "u o a", "-back", "y ø æ"],
  ["backness harmony", "i y æ", "+back", "ɨ u a"],
  ["rounding harmony", "i ɨ", "+round", "y u"],
  ["lengthening", "a ˈẽ t", "+long", "aː ˈẽː tː"],
  ["shortening", "aː ā áː", "-long", "a a á"],
  ["nasalisation", "a ɔː p k s", "+nasal", "ã ɔ̃ː m ŋ n"],
  ["palatalisation", "t s kʰ", "+palatalized", "tʲ sʲ kʲʰ"],
  ["affrication of velars", "k ɡ", "+coronal +strident", "t͡ʃ d͡ʒ"],
  ["deaspiration", "pʰ t͡ʃʰ", "-aspirated", "p t͡ʃ"],
  ["gliding", "i ú e", "-syl", "j w e̯"],
  ["vocalisation", "j w m", "+syl", "i u m̩"],
  ["tone spreading", "a è iː", "+hightone", "á é íː"],
  ["stressing", "a eː", "+stress", "ˈa ˈeː"],
  ["prenasalisation", "b d ɡ", "+prenasal", "ᵐb ⁿd ᵑɡ"],
])("%s: %s > [%s] gives %s, and is found again", (_, from, features, to) => {
  expect(sounds(from).map((sound) => changeFeatures(sound, spec(features)))).toEqual(sounds(to));
  expect(featureChangeFor(paired(from, to))).toEqual(spec(features));
});

test.each([
  ["ʔ", "+voice"],
  ["m", "+cont"],
  ["t", "+stress"],
  ["a", "+high +low"],
  ["R", "-voice"],
  ["g", "+voice"],
])("%s > [%s] changes nothing", (sound, features) =>
  expect(changeFeatures(sound, spec(features))).toBe(sound),
);

test.each([
  ["t k", "k ʔ"],
  ["a k", "u l"],
  ["R", "l"],
  ["p", "p"],
])("%s > %s is no change of features", (from, to) =>
  expect(featureChangeFor(paired(from, to))).toBeUndefined(),
);

test("a nasal takes the place of what follows, as word lists write it", () => {
  const before = sounds("p f t d̪ ʈ t͡ʃ j kʰ w q k͡p ʔ a R");
  expect(before.map((sound) => takePlace("n", sound))).toEqual(sounds("m m n n̪ ɳ ɲ ɲ ŋ ŋ ɴ ŋ͡m n n n"));
  expect([takePlace("m̩", "k"), takePlace("t", "p"), takePlace("a", "p")]).toEqual(sounds("ŋ̩ p a"));
});

test("a change gives one segment that does not contradict it, and changes nothing the second time", () =>
  fc.assert(
    fc.property(
      fc.constantFrom(...LETTERS.map(({ symbol }) => symbol)),
      fc.constantFrom("", "ː", "ʰ", "ʲ", "\u0303", "\u0301", "\u0325"),
      fc.dictionary(fc.constantFrom(...FEATURES), fc.boolean(), { minKeys: 1, maxKeys: 2 }),
      (letter, mark, features) => {
        const sound = (letter + mark).normalize("NFC");
        const changed = changeFeatures(sound, features);
        if (changed === sound) return;
        expect(segment(changed)).toEqual([changed]);
        expect({ ...features, ...featuresOf(changed) }).toMatchObject(features);
        expect(changeFeatures(changed, features)).toBe(changed);
      },
    ),
    { seed: 1, numRuns: 2000 },
  ));
