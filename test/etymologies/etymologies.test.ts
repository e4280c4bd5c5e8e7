import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { type EtymologiesResult, etymologies, readWordList } from "../../index.ts";
import { save, scratch, verner } from "../cli/verner.ts";
import { inventedWords, LAWS, reflexOf } from "./invented.ts";

const WORDS = inventedWords(900, 1);
const [KNOWN, SOUGHT, ABSENT, OTHERS] = [
  WORDS.slice(0, 80),
  WORDS.slice(80, 120),
  WORDS.slice(120, 160),
  WORDS.slice(160),
];
const pairsBy = (reflex: (word: string, at: number) => string) =>
  KNOWN.map((protoform, at) => ({ protoform, reflex: reflex(reflexOf(protoform), at) }));
const pairs = pairsBy((word) => word);
const FILLER = OTHERS.map(reflexOf);
const DICTIONARY = [...SOUGHT.map(reflexOf), ...FILLER];
const rowsOf = ({ matches }: EtymologiesResult) => matches.map(({ protoform, word }) => [protoform, word]);

describe("a dictionary", () => {
  test("gives the reflexes that it has, with their derivations, and no others", async () => {
    const result = await etymologies(LAWS, ["kitamolu", ...SOUGHT, ...ABSENT], ["ʔikamolu", ...DICTIONARY], {
      pairs,
    });
    expect(rowsOf(result)).toEqual([0, ...SOUGHT].map((_, row) => [row, row]));
    expect(result.matches[0]).toMatchObject({
      laws: [0, 1],
      steps: ["ʔ i t a m o l u", "ʔ i k a m o l u"],
      faults: [],
    });
  });

  test("that is unrelated gives next to none, though some of its words are just what the laws give", async () => {
    const shortened = (words: string[]) => [...new Set(words.map((word) => word.slice(0, 4)))];
    const [protoforms, words] = [
      shortened(WORDS.slice(80, 280)),
      shortened(inventedWords(600, 2)).map(reflexOf),
    ];
    expect(protoforms.filter((word) => words.includes(reflexOf(word))).length).toBeGreaterThan(30);
    expect((await etymologies(LAWS, protoforms, words, { pairs })).matches.length).toBeLessThan(6);
  });

  test("gives the same matches in any order", async () => {
    const protoforms = [...SOUGHT, ...ABSENT];
    const found = async (order: (rows: string[]) => string[]) => {
      const words = DICTIONARY.map((word, at) => (at % 4 ? word : word.replace("a", "e")));
      const { matches } = await etymologies(LAWS, order(protoforms), order(words), { pairs });
      return matches.map(({ protoform, word, ...match }) => JSON.stringify(match)).sort();
    };
    expect(await found((rows) => rows.toReversed())).toEqual(await found((rows) => rows));
  });
});

test("the chance of luck is about how often unrelated dictionaries hold the word", async () => {
  const cut = (word: string) => word.slice(0, 4);
  const dictionaryOf = (seed: number) => inventedWords(500, seed).map((word) => reflexOf(cut(word)));
  const protoforms = [...new Set(SOUGHT.map(cut))].filter((word) => !word.includes("h"));
  const words = [...protoforms.map(reflexOf), ...dictionaryOf(2)];
  const { matches } = await etymologies(LAWS, protoforms, words, { pairs, confidence: 0.01 });
  const claimed = matches.filter(({ protoform, word }) => protoform === word).map(({ luck }) => luck);
  const met = [3, 4, 5, 6, 7, 8, 9, 10].flatMap((seed) => {
    const unrelated = dictionaryOf(seed);
    return protoforms.map((word) => Number(unrelated.includes(reflexOf(word))));
  });
  const mean = (numbers: number[]) => numbers.reduce((sum, each) => sum + each) / numbers.length;
  expect(mean(claimed) / mean(met)).toBeGreaterThan(0.5);
  expect(mean(claimed) / mean(met)).toBeLessThan(2);
});

test.each([
  ["sporadic change", (word: string) => word.replaceAll("l", "n"), { faults: [{ from: "l", to: "n" }] }],
  ["affix", (word: string) => `${word}sina`, { suffix: "s i n a", faults: [] }],
])("a %s of the known pairs is allowed for", async (_, change, descent) => {
  const search = (known: typeof pairs) =>
    etymologies(LAWS, ["pulomi", ...SOUGHT, ...ABSENT], [change("pulomi"), ...DICTIONARY], {
      pairs: known,
    }).then(({ matches }) => matches.filter(({ protoform }) => protoform === 0));
  expect(await search(pairs)).toEqual([]);
  expect(await search(pairsBy((word, at) => (at % 2 ? change(word) : word)))).toMatchObject([
    { word: 0, ...descent },
  ]);
});

test("a word may be a loan of one of the layers, and is then adapted and misses the laws before it", async () => {
  const laws = [LAWS[0], "@stratum learned", "@adapt u > o / _ #", ...LAWS.slice(1)];
  const words = ["kikamolo", ...DICTIONARY];
  const { matches } = await etymologies(laws, ["kitamolu", ...SOUGHT], words, { pairs });
  expect(matches[0]).toMatchObject({ word: 0, stratum: "learned", laws: [1], faults: [] });
  expect(matches.slice(1).map(({ stratum }) => stratum)).toEqual(SOUGHT.map(() => undefined));
});

test("glosses choose among homophones, and between protoforms that have merged", async () => {
  const glossed = (words: string[]) => words.map((form, at) => ({ form, gloss: `thing${at}` }));
  const protoforms = [
    { form: "tahulomi", gloss: "a reef" },
    { form: "taulomi", gloss: "to weave" },
    ...glossed(SOUGHT),
  ];
  const words = [
    { form: "kaulomi", gloss: "moth" },
    { form: "kaulomi", gloss: "outer reef" },
    ...glossed(DICTIONARY),
  ];
  const result = await etymologies(LAWS, protoforms, words, { pairs });
  expect(rowsOf(result).filter(([protoform]) => protoform < 2)).toEqual([[0, 1]]);
});

test("a foreign word is no reflex, whatever it means", async () => {
  const protoforms = ["fetuku", ...SOUGHT.slice(0, 4)].map((form, at) => ({ form, gloss: `thing${at}` }));
  const words = protoforms.map(({ form, gloss }, at) => ({ form: at ? reflexOf(form) : "ʒvɛzdɨʁøx", gloss }));
  expect(rowsOf(await etymologies(LAWS, protoforms, words, { pairs }))).toEqual(
    [1, 2, 3, 4].map((row) => [row, row]),
  );
});

test("the table of matches is a word list, from which the search goes on", async () => {
  const table = join(scratch(), "matches.tsv");
  await etymologies(LAWS, SOUGHT.slice(0, 10), DICTIONARY, { pairs, table });
  expect((await readWordList(table)).pairs.map(({ reflex }) => reflex.join(""))).toEqual(
    [...KNOWN, ...SOUGHT.slice(0, 10)].map(reflexOf),
  );
  const { matches } = await etymologies(LAWS, SOUGHT, DICTIONARY, { pairs: table });
  expect(matches.map(({ confidence }) => confidence === null)).toEqual(SOUGHT.map((_, at) => at < 10));
});

test("a search tells of its progress, and can be stopped", async () => {
  const told: number[] = [];
  await etymologies(LAWS, SOUGHT, DICTIONARY, { onProgress: (done, total) => told.push(done / total) });
  expect([told[0], told.at(-1), told.length > SOUGHT.length]).toEqual([0, 1, true]);
  await expect(etymologies(LAWS, SOUGHT, DICTIONARY, { signal: AbortSignal.abort() })).rejects.toThrow(
    /abort/i,
  );
});

test("rows keep their numbers past blanks, variants and loans", async () => {
  const protoforms = save("old.csv", "Gloss,Protoform\nx,?\nreef,*kitamolu\nash,*pesatuni\n");
  const words = save("new.csv", 'Form,Gloss,Loan\n,moth,\npesakuni,ash,yes\n"wawa, ʔikamolu",reef,\n');
  expect(rowsOf(await etymologies(LAWS, protoforms, words))).toEqual([[1, 2]]);
});

test.each([
  [["laws.txt", "old.txt"], /a list of protoforms and a dictionary/],
  [["laws.txt", "old.txt", "bare.tsv"], /several columns and no header/],
  [["laws.txt", "old.txt", "old.txt", "--table", "m.xlsx"], /\.tsv or \.csv/],
  [["laws.txt", "old.txt", "old.txt", "--confidence", "2"], /0\.01 to 0\.99/],
])("etymologies %j is refused", async (args, message) => {
  const files = { "laws.txt": "t > k", "old.txt": "mata\ntolu\n", "bare.tsv": "maka\teye\nkolu\tthree\n" };
  const paths = args.map((arg) => (arg in files ? save(arg, files[arg]) : arg));
  expect(await verner(["etymologies", ...paths])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
});
