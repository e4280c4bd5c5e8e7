import { strToU8, zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { applyRules } from "../../api/apply.ts";
import { DEFAULT_READING, readForm } from "../../src/formats/reading.ts";
import { sourceAmong, textSource } from "../../src/formats/source.ts";
import { parseWordList } from "../../src/formats/word-list.ts";
import { spaced } from "../../src/phonology/word.ts";
import { parseRule } from "../../src/rules/parse.ts";
import { parseRuleFile, printRuleFile } from "../../src/rules/rule-file.ts";

const read = (text: string, options = {}) => parseWordList(textSource("words", text), options);
const rows = (...lines: string[]) => ["protoform\treflex", ...lines].join("\n");
const shown = ({ pairs }) => pairs.map(({ protoform, reflex }) => `${spaced(protoform)} > ${spaced(reflex)}`);

describe("words as they are published", () => {
  it.each([
    ["a difference of notation", rows("þōr\tθoːr"), {}, ["θ oː r > θ oː r"]],
    ["two letters that contrast", rows("ñaɲa\tnana"), {}, ["ñ a ɲ a > n a n a"]],
    ["categories beside pitches", rows("ka³\tka˧", "pa²\tpa˧˥"), {}, ["k a ³ > k a ˧", "p a ² > p a ˧˥"]],
    ["a raised dot that ends a word", rows("mi·na·\tmeno"), {}, ["m iː n aː > m e n o"]],
    ["dots between syllables", rows("ab.ra\tabra"), {}, ["a b . r a > a b r a"]],
    ["Semitic emphatics", rows("ṭāʿ\ttay"), { transcription: "semitic" }, ["tˤ aː ʕ > t a j"]],
    ["Uralic palatals", rows("śal'a\tsala"), { transcription: "uralic" }, ["sʲ a lʲ a > s a l a"]],
    ["a macron for mid tone", rows("bā\tbà"), { transcription: "tone-marks" }, ["b a̅ > b à"]],
    ["Lexibank's tokens", rows("k !a ɪ/j h/ o.ʔ/ʔ̚\tk a # j o"), {}, ["k a j o ʔ̚ > k a j o"]],
    [
      "Lexibank's nasality",
      rows("h a n a\th a ∼ d a", "t a n\tt a ∼"),
      {},
      ["h a n a > h a ∼ d a", "t a n > t a ∼"],
    ],
    [
      "homograph numbers",
      rows("mata\tmaka2", "ika\tia", "ao\tao"),
      {},
      ["m a t a > m a k a", "i k a > i a", "a o > a o"],
    ],
    ["labels", "PPn *ika > Haw ia'a\nPPn *rua > Haw lua", {}, ["i k a > i a ʔ a", "r u a > l u a"]],
    ["a noun's classes", rows("*-ntu 1/2\tmuntu ‘person’ (p. 4)"), {}, ["+ n t u > m u n t u"]],
    ["a Toolbox dictionary", "\\lx lua\n\\ge two\n\\et *rua\n", {}, ["r u a > l u a"]],
    [
      "a row for each reflex",
      "protoform,language,form\nrua,East,lua\nrua,West,ua",
      { to: "West" },
      ["r u a > u a"],
    ],
    [
      "partial cognates",
      "DOCULECT\tTOKENS\tCOGIDS\nProto\tm a k\t1\nProto\tr e\t2\nEast\tm a ʔ + j e\t1 2",
      {},
      ["m a k > m a ʔ", "r e > j e"],
    ],
  ])("%s", async (_, text, options, pairs) => expect(shown(await read(text, options))).toEqual(pairs));

  it("asks what a raised dot means where nothing shows it", () =>
    expect(read(rows("ka·ta\tkota", "kata\tkata"))).rejects.toThrow("may be length or may divide syllables"));

  it("suggests a tradition", async () =>
    expect((await read(rows("ph₂ter\tpater"))).notices.join()).toContain("--transcription indo-european"));

  it("keeps what was typed, the reflex's boundaries and the mark of a loan", async () => {
    const { pairs } = await read("protoform\treflex\tloan\n*gumô\thi-gum\t\ntapu\ttabu\tyes");
    expect(pairs[0]).toMatchObject({
      typed: { protoform: "gumô", reflex: "hi-gum" },
      dividedReflex: [..."hi+ɡum"],
    });
    expect(pairs.map(({ aside }) => aside)).toEqual([undefined, "loan"]);
  });

  it("writes derived forms as the daughter does, through a saved rule file", async () => {
    const { reading } = await read(rows("mōga¹\tmoːga˥", "ʃi²\tši˧˥"));
    const file = parseRuleFile(printRuleFile({ rules: [parseRule("¹ > ˥")], reading, segments: ["a"] }));
    expect((await applyRules(file, ["ʒēga¹"], { join: true })).forms).toEqual(["žeːga˥"]);
  });

  it("takes a profile's anchored row first, as the segments package does", () =>
    expect(
      readForm("ait", {
        ...DEFAULT_READING,
        graphemes: [
          ["ai", "e"],
          ["^a", "ʔ a"],
        ],
      }),
    ).toEqual([..."ʔait"]));

  it("reads CLDF with a zipped table, no header, a separator, titles, slices and a set named 0", async () => {
    const column = (name, term, more = {}) => ({
      name,
      propertyUrl: `http://cldf.clld.org/v1.0/terms.rdf#${term}`,
      ...more,
    });
    const table = (url, kind, columns, more = {}) => ({
      url,
      "dc:conformsTo": `#${kind}`,
      tableSchema: { columns },
      ...more,
    });
    const tables = [
      table(
        "forms.csv",
        "FormTable",
        [column("ID", "id"), column("L", "languageReference"), column("S", "segments", { separator: "|" })],
        { dialect: { header: false } },
      ),
      table("sets.csv", "CognateTable", [
        column("F", "formReference", { titles: "word" }),
        column("C", "cognatesetReference", { titles: ["set"] }),
        column("Slice", "segmentSlice"),
      ]),
    ];
    const source = sourceAmong([
      textSource("metadata.json", JSON.stringify({ tables })),
      { name: "forms.csv.zip", bytes: zipSync({ "forms.csv": strToU8("1,Proto,r|u|a\n2,East,e|l|u|a\n") }) },
      textSource("sets.csv", "word,set,Slice\n1,0,1:3\n2,0,2:4"),
    ]);
    expect(shown(await parseWordList(source))).toEqual(["r u a > l u a"]);
  });
});
