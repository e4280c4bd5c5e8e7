import { describe, expect, test } from "vitest";
import { applyRules } from "../../api/apply.ts";
import { check } from "../../api/review/check.ts";
import { wordListOf } from "../../src/formats/pairs.ts";
import { parseProfile } from "../../src/formats/profile.ts";
import { textSource } from "../../src/formats/source.ts";
import { parseRule } from "../../src/rules/parse.ts";
import { parseRuleFile, printRuleFile } from "../../src/rules/rule-file.ts";

const rowsOf = (text: string) =>
  text.split(", ").map((pair) => ({ protoform: pair.split(">")[0], reflex: pair.split(">").at(-1) }));
const listOf = (text: string, options = {}) => wordListOf(rowsOf(text), options);
const protoforms = ({ pairs }) => pairs.map(({ protoform }) => protoform.join(" "));
const applied = async (laws, words: string) =>
  (await applyRules(laws, words.split(" "), { join: true })).forms.join(" ");

/** The rule file that a search on this list would save. */
function saved(law: string, { pairs, reading }) {
  const segments = [...new Set(pairs.flatMap(({ protoform }) => protoform))];
  return parseRuleFile(printRuleFile({ rules: [parseRule(law)], reading, segments }));
}

describe("y", () => {
  test.each([
    ["between vowels", "kayu>kayu, patay>patay", "k a j u"],
    ["in the protoforms alone", "kayu>kaju, yaman>jaman", "k a j u"],
    ["beside a j", "kayu>kayu, pajey>parey", "k a i̯ u"],
  ])("is a glide %s, and a notice says so", (_, text, first) => {
    const list = listOf(text);
    expect(protoforms(list)[0]).toBe(first);
    expect(list.notices.join()).toContain("Read y as the glide");
  });

  test.each([
    ["where it is a syllable's only vowel", "ɕyɛ>ɕyɛ, ty>ty", {}, false],
    ["where the user says so", "ɕyɛ>ɕyɛ, kayu>kayu", { sounds: "y" }, false],
    ["where another language has the vowel, with a notice", "kayu>kay, yuma>ymy", {}, true],
  ])("is a vowel %s", (_, text, options, isNoticed) => {
    const list = listOf(text, options);
    expect(protoforms(list)[0]).toContain("y");
    expect(list.notices.length > 0).toBe(isNoticed);
  });

  test("stays a glide in the saved laws, and is written as the user's", async () => {
    const file = saved("V > ∅ / _ #", listOf("kayu>kay, patay>patay, tüli>tül"));
    expect(await applied(file, "bahay buaya müya")).toBe("bahay buay müy");
  });

  test("is read alike by apply and check, for laws of the user's and for those learned with the vowel", async () => {
    const words = "kayu>kay, patay>patay";
    expect(await applied(["V > ∅ / _ #"], "kayu patay")).toBe("kay patay");
    expect((await check(["V > ∅ / _ #"], rowsOf(words))).accuracy).toBe(1);
    const learned = saved("V > ∅ / _ #", listOf("myli>myl"));
    expect(await applyRules(learned, ["kayu", "patay"], { join: true })).toEqual({
      forms: ["kay", "pata"],
      notices: [expect.stringContaining("Read y as a vowel")],
    });
    expect((await check(learned, rowsOf(words))).words[1].output).toBe("p a t a");
  });
});

test.each([
  ["semitic", "‘abd, ra’s, mas’al, s¹ams², s3n", ["ʕ a b d", "r a ʔ s", "m a s ʔ a l", "s₁ a m s₂", "s₃ n"]],
  ["uralic", "t´al′a, c´in´", ["tʲ a lʲ a", "t͡sʲ i nʲ"]],
  ["americanist", "t a· k a", ["t aː k a"]],
])("%s reads %s", (transcription, text, forms) =>
  expect(protoforms(listOf(text, { transcription }))).toEqual(forms),
);

test("a profile's bare mark joins the sound before it, in the saved laws too", async () => {
  const list = listOf(
    "ka·ta, nga·, t a· k i",
    parseProfile(textSource("profile", "Grapheme\tIPA\n·\tː\nng\tŋ\na\tɑ")),
  );
  expect(protoforms(list)).toEqual(["k ɑː t ɑ", "ŋ ɑː", "t ɑː k i"]);
  expect(await applied(saved("iː > e", list), "mi·mi")).toBe("memi");
});

test.each([
  ["a > o", "pa₂₂ man₅ ta₃₅ka₁", "po₂₂ mon₅ to₃₅ko₁"],
  ["a > o", "pa₁ ka₂", "po₁ ko₂"],
  ["₂₂ > ₅₅ / p V _", "pa₂₂ ba₂₂", "pa₅₅ ba₂₂"],
  ["h₂ > ∅", "peh₂ h₂ep", "pe ep"],
  ["ŋ̊ > h", "ŋ̥a ŋ̊a ŋa", "ha ha ŋa"],
  ["l̥ > ɬ", "l̊a", "ɬa"],
  ["aː > o", "ka·ta mina·", "kota mino"],
])("%s makes %s into %s", async (law, words, forms) => expect(await applied([law], words)).toBe(forms));

describe("apply", () => {
  const noticesOf = async (laws: string[], words: string) =>
    (await applyRules(laws, words.split(" "))).notices.join("\n");

  test("says why a law changes no word", async () =>
    expect(await noticesOf(["t > s", "t > r", "k > x / _ #", "a i > e"], "pata kima")).toBe(
      [
        "Law 2 changes no word: earlier laws leave no t for it.",
        "Law 3 changes no word: its conditions are never met.",
        "Law 4 changes no word: no word has the sequence a i. To change each of these sounds, write {a, i} > e.",
      ].join("\n"),
    ));

  test("names unknown symbols and a likely tradition", async () => {
    expect(await noticesOf(["a > o"], "Rumaq")).toContain("No features are known for R");
    expect(await noticesOf(["e > a"], "ph₂ter")).toContain("@transcription indo-european");
    expect(await noticesOf(["@transcription indo-european", "e > a"], "ph₂ter")).toBe("");
  });

  test.each(["p t k > f θ x", "e o > i u / _ #", "b d > p t"])("refuses %s, which has no braces", (law) =>
    expect(applied([law], "pedo tabe")).rejects.toThrow("To change each of these sounds"),
  );

  test.each([
    [["pt > bd"], "pata", "pata"],
    [["p t > b d"], "apta pata", "abda pata"],
    [["@version 2", "p t > b d"], "pata", "pata"],
    [["k t > t t"], "kata", "kata"],
  ])("takes %j for a sequence", async (laws, words, forms) => expect(await applied(laws, words)).toBe(forms));

  test("points to import for the notation of SCA²", () =>
    expect(applied(["t/d/V_V"], "ata")).rejects.toThrow("verner import"));
});
