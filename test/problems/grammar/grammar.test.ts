import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { learnGrammar } from "../../../api/grammar/learn-grammar.ts";
import { learningCurves } from "../../../api/grammar/learning-curves.ts";
import { learnPrior } from "../../../api/prior/learn-prior.ts";
import { textSource } from "../../../src/formats/source.ts";
import { sampleOf } from "../../../src/problems/grammar/patterns.ts";
import { readSample } from "../../../src/problems/grammar/read.ts";
import { spelled } from "../../../src/problems/grammar/syllables.ts";
import { applyCascade } from "../../../src/rules/cascade.ts";
import { parseRule } from "../../../src/rules/parse.ts";
import { save, scratch, verner } from "../../cli/verner.ts";

const list = (words: string) => save("words.txt", `${words.split(", ").join("\n")}\n`);
const bestOf = ({ front }: Awaited<ReturnType<typeof learnGrammar>>) => front.find(({ best }) => best)!;

describe("the five patterns", { timeout: 30_000 }, () => {
  it.each([
    ["AAB", /^A A B$/],
    ["ABA", /^A B A$/],
    ["ABB", /^A B B$/],
    ["AAx", /^A A \p{Ll}{2}$/u],
    ["AxA", /^A \p{Ll}{2} A$/u],
  ])("learns %s from five words", async (pattern, expected) => {
    const result = await learnGrammar({ pattern });
    expect(bestOf(result).pattern).toMatch(expected);
    for (const { logOdds } of result.tests) expect(logOdds).toBeGreaterThan(3);
    const { prefix, suffix } = result.affixes;
    const rules = result.rules.map((rule) => parseRule(rule));
    const derived = result.stems.map((stem) =>
      applyCascade(rules, `${prefix} ${stem} ${suffix}`.trim().split(" ")),
    );
    expect(derived.map((word) => word.join("."))).toEqual(result.words);
  });

  it("needs more words when it can copy only segments", async () => {
    const few = await learnGrammar({ pattern: "ABB" }, { words: 4, syllables: false });
    const many = await learnGrammar({ pattern: "ABB" }, { words: 10, syllables: false });
    expect(few.rules).toEqual([]);
    expect(bestOf(many).pattern).toBe("A B C D C D");
  });

  it("tests on syllables that were never heard", () => {
    const { words, tests } = sampleOf("ABB", "ABA", 30, 3);
    const heard = new Set(words.flat().map(String));
    expect(
      tests.flatMap(({ consistent }) => consistent).filter((syllable) => heard.has(String(syllable))),
    ).toEqual([]);
    expect(sampleOf("ABB", "ABA", 4, 3).words).toEqual(words.slice(0, 4));
  });
});

describe("a list of words", { timeout: 30_000 }, () => {
  it("gives the whole front, and log odds that are a sum over the grammars", async () => {
    const result = await learnGrammar(list("lelebu, wiwibu, jojobu"), { tests: ["kakabu,kakamo"] });
    expect(result.front.map(({ pattern, size, fit }) => [pattern, size, fit])).toEqual([
      ["A B C", 0, 6],
      ["A B bu", 2, 4],
      ["A A bu", 7, 2],
    ]);
    // Each grammar's size, three stems and the test word. A A B, of size 5, is not on the front but counts.
    const sum = (...symbols: number[]) => symbols.reduce((total, each) => total + Math.exp(-each), 0);
    const odds = sum(18 + 6, 14 + 4, 17 + 4, 13 + 2) / sum(18 + 6, 14 + 16, 17 + 4, 13 + 16);
    expect(result.logOdds).toBeCloseTo(Math.log(odds), 6);
  });

  it("finds no pattern where there is none", async () => {
    const result = await learnGrammar(list("lebuko, wisata, jomine, kupefa"), { tests: ["wofefe,wofewo"] });
    expect(result).toMatchObject({ rules: [], logOdds: 0, front: [{ size: 0, best: true }] });
  });

  it.each([
    ["pelwadimpel, rudkirud, votsalomuvot, jikbojik", /^A B.* A$/],
    ["ledimo, wadisu, kodipe, nudiba, jidifo, sedika", /^A di B$/],
  ])("generalises over %s", async (words, pattern) => {
    expect(bestOf(await learnGrammar(list(words))).pattern).toMatch(pattern);
  });

  it("takes a word of one syllable", async () => {
    const result = await learnGrammar(list("wofefe, ledidi, gatiti, linana, mosusu, ka"));
    expect(bestOf(result).pattern).toBe("A B B");
  });

  it("lists a stray word as an exception", async () => {
    const words = "lekiki, wabobo, jumimi, sotata, nepupu, difofo, kazeze, molili, rusasa, tiwewe, benako";
    const result = await learnGrammar(list(words));
    expect(bestOf(result)).toMatchObject({ pattern: "A B B", exceptions: 1 });
    expect(result.stems.at(-1)).toBeNull();
  });

  it("learns sooner with a prior for copying", async () => {
    const copying = save("copying.txt", "∅ > []ᵢ / []ᵢ _ #\n");
    const again = save("again.txt", "∅ > []ᵢ / []ᵢ _ #\n∅ > []ᵢ / []ᵢ [] _ #\n");
    const grammar = { prior: (await learnPrior([copying, again])).prior };
    expect((await learnGrammar({ pattern: "ABB" }, { words: 2 })).rules).toHaveLength(0);
    expect((await learnGrammar({ pattern: "ABB" }, { words: 2, grammar })).rules).toHaveLength(1);
  });

  it("takes the writer's syllable breaks, and finds the others", async () => {
    const { sample } = await readSample(
      textSource("words.txt", "at at mo\nat.at.mo\nat-at-mo\np l a p l a t i\nkolkolma\nbaibaido\naabo"),
    );
    expect(sample.words.map(spelled).join(" ")).toBe(
      "at.at.mo at.at.mo at.at.mo pla.pla.ti kol.kol.ma bai.bai.do a.a.bo",
    );
  });
});

it("draws rising curves, with a file's name as text", { timeout: 30_000 }, async () => {
  const plot = join(scratch(), "curves.svg");
  const file = save("a&b.txt", "lekiki\nwabobo\njumimi\n");
  const { curves } = await learningCurves([file], { tests: ["zofefe,zofezo"], plot });
  const [syllables, segments] = curves.map(({ points }) => points.map(({ mean }) => mean));
  expect(syllables).toHaveLength(3);
  expect(syllables).toEqual(syllables!.toSorted((a, b) => a - b));
  expect(syllables![2]).toBeGreaterThan(segments![2]! + 1);
  expect(readFileSync(plot, "utf8")).toMatch(/^<svg .*>a&amp;b\.txt</s);
});

describe("the command", { timeout: 60_000 }, () => {
  it("gives the same front after a stop and a resume", async () => {
    const cwd = scratch();
    const run = async (line: string) =>
      JSON.parse((await verner(`${line} --json`.split(" "), { cwd })).stdout);
    const whole = await run("grammar --pattern AxA");
    expect((await run("grammar --pattern AxA --steps 1 --out run")).front).not.toEqual(whole.front);
    expect(await run("resume run --steps 60")).toMatchObject({ front: whole.front, logOdds: whole.logOdds });
  });

  it("draws curves", async () => {
    const { stdout, status } = await verner("grammar --pattern ABB --words 2 --curves curves.svg".split(" "));
    expect([status, stdout]).toEqual([0, expect.stringContaining("ABB against ABA")]);
  });

  it.each([
    ["", "Give a file"],
    ["--pattern A-B", "Cannot read the pattern"],
    ["--pattern ABBA --curves curves.svg", "--against"],
    ["--curves curves.png", "should end in .svg"],
    ["- --test wofefe", "two words"],
  ])("refuses %s", async (flags, cause) => {
    const { status, stderr } = await verner(["grammar", ...flags.split(" ").filter(Boolean)], {
      input: "lekiki\n",
    });
    expect([status, stderr]).toEqual([2, expect.stringContaining(cause)]);
  });
});
