import { expect, test } from "vitest";
import {
  DEFAULT_READING,
  type Reading,
  readForm,
  readSpellings,
  shownForm,
} from "../../src/formats/reading.ts";
import { spaced } from "../../src/phonology/word.ts";

const read = (text: string, changes: Partial<Reading> = {}) =>
  readSpellings(text, { ...DEFAULT_READING, ...changes })
    .map(spaced)
    .join(" | ");

test.each([
  ["*pi\u00adt\u200bu\u00a0", "p i t u"],
  ["∗[pitu]", "p i t u"],
  ["/pitu/", "p i t u"],
  ["#pitu#", "p i t u"],
  ["pitu?", "p i t u"],
  ["<i>*pitu</i>", "p i t u"],
  ["***pitu**", "p i t u"],
  ["<b>pitu</b>&nbsp;", "p i t u"],
  ["**pitu**", "p i t u"],
  ["pitu ‘seven’ # check", "p i t u"],
  ["pitu or fitu", "p i t u | f i t u"],
  ["pitu\nfitu", "p i t u | f i t u"],
  ["pitu (archaic)", "p i t u"],
  ["pitu ‘seven, week’", "p i t u"],
  ["'aʻa’a‘aʼa", "ʔ a ʔ a ʔ a ʔ a ʔ a"],
  ["k a ' u '", "k a ʔ u ʔ"],
  ["k'at’a", "kʼ a tʼ a"],
  ["ga:ʧi", "ɡ aː t͡ʃ i"],
  ["g a: t͜s", "ɡ aː t͡s"],
  ["a\u0304kā", "ā k ā"],
  ["pi.ˈtu.na", "p i . t ˈu . n a"],
  ["ma-pitu=na", "m a + p i t u + n a"],
  ["'-na", "+ n a"],
  ["p<um>itu", "p + u m + i t u"],
  ["k l u b + i", "k l u b + i"],
  ["klub + i", "k l u b + i"],
  ["mata pitu", "m a t a + p i t u"],
  ["ta55 lu35", "t a 55 + l u 35"],
  ["ts ai mb ow", "ts ai mb ow"],
  ["pitu, fitu; hitu ~ itu", "p i t u | f i t u | h i t u | i t u"],
  ["/pitu/, /fitu/", "p i t u | f i t u"],
  ["*pitu / *fitu", "p i t u | f i t u"],
  ["(ma)pitu(s)", "p i t u | p i t u s | m a p i t u | m a p i t u s"],
  ["(p,b)itu", "p i t u | b i t u"],
  ["p i t u (s)", "p i t u | p i t u s"],
  ...["", " ", "?", "-", "—", "n/a", "NA", "#NAME?", "(lost)", "*", "+"].map((missing) => [missing, ""]),
])("%j is read as %j", (text, expected) => expect(read(text)).toBe(expected));

test("folding can be turned off, wholly or for one sign", () => {
  expect(read("'ga:", { fold: false })).toBe("' g a :");
  expect(read("'ga?", { sounds: "'?" })).toBe("' ɡ a ?");
});

test("a segmented list may have rhymes for segments", () =>
  expect(read("k aŋ", { segmented: true })).toBe("k aŋ"));

test("tones are put into one notation", () =>
  expect(read("ta35lu˥˥ma⁷", { tones: "letters" })).toBe("t a ˧˥ l u ˥˥ m a ⁷"));

test.each([
  ["nganga", "ŋ a ŋ a"],
  ["n.ga", "n . ɣ a"],
  ["ngʷá", "ŋʷ á"],
  ["axe", "a k s"],
  ["hehe", "e h"],
  ["ng a g", "ŋ a ɣ"],
  ["a'a", "a ʕ a"],
])("a profile reads %s as %s", (text, expected) => {
  const graphemes = Object.entries({ ng: "ŋ", g: "ɣ", x: "k s", e$: "", "^h": "", "'": "ʕ" });
  expect(read(text, { graphemes })).toBe(expected);
});

test("raw text is only cut into characters", () => {
  const raw = { ...DEFAULT_READING, raw: true };
  expect(shownForm(readForm("*g +", raw), raw)).toEqual(["*", "g", " ", "+"]);
});

test("a form is shown without boundaries, and without stress where that is ignored", () => {
  const word = readForm("ˈpi-tu", DEFAULT_READING);
  expect(spaced(shownForm(word, DEFAULT_READING))).toBe("p ˈi t u");
  expect(spaced(shownForm(word, { ...DEFAULT_READING, ignoreStress: true }))).toBe("p i t u");
});
