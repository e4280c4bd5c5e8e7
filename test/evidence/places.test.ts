import { expect, test } from "vitest";
import { check, explain } from "../../index.ts";
import { daughterFor } from "../../src/evidence/family.ts";
import { wordListOf } from "../../src/formats/pairs.ts";
import { parseRuleFile } from "../../src/rules/rule-file.ts";

const pairsOf = (text: string) =>
  text.split(/\s+/).map((pair) => ({ protoform: pair.split(">")[0], reflex: pair.split(">")[1] }));
const weigh = (laws: string[], text: string, options = {}) => check(laws, pairsOf(text), options);

test("a law that only undoes another has no support and forces no order", async () => {
  const words = "pata lima mana kala tapu nanu saka pila tika maka"
    .split(" ")
    .map((word) => `${word}>${word}`);
  const { laws, orders } = await weigh(["a > o", "o > a"], words.join(" "));
  expect(laws.map(({ strength }) => strength)).toEqual(["none", "none"]);
  expect(laws[1].undoes).toEqual([{ law: 0, words: [...words.keys()] }]);
  expect(orders).toEqual([]);
});

test("a word counts for or against a law at the place that the law changes", async () => {
  const chained = await weigh(["o > u / _ #", "∅ > k / {i, u} _ #"], "so>su mo>muk li>lik");
  expect(chained.laws).toMatchObject([
    { mends: [0, 1], counterexamples: [] },
    { mends: [1, 2], counterexamples: [0] },
  ]);
  expect((await weigh(["f > h"], "fafine>wahine fale>hale")).laws[0]).toMatchObject({
    mends: [1],
    counterexamples: [0],
  });
  expect((await weigh(["h > ∅"], "tahi>tahi moho>moo")).laws[0]).toMatchObject({
    mends: [1],
    counterexamples: [0],
  });
});

test("a word in which one law undoes another counts for neither, unless another place shows the law", async () => {
  const partly = await weigh(["e > ɐ / _ t", "ɐ > e j"], "met>mejt set>sejt lɐm>lejm");
  expect(partly.laws).toMatchObject([{ mends: [] }, { mends: [2], undoes: [{ law: 0, words: [0, 1] }] }]);
  const twice = await weigh(["a > o", "o > a"], "pato>pata mana>mana");
  expect(twice.laws[1]).toMatchObject({ mends: [0], undoes: [{ law: 0, words: [1] }] });
});

test("a word that keeps what a law changes is an exception, and no sporadic change", async () => {
  const { laws, patterns, words } = await weigh(
    ["u > ɐ / _ [+nasal]"],
    "lum>lɐm sun>sɐn tum>tɐm pʰuŋ>pʰuŋ juŋ>juŋ kɐpi>kupi mɐsi>musi",
  );
  expect(laws[0].counterexamples).toEqual([3, 4]);
  expect(patterns).toEqual([{ from: "ɐ", to: "u", words: [5, 6], places: 2, outOf: 5 }]);
  expect(words.slice(3).map(({ exception }) => exception.kind)).toEqual([
    "near-miss",
    "near-miss",
    "pattern",
    "pattern",
  ]);
});

test("a law that sets a feature has only the words that lack the feature against it", async () => {
  const { laws } = await weigh(["V > [-long]"], "jaːm>jam ruːl>rɐl miːn>miːn taːp>teːp palaːt>palt");
  expect(laws[0]).toMatchObject({ mends: [0], counterexamples: [2, 3] });
});

test("a word that escaped a law is no exception to the laws that it would have fed", async () => {
  const { laws } = await weigh(
    ["e > i", "i > ɨ / _ #", "t > s / _ {i, ɨ}"],
    "mate>masɨ lute>lusɨ pate>pate nati>nati",
  );
  expect(laws.map(({ counterexamples }) => counterexamples)).toEqual([[2], [3], [3]]);
});

test("a word with an affix counts for the laws, and an affix that recurs is listed", async () => {
  const { laws, affixes, words } = await weigh(["t > k"], "mata>makalɨ tolu>kolulɨ tai>kai pito>pikolɨ");
  expect(laws[0].mends).toEqual([0, 1, 2, 3]);
  expect(affixes).toEqual([{ side: "suffix", form: "l ɨ", words: [0, 1, 3] }]);
  expect(words[0].exception.kind).toBe("affixed");
});

test("a sporadic change has its rate, and no condition that two words share by luck", async () => {
  const { patterns } = await weigh([], "rama>ɣama rasi>ɣasi rapu>rapu piri>piri tara>tara");
  expect(patterns).toEqual([{ from: "r", to: "ɣ", words: [0, 1], places: 2, outOf: 5 }]);
});

test("a row that is marked as a loan is shown, and bears on no law", async () => {
  const { laws, words } = await check(
    ["t > k"],
    [...pairsOf("mata>maka"), { protoform: "tapu", reflex: "tapu", aside: "loan" }],
  );
  expect(laws[0]).toMatchObject({ mends: [0], counterexamples: [] });
  expect(words[1].exception.kind).toBe("loan");
});

test("a condition that the words leave open has its rival, with a word that would decide", async () => {
  const { laws } = await weigh(
    ["t > s / _ i"],
    "tima>sima pati>pasi tina>sina tama>tama pota>pota teku>teku mitu>mitu",
  );
  expect(laws[0].rival).toBeUndefined();
  const open = await weigh(
    ["t > s / _ i #"],
    "mati>masi pati>pasi nuti>nusi tama>tama pota>pota mina>mina pina>pina nima>nima",
  );
  expect(open.laws[0].rival).toMatchObject({ rule: "t > s / _ i", word: expect.stringContaining("t i ") });
});

test("a law that changes no word says why", async () => {
  const { laws } = await weigh(["p t k > b d ɡ", "t > s", "t > r", "m > n / _ #"], "pata>pasa kima>kima");
  expect(laws.map(({ idle }) => idle)).toEqual([
    "no word has the sequence p t k. To change each of these sounds, write {p, t, k} > {b, d, ɡ}",
    undefined,
    "earlier laws leave no t for it",
    "its conditions are never met",
  ]);
});

test("the order within a set makes no other law", async () => {
  const against = ["{h, ʔ} > ∅ / {a, i} _", "{p, t} > {b, d}"];
  const { comparison } = await weigh(["{ʔ, h} > ∅ / {i, a} _", "{t, p} > {d, b}"], "pahi>bai", { against });
  expect(comparison).toMatchObject({ added: [], removed: [], reordered: false });
});

test("forms and laws come back in the list's own letters", async () => {
  const { rules, words } = await weigh(["ē > ī"], "mēna>mīna sētu>sītu");
  expect(rules).toEqual(["ē > ī"]);
  expect(words[0]).toMatchObject({ protoform: "m ē n a", output: "m ī n a" });
});

test("explain gives the stages, and says when a syllable or an exception keeps a law off", async () => {
  const laws = ["a > e / _ in σ(open)", "@stage Middle", "t > s ! n _"];
  const [{ stages, misses }] = (await explain(laws, "pantik")).words;
  expect(stages).toMatchObject([{ name: "Middle", form: "p a n t i k" }]);
  expect(misses.map(({ places }) => places[0].obstacle)).toEqual(["syllable", "exception"]);
});

test("a family counts a change once, whatever the stress of its vowel", () => {
  const { pairs, reading } = wordListOf(pairsOf("ˈmaːtaː>ˈmata ˈkaːlaː>ˈkala"));
  const { changes } = daughterFor("D", parseRuleFile("aː > a").rules, pairs, reading);
  expect(changes).toMatchObject([{ from: "aː", to: "a", words: 2 }]);
});
