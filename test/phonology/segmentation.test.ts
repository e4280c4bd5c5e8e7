import fc from "fast-check";
import { expect, test } from "vitest";
import { featuresOf } from "../../src/phonology/features.ts";
import { segment } from "../../src/phonology/segmentation.ts";
import { sounds } from "./notation.ts";

test.each([
  ["taŋata", "t a ŋ a t a"],
  ["faːtʰãː", "f aː tʰ ãː"],
  ["t͡ʃʰatsa", "t͡ʃʰ a t s a"],
  ["k͡pɔ́", "k͡p ɔ́"],
  ["kaᵐbuⁿda", "k a ᵐb u ⁿd a"],
  ["saⁿ", "s aⁿ"],
  ["aʰtʰra", "a ʰtʰ r a"],
  ["ˀmaç", "ˀm a ç"],
  ["iʻa", "i ʻ a"],
  ["h₂ekʷos", "h₂ e kʷ o s"],
  ["ta²¹lu35ma˧˥", "t a ²¹ l u 35 m a ˧˥"],
  ["ˌpraˈkjata", "p r ˌa k j ˈa t a"],
  ["ˈvl̩k", "v ˈl̩ k"],
  ["daRaq!", "d a R a q !"],
  ["ts ai ng", "ts ai ng"],
  [" ˈm a  t a ", "m ˈa t a"],
])("%s is %s", (text, expected) => expect(segment(text)).toEqual(sounds(expected)));

const signs = [..."aeəkŋtsʃRʔʰʷːⁿᵐ˞₂5⁵˥\u0301\u0303\u0325\u0327\u0361"];
const ipa = fc.string({ unit: fc.constantFrom(...signs), maxLength: 12 });

test("NFC and NFD give the same segments, and no sign is lost", () =>
  fc.assert(
    fc.property(ipa, (text) => {
      const segments = segment(text.normalize("NFC"));
      expect(segment(text.normalize("NFD"))).toEqual(segments);
      expect(segments.join("").normalize("NFD")).toBe(text.normalize("NFD"));
    }),
    { seed: 1, numRuns: 1500 },
  ));

test("any text gives segments that are in NFC, have no spaces, and can be asked for features", () =>
  fc.assert(
    fc.property(fc.oneof(ipa, fc.string({ unit: "binary" }), fc.string({ unit: "grapheme" })), (text) => {
      for (const sound of segment(text)) {
        expect(sound).toMatch(/^\S+$/u);
        expect(sound.normalize("NFC")).toBe(sound);
        expect(featuresOf(sound)).toBeTypeOf("object");
      }
    }),
    { seed: 1, numRuns: 1000 },
  ));
