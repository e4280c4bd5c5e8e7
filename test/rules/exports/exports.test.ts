import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { DEFAULT_READING, readForm, shownForm } from "../../../src/formats/reading.ts";
import { InputError } from "../../../src/input-error.ts";
import type { Word } from "../../../src/phonology/word.ts";
import { compileCascade } from "../../../src/rules/cascade.ts";
import { type ExportFormat, exportCascade } from "../../../src/rules/exports/export.ts";
import { fomaScript } from "../../../src/rules/exports/foma.ts";
import { planFor } from "../../../src/rules/exports/plan.ts";
import { parseRuleFile, printRuleFile, type RuleFile } from "../../../src/rules/rule-file.ts";
import { arbitraryRichRule, arbitraryRule, arbitraryWord, SEGMENTS } from "../arbitraries.ts";
import { brassica } from "./brassica-model.ts";
import { foma, fomaIsMissing } from "./foma.ts";
import { lexurgy } from "./lexurgy-model.ts";

/** Set EXPORT_RUNS to try that many times more cascades. */
const RUNS = Number(process.env.EXPORT_RUNS ?? 1);

const TOOLS = {
  foma,
  lexurgy: (text: string, words: readonly string[]) => words.map(lexurgy(text)),
  brassica: (text: string, words: readonly string[]) => words.map(brassica(text)),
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
V > ə / C _ in σ(closed)`;
const TEXTBOOK_SEGMENTS = [..."aaiiuəáptkbslnʔC+", "ˈa", "ˈi"];

describe.each([
  ["foma", 0.9, 100],
  ["lexurgy", 0.85, 150],
  ["brassica", 0.6, 200],
] as const)("the %s export", (format, sayable, runs) => {
  const run = it.skipIf(format === "foma" && fomaIsMissing);
  const exported = (file: RuleFile) => exportCascade(file, format).text;
  // Without the rest of the IPA chart, foma compiles in a moment.
  const overOwnSegments = (file: RuleFile) =>
    format === "foma" ? `${fomaScript(planFor(file, file.segments!, [])).join("\n")}\n` : exported(file);

  run("gives apply's forms on random cascades and words, or refuses", { timeout: 120_000 * RUNS }, () => {
    let [tried, said] = [0, 0];
    const cascades = fc.array(arbitraryRule(), { minLength: 1, maxLength: 2 });
    const words = fc.array(arbitraryWord(), { minLength: 60, maxLength: 60 });
    fc.assert(
      fc.property(
        cascades,
        fc.noShrink(words),
        fc.boolean(),
        fc.boolean(),
        (rules, all, bounded, ignoreStress) => {
          const segments = bounded ? [...SEGMENTS, "+"] : SEGMENTS;
          const file = { rules, reading: { ...DEFAULT_READING, ignoreStress }, segments };
          const read = all
            .map((word) => word.filter((s) => segments.includes(s)))
            .filter((word) => word.length > 0);
          let text: string;
          tried += rules.length;
          try {
            text = overOwnSegments(file);
          } catch (error) {
            expect(error).toBeInstanceOf(InputError);
            expect((error as Error).message).toMatch(/^Cannot export law \d: /);
            return;
          }
          said += rules.length;
          expectSame(
            format,
            text,
            file,
            read.map((word) => word.join("")),
            read,
          );
        },
      ),
      { seed: 6, numRuns: runs * RUNS },
    );
    expect(said / tried).toBeGreaterThan(sayable);
  });

  run("divides syllables by the file's own onsets", () => {
    const file = parseRuleFile("@onsets s t, t l\nC[+coda] > ʔ\na > e / _ in σ(open)");
    const text = overOwnSegments({ ...file, segments: [..."astlk"] });
    expect(TOOLS[format](text, ["asta", "atla", "akla", "stal"])).toEqual(["este", "etle", "aʔle", "staʔ"]);
  });

  run("says every kind of textbook law", () => {
    const segment = fc.constantFrom(...TEXTBOOK_SEGMENTS);
    const words = fc.sample(fc.array(segment, { minLength: 2, maxLength: 7 }), { seed: 7, numRuns: 300 });
    const { rules, reading } = parseRuleFile(TEXTBOOK);
    for (const rule of rules) {
      const file = { rules: [rule], reading, segments: [...new Set(TEXTBOOK_SEGMENTS)] };
      expectSame(
        format,
        overOwnSegments(file),
        file,
        words.map((word) => word.join("")),
        words,
      );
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

  run("gives apply's forms under exceptions, alternatives and variables", () => {
    const words = fc
      .sample(
        arbitraryWord().map((word) => word.filter((s) => s !== "+")),
        { seed: 8, numRuns: 60 },
      )
      .filter((word) => word.length > 0);
    const rules = fc.sample(
      arbitraryRichRule(SEGMENTS, false).filter(({ target }) => target.length === 1),
      { seed: 9, numRuns: 25 },
    );
    const said = rules.filter((rule) => {
      const file = { rules: [rule], reading: DEFAULT_READING, segments: SEGMENTS };
      let text: string;
      try {
        text = overOwnSegments(file);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
        return false;
      }
      expectSame(
        format,
        text,
        file,
        words.map((word) => word.join("")),
        words,
      );
      return true;
    });
    expect(said.length / rules.length).toBeGreaterThan(sayable);
  });

  it("refuses a law on syllables", () =>
    expect(() => exported(parseRuleFile("b > p / _ ."))).toThrow(/law 1.*\n.*names syllables/));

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

  it("names the law that a tool cannot say", () => {
    expect(refusal("a > e\na > e / _ C* j V", "brassica")).toThrow(
      /law 2: a > e \/ _ C\* j V\n.*never gives that back/,
    );
    expect(refusal("[]ᵢ []ⱼ []ₖ > []ₖ []ⱼ []ᵢ", "foma")).toThrow(/too many cases.*--forms/);
  });

  it.skipIf(fomaIsMissing)("gives the same forms through a net for each law", () => {
    const file = parseRuleFile(
      '@ignore-stress\n@segments ˈa t s b +\nˈa > ɛ̃\nb > "ts"\n"ts" > x / _ #\nCᵢ Cᵢ > Cᵢ\n[] > ∅ / # _ #',
    );
    const { text } = exportCascade(file, "foma", { separate: true });
    expectSame("foma", text, file, ["ˈtats", "bab", "at+tsa", "a"]);
  });

  it.skipIf(fomaIsMissing)("gives foma no form for a word outside its alphabet", () => {
    expect(foma(exportCascade(parseRuleFile("t > k"), "foma").text, ["t̼a", "tˠa", "ta"])).toEqual([
      "+?",
      "+?",
      "ka",
    ]);
  });
});
