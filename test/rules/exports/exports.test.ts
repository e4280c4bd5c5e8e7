import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { DEFAULT_READING, readForm, shownForm } from "../../../src/formats/reading.ts";
import type { Word } from "../../../src/phonology/word.ts";
import { compileCascade } from "../../../src/rules/cascade.ts";
import { type ExportFormat, exportCascade } from "../../../src/rules/exports/export.ts";
import { FOMA } from "../../../src/rules/exports/foma.ts";
import { planFor } from "../../../src/rules/exports/plan.ts";
import { parseRuleFile, printRuleFile, type RuleFile } from "../../../src/rules/rule-file.ts";
import { sampleSize } from "../../sample-size.ts";
import { brassica } from "./brassica-model.ts";
import { foma, fomaIsMissing } from "./foma.ts";
import { arbitraryLaw, arbitraryWords, SOUNDS, TONES } from "./laws.ts";
import { lexurgy } from "./lexurgy-model.ts";

/** Set EXPORT_SEED to try other cascades. */
const SEED = Number(process.env.EXPORT_SEED ?? 6);

const TOOLS = {
  foma,
  lexurgy: (text: string, words: readonly string[]) => words.map(lexurgy(text)),
  brassica: (text: string, words: readonly string[]) =>
    words.map(brassica(text)).map((shown) => shown.at(-1) ?? "(deleted)"),
};

function expectSame(
  format: keyof typeof TOOLS,
  text: string,
  file: RuleFile,
  typed: string[],
  read?: Word[],
) {
  const cascade = compileCascade(file.rules, file.reading);
  const words = read ?? typed.map((word) => readForm(word, file.reading));
  const forms = words.map((word) => shownForm(cascade.apply(word), file.reading).join(""));
  const beside = (results: string[]) => results.map((form, at) => `${typed[at]} > ${form.normalize("NFC")}`);
  expect(beside(TOOLS[format](text, typed)), printRuleFile(file)).toEqual(beside(forms));
}

const TEXTBOOK = `
k > ʔ
{p, t} > {f, s} / V _ V
∅ > k / {i, u} _ #
∅ > e / # _ s C
∅ > i / C C _ C
∅ > j / V + _ V
∅ > u / V C* _ #
a a > aː
l > w / _ {C, #}
i > ∅ / [] [] _ #
ə > ∅ / V C _ C V
"C" > t͡s
[-son] > [-voice] / _ #
V > [-back] / [+syl, -back] C* _
V > [+long] / _ (l) n
a[-stress] > ə / _ C* ˈV
V > [+hightone] / [+hightone] C* _
n > [αplace] / _ [-son, αplace]
Cᵢ Cᵢ > Cᵢ
Vᵢ lⱼ > lⱼ Vᵢ / C _ C
∅ > Vᵢ / Vᵢ ʔ _ C
ə > Vᵢ / _ []* Vᵢ
t > s / _ + i
ʔ > ∅ / # _, _ #
a > i / _ C ! t _, _ n
[-son] > [αvoice] / _ [-son, αvoice]
ˈa > a[-stress] / _ C, a _
C[+coda] > ∅
[-son, +onset] > [+voice] / V _ ! _ i
ˈa > e / _ in σ(open)
V > ə / C _ in σ(closed)
l > w / _ .
∅ > ʔ / . _ V
V > ∅ / Cᵢ _ Cᵢ
p t > t ! a _
a > Cᵢ / _ []* Cᵢ V
∅ > j / {V, +} _
V V > Cᵢ / _ []* Cᵢ
a > i / _ C* l V
V V V > a / V _
V > ∅ / _ in σ(light) before σ(stressed)
³⁵ > ¹ / _ in σ(initial [+voice])
¹ > ³⁵ / _ after σ(tone ¹)
∅ > ¹ / _ . in σ(tone ∅, final {p, t, k})`;
const TEXTBOOK_SEGMENTS = [..."aaiiuəáptkbslnʔC+", "ˈa", "ˈi", ...TONES];

describe.each([
  ["foma", 40, "+?"],
  ["lexurgy", 50, "\ufffd"],
  ["brassica", 50, "(deleted)"],
] as const)("the %s export", { tags: "slow" }, (format, runs, noForm) => {
  const run = it.skipIf(format === "foma" && fomaIsMissing);
  const exported = (file: RuleFile) => exportCascade(file, format).text;
  // Without the rest of the IPA chart, foma compiles in a moment.
  const overOwnSegments = (file: RuleFile) =>
    format === "foma"
      ? `${FOMA.write(planFor(file, file.segments!, FOMA, [])).join("\n")}\n`
      : exported(file);
  const expectSameOn = (file: RuleFile, words: Word[]) =>
    expectSame(
      format,
      overOwnSegments(file),
      file,
      words.map((word) => word.join("")),
      words,
    );

  run("gives apply's forms for any law", { timeout: sampleSize(360_000) }, () => {
    const trial = fc
      .record({
        // Over few sounds, most laws apply to some of the words.
        sounds: fc.constantFrom(
          SOUNDS,
          ["a", "ˈi", "p", "n"],
          ["a", "b", "j", "tː"],
          ["aː", "i", "p", "b", "r"],
        ),
        tones: fc.constantFrom([], TONES),
        dividers: fc.subarray(["+", "."]),
        onsets: fc.constantFrom(null, ["b r", "n j", "p n j", "r p"]),
        ignoreStress: fc.boolean(),
      })
      .chain(({ sounds, tones, dividers, ...reading }) => {
        const segments = [...sounds, ...tones, ...dividers];
        return fc.record({
          rules: fc.array(arbitraryLaw([...sounds, ...tones]), { minLength: 1, maxLength: 2 }),
          reading: fc.constant({ ...DEFAULT_READING, ...reading }),
          segments: fc.constant(segments),
          words: arbitraryWords(segments, 60),
        });
      });
    fc.assert(
      fc.property(fc.noShrink(trial), ({ words, ...file }) => expectSameOn(file, words)),
      { seed: SEED, unbiased: true, numRuns: sampleSize(runs) },
    );
  });

  run.each([[null], [["b r", "n j", "p n j"]]])(
    "divides any word into Verner's syllables, with the onsets %j",
    (onsets) => {
      const segments = [...SOUNDS, ...TONES, "+", "."];
      const { rules, reading } = parseRuleFile("C[+coda] > [+long]\n∅ > x / . _");
      const words = [SOUNDS, segments].flatMap(
        (some) => fc.sample(arbitraryWords(some, 200), { seed: 5, numRuns: 1 })[0]!,
      );
      const file = { rules, reading: { ...reading, onsets }, segments };
      expectSameOn(file, words);
    },
  );

  run("divides syllables by the file's own onsets", () => {
    const file = parseRuleFile("@onsets s t, t l\nC[+coda] > ʔ\na > e / _ in σ(open)");
    const text = overOwnSegments({ ...file, segments: [..."astlk"] });
    expect(TOOLS[format](text, ["asta", "atla", "akla", "stal"])).toEqual(["este", "etle", "aʔle", "staʔ"]);
  });

  run("says every kind of textbook law", () => {
    const [words] = fc.sample(arbitraryWords(TEXTBOOK_SEGMENTS, sampleSize(200)), { seed: 7, numRuns: 1 });
    const { rules, reading } = parseRuleFile(TEXTBOOK);
    for (const rule of rules) {
      const file = { rules: [rule], reading, segments: [...new Set(TEXTBOOK_SEGMENTS)] };
      expectSameOn(file, words);
    }
  });

  run("needs no word list, and keeps a letter apart from its diacritics", () => {
    const file = parseRuleFile(
      '@ignore-stress\nt > k\nˈa > e\n[-son] > [+voice] / V _ V\nk s > "ks"\n"ks" > x',
    );
    const words = ["tʰata", "ˈtataː", "maˈprat͡sa", "ga+ta:", "ãtʲo", "tsaksi", "t̪aRa"];
    expectSame(format, exported(file), file, words);
  });

  run("takes a hyphen for a boundary", () => {
    const file = parseRuleFile("@segments a t\nt > k / + _");
    expectSame(format, exported(file), file, ["ta-ta", "ta+ta", "tata"]);
  });

  run("gives no form for a word with a segment that it was not built for", () => {
    const text = overOwnSegments(parseRuleFile("@segments a t ³ ⁵\nt > k / _ V\na > e"));
    const words = ["ti", "tʰa", "taː", "tã", "ta³⁵", "te", "t.a", "t◊a"];
    expect(TOOLS[format](text, ["ta³ta⁵", ...words])).toEqual(["ke³ke⁵", ...words.map(() => noForm)]);
  });

  run("reads an orthography as apply does", () => {
    const file = parseRuleFile(
      "@grapheme ng ŋ\n@grapheme y j\n@grapheme j d͡ʒ\n@segments a n ɡ ŋ j d͡ʒ\nŋ > n\nj > z",
    );
    expectSame(format, exported(file), file, ["anga", "yaja", "gan"]);
  });

  run("takes the characters of a raw file as they are", () => {
    const file = parseRuleFile(
      '@raw\n@segments a b ! ? 0 7 , \' "\\"" .\n"!" "?" > "0"\n"\\"" > "," 7 / "." _',
    );
    expectSame(format, exported(file), file, ["a!?b", '."a"', "07,'"]);
  });

  it("refuses a segment that would be read as syntax", () => {
    expect(() => exported(parseRuleFile('a > b\nb > "x\\nquit"'))).toThrow(
      /^Cannot export law 2: b > "x\\nquit"\n {2}because/,
    );
  });
});

describe("an export", () => {
  const refusal = (laws: string, format: ExportFormat) => () => exportCascade(parseRuleFile(laws), format);

  it("keeps the stages", () => {
    const file = parseRuleFile("@segments a k t +\nk > ʔ\n@stage Old Hawaiʻian\nt > k\n@stage 1800\na > e");
    const [inFoma, inLexurgy, inBrassica] = (["foma", "lexurgy", "brassica"] as const).map(
      (format) => exportCascade(file, format).text,
    );
    expect(
      ["old-hawai-ian", "stage-2-1800", undefined].map((stage) => lexurgy(inLexurgy, stage)("ka+ta")),
    ).toEqual(["ʔata", "ʔaka", "ʔeke"]);
    expect(brassica(inBrassica)("kata")).toEqual(["ʔata", "ʔaka", "ʔeke"]);
    if (fomaIsMissing) return;
    expect(foma(inFoma, ["ka+ta"])).toEqual(["ʔeke"]);
    expect(foma(`${inFoma}clear stack\nregex StageOldHawaiIan;\n`, ["ka+ta"])).toEqual(["ʔata"]);
  });

  it("names a law that has too many cases", () => {
    expect(refusal("[]ᵢ []ⱼ []ₖ > []ₖ []ⱼ []ᵢ", "foma")).toThrow(/too many cases.*--forms/);
  });

  it.skipIf(fomaIsMissing)("gives the same forms through a net for each law", () => {
    const file = parseRuleFile(
      '@ignore-stress\n@segments ˈa t s b +\nˈa > ɛ̃\nb > "ts"\n"ts" > x / _ #\nCᵢ Cᵢ > Cᵢ\n[] > ∅ / # _ #',
    );
    const { text } = exportCascade(file, "foma", { separate: true });
    expectSame("foma", text, file, ["ˈtats", "bab", "at+tsa", "a"]);
  });

  it.skipIf(fomaIsMissing)("makes a net for each law of a cascade that is too long for one", () => {
    const laws = [
      "¹ > ³ / _ in σ(initial b)",
      "a > i / _ in σ(closed)",
      "n[+coda] > ∅",
      "b > p / . _",
      "³ > ¹ / _ after σ(tone ³)",
    ];
    const file = parseRuleFile(`@segments a b n ¹ ³\n${laws.join("\n")}`);
    const { text, notices } = exportCascade(file, "foma");
    expect(notices).toEqual([expect.stringContaining("flookup -i")]);
    expectSame("foma", text, file, ["ban¹ba¹", "na¹", "ba³nan³"]);
    expect(exportCascade(file, "foma", { separate: false }).text.match(/^regex/gm)).toHaveLength(1);
  });

  it.skipIf(fomaIsMissing)("gives foma no form for a word outside its alphabet", () => {
    expect(foma(exportCascade(parseRuleFile("t > k"), "foma").text, ["t̼a", "tˠa", "ta"])).toEqual([
      "+?",
      "+?",
      "ka",
    ]);
  });
});
