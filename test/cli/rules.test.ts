import { dirname } from "node:path";
import { describe, expect, it } from "vitest";
import { foma, fomaIsMissing } from "../rules/exports/foma.ts";
import { save, verner } from "./verner.ts";

const laws = (text = "k > ʔ\nt > k\n∅ > a / C _ #\n") => save("laws.txt", text);
const formsOf = async (args: string[], input = "") =>
  JSON.parse((await verner(["apply", ...args, "--json"], { input })).stdout).forms;

describe("apply", () => {
  it("gives a form for each row of a table, in order", async () => {
    const table = save("words.tsv", "gloss\tprotoform\nfish\t*ika\nnone\t?\nfish\ti k a\ngo\tfa-ˈnot\n");
    expect(await formsOf([laws(), table])).toEqual(["i ʔ a", "", "i ʔ a", "f a n ˈo k a"]);
  });

  it("reads standard input as the rule file says", async () => {
    const rules = laws("@ignore-stress true\n@grapheme ng ŋ\nˈa > e\nŋ > n");
    expect((await verner(["apply", rules, "-", "--join"], { input: "taˈngata\n" })).stdout).toBe("taneta\n");
  });

  it("takes a run folder for its rule file", async () => {
    expect(await formsOf([dirname(save("rules.txt", "t > k")), "-"], "mata\n")).toEqual(["m a k a"]);
  });

  it("leaves raw strings unsegmented", async () => {
    expect(await formsOf([laws('@raw true\ng "+" > x'), "-"], "g+ a:g\n")).toEqual(["x a:g"]);
  });

  it("says when a law divides what the forms have as one segment", async () => {
    const { stderr } = await verner(["apply", laws("ts > s"), "-"], { input: "ts a\n" });
    expect(stderr).toContain('For the one segment, write "ts".');
  });

  it.each([
    [
      "k > ʔ\nt > k / V\n",
      /^verner: .*laws\.txt, line 2, column 10: expected _.*\n {2}t > k \/ V\n {11}\^\n$/,
    ],
    ["", /laws\.txt: The rule file is empty/],
  ])("exits 2 on a faulty rule file: %#", async (text, message) => {
    const result = await verner(["apply", laws(text), "-"], { input: "a" });
    expect(result).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
  });
});

describe("import", () => {
  it("prints a rule file that apply runs on DiaSim's lexicon", async () => {
    const lexicon = save("lexicon.txt", "$Proto, Daughter\nk a t , k e\nᵐb a n , ᵐb ã n\n");
    const cascade = save("cascade.txt", "a > e / __ [-cont]\nt > ∅ / __ #\na > ã / [+nas] __\n");
    const { stdout } = await verner(["import", cascade, "--forms", lexicon]);
    expect(await formsOf([laws(stdout), lexicon])).toEqual(["k e", "ᵐb ã n"]);
  });
});

describe("export", () => {
  it.skipIf(fomaIsMissing)("prints a foma script for the words that it is given", async () => {
    const { stdout, stderr } = await verner([
      "export",
      laws(),
      "--format",
      "foma",
      "--forms",
      save("words.txt", "kat̼\n"),
    ]);
    expect(stderr).toBe("");
    expect(foma(stdout, ["kat̼", "mat"])).toEqual(["ʔat̼a", "maka"]);
  });

  it("exits 2 with the law that cannot be said, and prints nothing", async () => {
    const result = await verner(["export", laws('a > "%"'), "--format", "brassica"]);
    expect(result).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining("law 1: a > "),
    });
  });
});
