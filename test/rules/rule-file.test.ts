import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { applyRules } from "../../api/apply.ts";
import { parseRule } from "../../src/rules/parse.ts";
import { printRule } from "../../src/rules/print.ts";
import { parseRuleFile, printRuleFile } from "../../src/rules/rule-file.ts";
import { importSca, isSca } from "../../src/rules/sca.ts";
import { arbitraryRichRule } from "./arbitraries.ts";

const applied = async (text: string, ...words: string[]) =>
  (await applyRules(parseRuleFile(text), words, { join: true })).forms;

describe("a rule file", () => {
  it.each([
    ["N = m n ŋ\nV > [+nasal] / _N", "pan pat", "pãn pat"],
    ["Stop = {p, t, k}\nVoiced = b, d, g\nStop > Voiced / V_V", "apata", "abada"],
    ["Front = [+syl, -back]\nk > s / _{Front, j}", "kikakja", "sikasja"],
    ["Grimm's law: p > f", "pater", "fater"],
    ["a: > o", "ma:", "mo"],
    ["V1 > V2", "ma1", "ma2"],
    ["V h > [+long] ∅", "tāka lihta", "tāka līta"],
    ["[+strident] > [+voice] / V_V", "aša", "aža"],
    ["V h > [+long] ∅\nā > o", "mah", "mo"],
    ["kʷʼ > p / _a", "kʼʷa kʼʷi", "pa kʼʷi"],
    ["R > l", "aRa", "ala"],
    ["@onsets s t\nV > Vː / _ .", "asta apra", "aːstaː apraː"],
    ["@symbol R [+son, +voice, +cont]\n[+son, -syl] > ∅ / _ #", "aRaR", "aRa"],
    ["@transcription indo-european\ne > a / h2 _\nr̥ > u r\nV > ∅ / _ #", "h2énti wr̥kos", "h₂ánt wurkos"],
    ["@transcription americanist\nVː > V / _ y\nč > š", "ča·ya·", "šaya·"],
  ])("%j takes %s to %s", async (text, words, forms) => {
    expect((await applied(text, ...words.split(" "))).join(" ").replace("h2", "h₂")).toBe(forms);
  });

  it.each([
    ["k > s / _i # palatalisation", "column 12: nothing can stand beyond #"],
    ["k > s before i", 'column 7: "before" looks like a word'],
    ["k > s # lenition", "column 9"],
    ["t > [αvoice]", "must give a value to α"],
    ["a > e / _ in σ(big)", "column 16: expected one of open"],
  ])("refuses %s", (law, cause) => expect(() => parseRuleFile(law)).toThrow(cause));

  it("refuses a capital that it does not declare and no word has", () =>
    expect(applied("V > [+nasal] / _N", "pan")).rejects.toThrow("line 1, column 17: no word has N"));

  it("shows the forms at each stage, and prints its stages and names back", async () => {
    const file = parseRuleFile("Lenition: k > x\n@stage Old\nx > h");
    expect(await applyRules(file, ["aka"], { stages: true, join: true })).toMatchObject({
      forms: ["aha"],
      stages: [{ name: "Old", forms: ["axa"] }],
    });
    expect(printRuleFile(file)).toContain("Lenition: k > x\n@stage Old\nx > h");
  });

  it("of version 1 keeps its meaning", async () => {
    expect(await applied("@version 1\nVː > V\nā > o\nkʷʼ > p\nN > n", "maː", "mā", "kʼʷa")).toEqual([
      "maː",
      "mo",
      "kʼʷa",
    ]);
  });

  it("reads back every rule that it prints", () => {
    fc.assert(
      fc.property(arbitraryRichRule(), (rule) => {
        expect(parseRule(printRule(rule))).toEqual(rule);
      }),
      { seed: 4, numRuns: 400 },
    );
  });
});

describe("a file of SCA²", () => {
  const text = "V=aeiou\nS=ptk\nZ=bdg\n* Lenition\nS/Z/V_V\n[sm]//_#\nu/o/_#/k_\ngn/\\\\/_";

  it("is told from DiaSim's", () => expect([text, "k > g / V __ V"].map(isSca)).toEqual([true, false]));

  it("has categories, exceptions and metathesis", async () => {
    expect(await applied(importSca(text).text, "lupus", "arkum", "signa")).toEqual(["lubo", "arku", "singa"]);
  });

  it("needs no categories for V and C", () =>
    expect(importSca("k/g/V_V").rules.map(printRule)).toEqual(["k > ɡ / V _ V"]));

  it("is refused where it cannot be translated", () =>
    expect(() => importSca("a/e/_…i")).toThrow("column 6: … cannot"));
});

describe("a short file that would fill the memory", () => {
  const names = [..."ABDEFGHIJKLMNOPQRSTUWXYZ"];
  const doubling = (count: number) =>
    `A = a b\n${names
      .slice(1, count)
      .map((name, at) => `${name} = ${names[at]} ${names[at]}\n`)
      .join("")}`;
  const variables = "[αvoice, βlong, γnasal, δround, εhigh, ζback]";
  const many = (text: string, count: number, between: string) => Array(count).fill(text).join(between);

  it.each([
    ["classes that each double the last", doubling(24), /Class L, on line 11, .* 2,000 members/],
    [
      "a large class, often in one set",
      `${doubling(10)}a > b / _ {${many("K", 4000, ",")}}`,
      /250,000 sounds/,
    ],
    ["a large class in many laws", doubling(10) + many("a > b / _ K K", 9000, "\n"), /250,000 sounds/],
    [
      "variables in many environments and exceptions",
      many(`${variables} > a / ${many("a _", 32, ", ")} ! ${many("b _", 32, ", ")}`, 200, "\n"),
      /250,000 sounds/,
    ],
  ])("is refused: %s", (_, text, message) => expect(() => parseRuleFile(text)).toThrow(message));

  it("is refused by import", () =>
    expect(() => importSca(`A=${"ab".repeat(4000)}\nk/g/_[${"A".repeat(9000)}]`)).toThrow(/250,000 sounds/));
});
