import { describe, expect, test } from "vitest";
import { parseLexicon } from "../../src/formats/parse-lexicon.ts";
import { sourceAmong, textSource } from "../../src/formats/source.ts";
import { parseWordList } from "../../src/formats/word-list.ts";
import { familyTableIn } from "../../src/problems/family/read.ts";
import { HEADER, long, NAMES, SETS, tsv } from "../problems/family/coast.ts";

type Rows = unknown[][];
const sourceOf = (input: Rows | Record<string, Rows>) =>
  sourceAmong(
    Object.entries(Array.isArray(input) ? { table: input } : input).map(([name, rows]) =>
      textSource(name, tsv(rows)),
    ),
  );

async function read(input: Rows | Record<string, Rows>, options = {}) {
  const { table, notices } = familyTableIn(
    await parseLexicon(sourceOf(input), options, "languages"),
    options,
  );
  const compared = table.sets.filter(({ forms }) => forms.some(Boolean));
  return {
    ...table,
    notices: notices.join("\n"),
    names: table.daughters.map(({ name }) => name),
    words: compared.map(({ forms }) => forms.map((form) => form?.join("") ?? "")),
    standings: table.sets.map(({ witnesses }) => witnesses.map(({ standing }) => standing).join(" ")),
  };
}

const WORDS = SETS.map(([, ...forms]) => forms);
const cut = (form: string) => [...form].join(" ");
const LINGPY = ["ID", "DOCULECT", "CONCEPT", "TOKENS"];
const lingPy = (headings: string[], cells: (word) => unknown[], ...more: Rows) => [
  [...LINGPY, ...headings],
  ...long((word) => [word.id, word.language, word.gloss, cut(word.form), ...cells(word)]),
  ...more,
];
const FORMS = [
  ["ID", "Language_ID", "Parameter_ID", "Form"],
  ...long(({ id, language, gloss, form }) => [id, language, gloss, form]),
];
const COGNATES = [["ID", "Form_ID", "Cognateset_ID"], ...long(({ id, set }) => [id, id, set])];
const turned = (corner: string) => [
  [corner, ...SETS.map(([gloss]) => gloss)],
  ...NAMES.map((name, at) => [name, ...WORDS.map((forms) => forms[at])]),
];

describe("every shape gives the sets of the plain table", () => {
  test.each<[string, Rows | Record<string, Rows>, string[]?]>([
    ["headings in lower case", [["aa", "bee", "cee", "dee"], ...WORDS], ["aa", "bee", "cee", "dee"]],
    ["headings in digits", [[7, 8, 9, 10], ...WORDS], ["7", "8", "9", "10"]],
    ["codes for headings", [["en", "no", "id", "de"], ...WORDS], ["en", "no", "id", "de"]],
    [
      "a title above them",
      [["Coast words", "2020"], ["aa", "bee", "cee", "dee"], ...WORDS],
      ["aa", "bee", "cee", "dee"],
    ],
    ["no header, and spaced segments", WORDS.map((forms) => forms.map(cut)), ["1", "2", "3", "4"]],
    ["a number and English", [["№", "English", ...NAMES], ...SETS.map((set, at) => [at + 1, ...set])]],
    ["English last", [[...NAMES, "English"], ...SETS.map(([gloss, ...forms]) => [...forms, gloss])]],
    ["English as a language", [["English", ...NAMES.slice(1)], ...WORDS], ["English", ...NAMES.slice(1)]],
    ["glosses in another language", [["Inglés", ...NAMES], ...SETS]],
    ["a gloss that is a heading", [["English", ...NAMES], ...SETS.with(1, SETS[1].with(0, "daughter"))]],
    ["a row for each language", turned("")],
    ["the same, headed Language", turned("Language")],
    [
      "classes beside each language",
      [
        ["Word", ...NAMES.flatMap((name) => [name, `${name} #`])],
        ...SETS.map(([gloss, ...forms]) => [gloss, ...forms.flatMap((form) => [form, 1])]),
      ],
    ],
    [
      "classes under no heading",
      [NAMES.flatMap((name) => [name, ""]), ...WORDS.map((forms) => forms.flatMap((form) => [form, 2]))],
    ],
    ["COGNATES", lingPy(["COGNATES"], ({ set }) => [set])],
    ["sets numbered anew", lingPy(["Cognacy"], ({ id }) => [id % 7 ? 1 : "1?"])],
    ["COGID beside a COGIDS of 0", lingPy(["COGIDS", "COGID"], ({ set }) => [0, set])],
    [
      "COGIDS for some words of a set",
      lingPy(["COGID", "COGIDS"], ({ id, set }) => [set, id < 7 ? 17 - set : "0"]),
    ],
    ["CLDF without metadata", { "forms.csv": FORMS, "cognates.csv": COGNATES }],
  ])("%s", async (_, input, names = NAMES) => {
    const found = await read(input);
    expect([found.names, found.words, found.judged]).toEqual([names, WORDS, undefined]);
  });

  test("and no column is left out in silence", async () => {
    const { notices } = await read([
      ["Nr", "English", ...NAMES, "Score", "Islet"],
      ...SETS.map((set, at) => [at, ...set, 5, "?"]),
    ]);
    for (const name of ["Nr", "English", "Score", "Islet"]) expect(notices).toContain(name);
  });

  test("one very long row does not make the languages look unrelated", async () =>
    expect(
      (await read([HEADER, ...SETS, ["tale", ...NAMES.map(() => "monelipa".repeat(12))]])).names,
    ).toEqual(NAMES));
});

describe("a loan is kept apart", () => {
  const loan = ["tea", "teksi", "teksi", "teksi", "teksi"];
  test.each<[string, Rows | Record<string, Rows>]>([
    ...["yes", "L", "English", "TRUE"].map((mark): [string, Rows] => [
      `Loan: ${mark}`,
      [[...HEADER, "Loan?"], ...SETS.map((set) => [...set, "no"]), [...loan, mark]],
    ]),
    [
      "a note",
      [
        [...HEADER, "Notes"],
        ...SETS.map((set) => [...set, "not a loan"]),
        [...loan, "borrowed from English"],
      ],
    ],
    ["a remark", [HEADER, ...SETS, ["tea", ...NAMES.map(() => "teksi (loan)")]]],
    [
      "a negative set",
      lingPy(["COGID"], ({ set }) => [set], ...NAMES.map((name) => [0, name, "tea", "t e k s i", -17])),
    ],
    [
      "CLDF's borrowings",
      {
        "forms.csv": [...FORMS, ...NAMES.map((name) => [name, name, "tea", "teksi"])],
        "cognates.csv": [...COGNATES, ...NAMES.map((name) => [name, name, 17])],
        "borrowings.csv": [["ID", "Target_Form_ID"], ...NAMES.map((name) => [name, name])],
      },
    ],
  ])("%s", async (_, input) => {
    for (const byMeaning of [false, true]) {
      const { words, notices } = await read(input, { byMeaning });
      expect(words.flat().filter(Boolean).sort()).toEqual(WORDS.flat().sort());
      expect(notices).toContain("loans");
    }
  });

  test("from the other words of its row, by a column for its language", async () => {
    const { sets } = await read([
      [...HEADER, "Cape loan"],
      ...SETS.map((set, at) => [...set, at === 0 ? "x" : ""]),
    ]);
    expect(sets[0].forms.map(Boolean)).toEqual([true, true, false, true]);
    expect(sets[0].witnesses[2]).toEqual({ standing: "loan", word: [..."teʔa"] });
  });
});

describe("a word that is lost is told from one that was never asked for", () => {
  test("by its cell", async () => {
    const { standings } = await read([
      HEADER,
      ["a", "mo", "", "—", "mo"],
      ["b", "ni", "?", "n/a", "ni"],
      ...SETS,
    ]);
    expect(standings.slice(0, 2)).toEqual([
      "cognate absent absent cognate",
      "cognate unasked unasked cognate",
    ]);
  });

  test("by whether the language has another word for the meaning", async () => {
    const more = [
      [0, "Atoll", "fog", "m o", 20],
      [0, "Bay", "fog", "m o", "20?"],
      [0, "Cape", "fog", "l i", 21],
    ];
    expect((await read(lingPy(["COGID"], ({ set }) => [set], ...more))).standings.slice(-2)).toEqual([
      "cognate doubtful absent unasked",
      "absent absent cognate unasked",
    ]);
  });
});

describe("the user's judgements", () => {
  test("divide a row by its classes", async () => {
    const classed = (forms: string[], classes: unknown[]) => forms.flatMap((form, at) => [form, classes[at]]);
    const rows = [
      NAMES.flatMap((name) => [name, `${name}_cogid`]),
      ...WORDS.map((forms, at) => classed(forms, at ? [1, 1, 1, 1] : [2, 1, 2, -1])),
    ];
    const { sets, standings } = await read(rows);
    expect(sets.slice(0, 4).map(({ row }) => row)).toEqual([0, 0, 0, 1]);
    expect(standings.slice(0, 3).sort()).toEqual([
      "absent absent absent loan",
      "absent cognate absent unasked",
      "cognate absent cognate unasked",
    ]);
    const { pairs } = await parseWordList(sourceOf(rows), { from: "Atoll", to: "Bay" });
    expect(pairs).toHaveLength(WORDS.length - 1);
  });

  test("put a word in two sets, and in one of them with doubt", async () => {
    const { standings } = await read(
      lingPy(["Cognacy"], ({ id, set }) => [id === 1 ? "1, 17?" : set], [0, "Bay", "sun", "k a", 17]),
    );
    expect(standings.slice(0, 2)).toEqual([
      "cognate cognate cognate cognate",
      "doubtful cognate absent absent",
    ]);
  });

  test("of doubt in CLDF reach a list of pairs too", async () => {
    const files = {
      "forms.csv": FORMS,
      "cognates.csv": COGNATES.map((row, at) => [...row, at ? at === 2 : "Doubt"]),
    };
    const { pairs } = await parseWordList(sourceOf(files), { from: "Atoll", to: "Bay" });
    expect(pairs.slice(0, 2).map(({ aside }) => aside)).toEqual(["doubtful", undefined]);
  });

  test("leave what is in brackets out of the comparison, and keep the word", async () => {
    const rows = lingPy(["COGID", "ALIGNMENT"], ({ set }) => [set, ""]);
    rows[1] = [1, "Atoll", "daylight", "m a + t e k + a", 1, "(m a) t e k - a"];
    const { sets } = await read(rows);
    expect(sets[0].forms[0]).toEqual([..."tek+a"]);
    expect(sets[0].witnesses[0]).toEqual({
      standing: "cognate",
      word: [..."ma+tek+a"],
      alignment: "(m a) t e k - a",
      gloss: "daylight",
    });
  });

  test("stand when words are read by meaning, and only the others are judged", async () => {
    const { words } = await read(
      lingPy(["COGID"], ({ id, set }) => [id === 4 ? 99 : set === 2 ? 0 : set]),
      { byMeaning: true },
    );
    expect(words.slice(0, 3)).toEqual([WORDS[0].with(3, ""), ["", "", "", WORDS[0][3]], WORDS[1]]);
  });

  test.each([
    ["from 1 in each word", [1, 2, 1, 2]],
    ["from 0", [0, 1, 0, 1]],
    ["through the dataset", [11, 12, 13, 14]],
  ])("may number morphemes %s", async (_, numbers) => {
    const files = {
      "forms.csv": [
        ["ID", "Language_ID", "Segments"],
        ["p", "Proto", "m a + t o"],
        ["b", "Bay", "k o + m e"],
      ],
      "cognates.csv": [
        ["Form_ID", "Cognateset_ID", "Morpheme_Index"],
        ...["p a", "p b", "b b", "b a"].map((row, at) => [...row.split(" "), numbers[at]]),
      ],
    };
    const { pairs } = await parseWordList(sourceOf(files));
    expect(pairs.map(({ protoform, reflex }) => [...protoform, ">", ...reflex].join(""))).toEqual([
      "to>ko",
      "ma>me",
    ]);
  });
});
