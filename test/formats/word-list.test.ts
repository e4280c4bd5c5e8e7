import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { daughtersOf, readWordList, type WordListOptions } from "../../host/word-files.ts";
import { readForm } from "../../src/formats/reading.ts";
import { wordListOf } from "../../src/formats/word-list.ts";
import { InputError } from "../../src/input-error.ts";
import { spaced } from "../../src/phonology/word.ts";
import { save, scratch } from "../cli/verner.ts";
import { rowsXml, xlsx } from "./xlsx.ts";

const WORDS = [
  ["pitu", "fiʔu"],
  ["ŋata", "naʔa"],
  ["lepo", "lefo"],
  ["tuŋa", "ʔuna"],
] as const;
const CLEAN = WORDS.map((pair) => pair.map((form) => [...form].join(" ")).join(" > "));

const lines = (row: (protoform: string, reflex: string, i: number) => string, ending = "\n") =>
  WORDS.map(([protoform, reflex], i) => row(protoform, reflex, i) + ending).join("");
const tsv = lines((a, b) => `${a}\t${b}`);
const cut = (form: string) => [...form].join(" ");

async function read(content: string | Uint8Array, options?: WordListOptions) {
  const list = await readWordList(save("list", content), options);
  return {
    ...list,
    shown: list.pairs.map(({ protoform, reflex }) => `${spaced(protoform)} > ${spaced(reflex)}`),
  };
}

async function refusal(content: string | Uint8Array, options?: WordListOptions) {
  const error = await read(content, options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  return error.message;
}

describe("every layout gives the pairs of the clean file", () => {
  test.each<[string, string | Uint8Array, WordListOptions?]>([
    ["TSV", `protoform\treflex\n${tsv}`],
    ["no header", tsv],
    ["columns and case reversed", `REFLEX\tProto-Form\n${lines((a, b) => `${b}\t${a}`)}`],
    ["no header, and the protoform second", lines((a, b) => `${b}\t*${a}`)],
    [
      "a title and empty rows",
      `Words of the coast\n\n\t\nprotoform\treflex\n\n${lines((a, b) => `${a}\t${b}`, "\n\t\n")}`,
    ],
    [
      "a title that looks like a header",
      `Proto-Coastal, 2020\nprotoform,reflex\n${lines((a, b) => `${a},${b}`)}`,
    ],
    ["a title without a header", `Words of the coast\n${tsv}`],
    ["a repeated header", `protoform\treflex\n${tsv}protoform\treflex\n`],
    ["old Mac line endings", `protoform\treflex\r${lines((a, b) => `${a}\t${b}`, "\r")}`],
    ["UTF-16", Buffer.from(`\ufeffprotoform\treflex\r\n${tsv}`, "utf16le")],
    ["a named encoding", Buffer.from(tsv, "utf16le"), { encoding: "utf-16le" }],
    [
      "semicolons",
      `\ufeffProtoform;Reflex;Gloss\r\n${lines((a, b) => `${a};"${b}";one, two, three`, "\r\n")}`,
    ],
    ["Excel's sep line", `sep=;\nprotoform;reflex\n${lines((a, b) => `${a};${b}`)}`],
    ["stray quotes in TSV", `gloss\tprotoform\treflex\n${lines((a, b) => `"so" called\t${a}\t${b}`)}`],
    ["numbered rows", `#\tProto\tCoast\n${lines((a, b, i) => `${i}\t${a}\t${b}`)}`],
    ["trimmed trailing tabs", `protoform\treflex\tnotes\n${tsv}`],
    ["arrows", `# old > new\n${lines((a, b, i) => `*${a} ${[">", "=>", "→", "->"][i]} ${b}`)}`],
    ["a numbered list of etymologies", lines((a, b, i) => `${i + 1}. ${b} < *${a}`)],
    ["spaces for tabs", `protoform reflex\n${lines((a, b) => `${a} ${b}`)}`],
    ["aligned segmented columns", lines((a, b) => `${cut(a)}    ${cut(b)}`)],
    ["Markdown", `| Proto | Coast |\n| --- | --- |\n${lines((a, b) => `| ${a} | ${b} |`)}`],
    ["DiaSim", `$Old, New\n${lines((a, b) => `${cut(a)} , ${cut(b)} $ a gloss, "cited`)}`],
    ["named languages", `old\tnew\n${tsv}`, { from: "Old", to: "NEW" }],
    ["numbered columns", lines((a, b) => `eye\t${b}\t${a}`), { from: "3", to: "2" }],
    [
      "xlsx",
      xlsx({
        Empty: "",
        Words: rowsXml([["A title"], [], ["No", "Proto", "Reflex"], ...WORDS.map((pair, i) => [i, ...pair])]),
      }),
    ],
    [
      "a chosen sheet",
      xlsx({ About: rowsXml([["x"]]), Words: rowsXml(WORDS.map((pair) => [...pair])) }),
      { sheet: "words" },
    ],
  ])("%s", async (_, content, options) => expect((await read(content, options)).shown).toEqual(CLEAN));

  test("a first pair that is also English words is no header", async () =>
    expect((await read(`word\twort\n${tsv}`)).shown).toHaveLength(5));

  test.each([
    ["*tupuna\tʔufuna\tancestor", "*", { to: "2" }],
    ["tama\tʔama\tDaughter", "", { from: "1", to: "2" }],
  ])("a first row whose gloss is also a heading is no header: %s", async (first, star, options) => {
    const glosses = ["seven", "snake", "dirt", "stand"];
    const { shown } = await read(
      `${first}\n${lines((a, b, i) => `${star}${a}\t${b}\t${glosses[i]}`)}`,
      options,
    );
    expect(shown.slice(1)).toEqual(CLEAN);
  });

  test.each(["ancestor\tcoast", "inland\tdaughter"])("%s is a header above related words", async (header) =>
    expect((await read(`${header}\n${tsv}`)).shown).toEqual(CLEAN),
  );
});

describe("a refusal names its cause", () => {
  test.each<[string, string | Uint8Array, RegExp, WordListOptions?]>([
    ["empty", " \n\n", /is empty/],
    ["only a header", "protoform\treflex\n", /no words/],
    ["one column", "protoform\npitu\n", /one column/],
    ["ragged", `protoform\treflex\n${tsv}pata faʔa\npo\t\tfo\n`, /line 6 has 1 cell, line 7 has 3 cells/],
    ["an open quote", 'protoform,reflex\npitu,fitu\n"pata,fata\nlepo,lefo\n', /line 3: a quoted cell/],
    ["unknown direction", `Inland\tCoast\n${tsv}`, /--from.*Inland, Coast/],
    [
      "two daughters",
      `Gloss,Proto,East,West,Notes\nx,pitu,fitu,hitu,y\n`,
      /daughters of Proto: East, West\./,
    ],
    ["an unknown name", `Proto\tCoast\n${tsv}`, /called Hills\. It has Proto, Coast/, { to: "Hills" }],
    [
      "lost characters",
      tsv.replace(/[ŋʔ]/gu, "?"),
      /\? stands inside the forms of 3 of 4 rows.*UTF-8.*--sounds/,
    ],
    [
      "a legacy code page",
      Buffer.from("pitu\tfitu\npátu\tfatu\n", "latin1"),
      /line 2: this is not UTF-8.*--encoding/,
    ],
    ["garbled UTF-8", Buffer.from(tsv).toString("latin1"), /line 1: .* another encoding/],
    ["several sheets", xlsx({ A: rowsXml([["x"]]), B: rowsXml([["y"]]) }), /sheets A, B.*--sheet/],
    ["a cut-off workbook", xlsx({ A: rowsXml([["x"]]) }).subarray(0, 200), /not an xlsx workbook/],
    [
      "no cognate sets",
      "DOCULECT\tCONCEPT\tIPA\nProto\teye\tmata\nHawaiian\teye\tmaka\n",
      /no cognate judgements/,
    ],
  ])("%s", async (_, content, message, options) => expect(await refusal(content, options)).toMatch(message));

  test("a missing file or a folder", async () => {
    await expect(readWordList(join(scratch(), "none.tsv"))).rejects.toThrow(/none.tsv: no such file/);
    await expect(readWordList(scratch())).rejects.toThrow(/is a folder/);
  });
});

describe("notices", () => {
  test("a clean file has none", async () =>
    expect((await read(`protoform\treflex\n${tsv}`)).notices).toEqual([]));

  test("name the lines of the file, past blank lines and cells of two lines", async () => {
    const { notices, pairs } = await read(
      "protoform,reflex,gloss\n\npitu,fi'u,\"seven,\nweek\"\nlepo,-,\nRata,ata!,\npa\u200bta,fa'a,\n",
    );
    expect(pairs[0]).toMatchObject({ gloss: "seven, week", line: 3 });
    expect(notices).toEqual([
      "Read ' (U+0027) as ʔ: lines 3 and 7. --no-fold keeps it as typed.",
      "Skipped rows with no reflex: line 5.",
      "Removed the invisible character U+200B: line 7.",
      "No features are known for R, so each is a sound of its own, in no class: line 6.",
      "Kept the stray character ! (U+0021) as a segment with no features: line 6.",
    ]);
  });

  test("one stray question mark is no refusal, and a declared one is a sound", async () => {
    expect((await read(`${tsv}pa?a\tfa\n`)).notices.join()).toMatch(/stray character \?.*line 5/);
    expect((await read(tsv.replaceAll("ʔ", "?"), { sounds: "?" })).shown[3]).toBe("t u ŋ a > ? u n a");
  });
});

describe("what a list shows of its conventions is kept for new words", () => {
  const listOf = (...pairs: string[]) =>
    wordListOf(pairs.map((pair) => ({ protoform: pair.split(">")[0]!, reflex: pair.split(">")[1]! })));

  test.each([
    ["neither side", ["pitu>fitu"], true],
    ["the protoforms only", ["ˈpitu>fitu"], true],
    ["some reflexes", ["ˈpitu>ˈfitu", "ˈlepo>lefo"], true],
    ["some protoforms", ["ˈpitu>ˈfitu", "lepo>ˈlefo"], true],
    ["every word of several syllables", ["ˈpitu>fiˈtu", "po>fo"], false],
    ["the reflexes only", ["pitu>ˈfitu"], false],
  ])("stress marked on %s", (_, pairs, ignored) => {
    const list = listOf(...pairs);
    expect(list.reading.ignoreStress).toBe(ignored);
    expect(spaced(list.pairs[0]!.reflex).includes("ˈ")).toBe(!ignored);
    expect(spaced(list.pairs[0]!.protoform).includes("ˈ")).toBe(pairs[0]!.startsWith("ˈ"));
  });

  test("one notation for pitches that are written in several", () =>
    expect(
      listOf("pi55>fi˥˥", "po²¹>fo21").pairs.map(({ protoform, reflex }) => [protoform[2], reflex[2]]),
    ).toEqual([
      ["⁵⁵", "⁵⁵"],
      ["²¹", "²¹"],
    ]));

  test("the segments of several letters", () =>
    expect(readForm("tsitsa", listOf("ts a p u>s a f u", "p i t u>f i t u").reading)).toEqual([
      "ts",
      "i",
      "ts",
      "a",
    ]));

  test("a Cyrillic or Greek stray is folded only where the list also has its twin", () => {
    expect(listOf("p\u0430ta>fata").pairs[0]!.protoform).toEqual(["p", "a", "t", "a"]);
    expect(listOf("pata>fεta").pairs[0]!.reflex).toContain("ε");
    expect(listOf("voda>вода").pairs[0]!.reflex).toEqual([..."вода"]);
  });

  test("a profile", async () => {
    const profile = save(
      "profile.tsv",
      "Grapheme\tIPA\tFrequency\nng\tŋ\t3\n^\tNULL\t1\nq\tq/ʔ\t2\nh\tNULL\t1\n",
    );
    const { shown, reading } = await read(tsv.replaceAll("ŋ", "ng").replaceAll("ʔ", "q"), { profile });
    expect(shown).toEqual(CLEAN);
    expect(readForm("hangi", JSON.parse(JSON.stringify(reading)))).toEqual(["a", "ŋ", "i"]);
  });

  test("but not a profile for the reflexes", async () => {
    const { shown, reading } = await read("gata\tgaa\n", {
      reflexProfile: save("p.csv", "Grapheme,IPA\ng,ŋ\naa,aː\n"),
    });
    expect([shown, reading.graphemes]).toEqual([["ɡ a t a > ŋ aː"], []]);
  });
});

describe("words are paired by cognate set", () => {
  const lingPy = (...rows: string[]) =>
    `# A list\nID\tDOCULECT\tCONCEPT\tTOKENS\tCOGID\n${rows.map((row, i) => `${i + 1}\t${row.replaceAll(",", "\t")}\n#\n`).join("")}`;

  test("in a LingPy list, never by meaning or on 0", async () => {
    const { shown, notices } = await read(
      lingPy(
        "Proto,eye,m a t a,1.0",
        "Coast,face,m ā/aː ts aŋ,1",
        "Coast,eye,k a,2",
        "Proto,sky,l a,0.0",
        "COAST,sky,r a,0.0",
      ),
    );
    expect(shown).toEqual(["m a t a > m aː ts aŋ"]);
    expect(notices).toEqual([
      "Skipped a comment: line 1.",
      "Skipped words with no partner in their cognate set (IDs 3 to 5): lines 7, 9 and 11.",
      "Read Lexibank's notation, in which a/b is the sound b: line 5.",
    ]);
  });

  test("where sets are numbered anew under each concept", async () => {
    const rows = WORDS.flatMap(([a, b], i) => [
      `Proto,c${i},${cut(a)},1`,
      `Coast,c${i},${cut(b)},1`,
      `Coast,d${i},k a,1`,
    ]);
    expect((await read(lingPy(...rows))).shown).toEqual(CLEAN);
  });

  function dataset(formsUrl = "words.csv") {
    const folder = scratch();
    const term = (name: string) => `http://cldf.clld.org/v1.0/terms.rdf#${name}`;
    const table = (component: string, url: string, columns: Record<string, string>, rows: string) => {
      if (!url.includes("/")) writeFileSync(join(folder, url), `${Object.keys(columns)}\n${rows}`);
      const schema = Object.entries(columns).map(([name, property]) => ({
        name,
        propertyUrl: term(property),
      }));
      return { url, "dc:conformsTo": term(component), tableSchema: { columns: schema } };
    };
    const tables = [
      table(
        "FormTable",
        formsUrl,
        {
          Key: "id",
          Lect: "languageReference",
          Sense: "parameterReference",
          Text: "form",
          Sounds: "segments",
        },
        lines((a, b, i) => `p${i},old,s,${a},${cut(a)}\ne${i},east,s,x,${cut(b)}\nw${i},west,s,x,k a`),
      ),
      table(
        "CognateTable",
        "sets.csv",
        { Word: "formReference", Set: "cognatesetReference" },
        lines((_, __, i) => `p${i},s${i}\ne${i},s${i}`),
      ),
      table(
        "LanguageTable",
        "lects.csv",
        { Key: "id", Label: "name" },
        "old,Proto Coastal\neast,East Coast\n",
      ),
      table("ParameterTable", "senses.csv", { Key: "id", Label: "name" }, "s,thing\n"),
    ];
    writeFileSync(join(folder, "Wordlist-metadata.json"), JSON.stringify({ tables }));
    return folder;
  }

  test("in a CLDF dataset, whatever it calls its tables and columns", async () => {
    const { pairs } = await readWordList(dataset(), { to: "east coast" });
    expect(pairs.map(({ protoform, reflex }) => `${spaced(protoform)} > ${spaced(reflex)}`)).toEqual(CLEAN);
    expect(pairs[0]).toMatchObject({ gloss: "thing", line: 3 });
    expect(await daughtersOf(join(dataset(), "Wordlist-metadata.json"))).toEqual({
      ancestor: "old",
      daughters: ["east", "west"],
    });
  });

  test("a dataset cannot name a file outside its folder", () =>
    expect(readWordList(dataset("../words.csv"))).rejects.toThrow(/outside the dataset's folder/));
});
