import { describe, expect, test } from "vitest";
import { induce } from "../../../api/induction/induce.ts";
import { randomFrom } from "../../../src/random.ts";

type Change = (word: string) => string;
const change =
  (from: RegExp, to: string): Change =>
  (word) =>
    word.replace(from, to);

const EARLY = [change(/p/g, "f"), change(/i/g, "e"), change(/k/g, "x"), change(/l/g, "r")];
const LATE = [change(/s/g, "ʃ")];
const through = (changes: Change[], word: string) => changes.reduce((form, next) => next(form), word);

/** 80 words, each of which goes through the changes that `historyOf` draws for it. */
function language(historyOf: (random: () => number) => Change[]) {
  const random = randomFrom(7);
  const pick = (sounds: string) => sounds[Math.floor(random() * sounds.length)];
  return Array.from({ length: 80 }, () => {
    const protoform = [0, 1, 2].map(() => pick("ptklsmn") + pick("aiu")).join("");
    const reflex = through(historyOf(random), protoform);
    return { protoform, reflex, isOdd: reflex !== through([...EARLY, ...LATE], protoform) };
  });
}

const withLoans = (share: number, adaptation: Change[] = []) =>
  language((random) => (random() < share ? [...adaptation, ...LATE] : [...EARLY, ...LATE]));
const pairsIn = (words) => words.map(({ protoform, reflex, stratum }) => ({ protoform, reflex, stratum }));
const oddRows = (words) => [...words.keys()].filter((row) => words[row].isOdd);
const QUICK = { without: ["chains"], jobs: 1 };
const LAWS = ["i > e", "k > x", "l > r", "p > f", "s > ʃ"];

describe("a layer of loans is found", () => {
  test.each([0.3, 0.7])("with its words and its date, where it is %s of the list", async (share) => {
    const words = withLoans(share);
    const { rules, strata, accuracy, ruleFile } = await induce(pairsIn(words), QUICK);
    expect(rules.toSorted()).toEqual(LAWS);
    expect(rules.at(-1)).toBe("s > ʃ");
    expect(strata).toMatchObject([{ name: "loans", entersAfter: 4, rows: oddRows(words), laws: [] }]);
    expect(accuracy).toBe(1);
    expect(ruleFile).toContain("@stratum loans\ns > ʃ");
  });

  test("with a law of its own", async () => {
    const { rules, strata } = await induce(pairsIn(withLoans(0.4, [change(/u$/, "o")])), QUICK);
    expect(rules.toSorted()).toEqual(LAWS);
    expect(strata).toMatchObject([{ entersAfter: 4, laws: ["u > o / _ #"] }]);
  });

  test("alike in any order of the rows, and the chains stand by its laws", async () => {
    const pairs = pairsIn(withLoans(0.3));
    const [first, second] = [await induce(pairs, { jobs: 1 }), await induce(pairs.toReversed(), { jobs: 1 })];
    expect(second.ruleFile).toBe(first.ruleFile);
    expect(first.laws.map(({ strength }) => strength)).toEqual(LAWS.map(() => "strong"));
  });
});

describe("no layer is found", () => {
  test("where each change strikes at random", async () => {
    const words = language((random) => [...EARLY.filter(() => random() < 0.7), ...LATE]);
    expect((await induce(pairsIn(words), QUICK)).strata).toEqual([]);
  });

  test("where words escape a single law", async () => {
    const words = language((random) => [...EARLY.slice(Number(random() < 0.3)), ...LATE]);
    expect((await induce(pairsIn(words), QUICK)).strata).toEqual([]);
  });

  test("--without loans", async () =>
    expect(
      (await induce(pairsIn(withLoans(0.3)), { ...QUICK, without: ["chains", "loans"] })).strata,
    ).toEqual([]));
});

describe("the user's layers", () => {
  const words = withLoans(0.4);
  const loans = oddRows(words);

  test("draw the other loans to them, and keep their name", async () => {
    const named = words.map((word, row) => ({
      ...word,
      stratum: loans.slice(0, 8).includes(row) ? "learned" : undefined,
    }));
    expect((await induce(pairsIn(named), QUICK)).strata).toMatchObject([
      { name: "learned", entersAfter: 4, rows: loans },
    ]);
  });

  test("may name every word, and then the one that went through every law is the inherited one", async () => {
    const named = words.map((word) => ({ ...word, stratum: word.isOdd ? "book" : "street" }));
    const { rules, strata } = await induce(pairsIn(named), QUICK);
    expect(rules.toSorted()).toEqual(LAWS);
    expect(strata).toMatchObject([{ name: "book", entersAfter: 4, rows: loans }]);
  });

  test("are handed on by the cascade that a search starts from, with their own laws", async () => {
    const text = "p > f\ni > e\nk > x\nl > r\n@stratum learned\n@adapt ʒ > z\ns > ʃ\n";
    for (const steps of [0, undefined])
      expect(
        (await induce(pairsIn(words), { ...QUICK, start: { ruleFile: text }, steps })).strata,
      ).toMatchObject([{ name: "learned", entersAfter: 4, rows: loans, laws: ["ʒ > z"] }]);
  });
});
