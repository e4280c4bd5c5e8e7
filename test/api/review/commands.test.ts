import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { check } from "../../../api/review/check.ts";
import { explain } from "../../../api/review/explain.ts";
import type { FamilyResult } from "../../../api/review/family.ts";
import { report } from "../../../api/review/report.ts";
import { save, scratch, verner } from "../../cli/verner.ts";

const LIST = "protoform\treflex\tgloss\nkutu\tʔuku\tlouse\nmata\tmaka\teye\nika\tiʔa\tfish\n";
const list = save("words.tsv", LIST);
const rules = save("rules.txt", "k > ʔ\nt > k\n");

describe("check", () => {
  it("prints what an edit broke", async () => {
    const { status, stdout } = await verner([
      "check",
      save("new.txt", "t > k\nk > ʔ\n"),
      list,
      "--against",
      rules,
    ]);
    expect(status).toBe(0);
    expect(stdout).toContain("Words derived: 3 before, 1 now.");
    expect(stdout).toMatch(/Broken \(2\)\n.*\n +2 +\*kutu +ʔuku +ʔuʔu +ʔuku +louse/);
  });

  it("names the line and column of an error in the rules", async () => {
    const { status, stderr } = await verner(["check", save("bad.txt", "k > ʔ\nt > k / [+wet] _\n"), list]);
    expect(status).toBe(2);
    expect(stderr).toMatch(/line 2, column \d+/i);
  });

  it("reads the list as the rule file says", async () => {
    const digraph = save("rules.txt", "@grapheme ng ŋ\nŋ > n\n");
    expect((await check(digraph, save("words.tsv", "protoform\treflex\nlangi\tlani\n"))).accuracy).toBe(1);
  });

  it("ignores stress that the reflexes do not mark, though a hand-written file does not say so", async () => {
    expect((await check(rules, save("words.tsv", "protoform\treflex\nˈmata\tmaka\n"))).accuracy).toBe(1);
  });

  it("asks for a list where there is none", async () => {
    await expect(check(rules)).rejects.toThrow("Name the word list");
  });
});

describe("explain", () => {
  it.each(["*kutu", "ʔuku", "Louse"])("finds %s in a list", async (word) => {
    const { words } = await explain(rules, word, { in: list });
    expect(words).toMatchObject([{ protoform: "k u t u", reflex: "ʔ u k u", line: 2 }]);
  });

  it("derives a word that is not in the list, and says so", async () => {
    const { words, notices } = await explain(rules, "tiki", { in: list });
    expect(words).toMatchObject([{ output: "k i ʔ i", reflex: undefined }]);
    expect(notices.at(-1)).toContain("The list has no tiki");
  });

  it("refuses a law that is not there", async () => {
    expect(await verner(["explain", rules, "mata", "--law", "3"])).toMatchObject({ status: 2, stdout: "" });
  });
});

describe("report", () => {
  it("never replaces its own word list", async () => {
    await expect(report(rules, list, { out: list })).rejects.toThrow("--force");
    expect(readFileSync(list, "utf8")).toBe(LIST);
  });

  it("refuses an ending that names no format", async () => {
    await expect(report(rules, list, { out: join(scratch(), "a.pdf") })).rejects.toThrow("names no format");
  });
});

describe("family", () => {
  const words = [
    "mata",
    "tolu",
    "pitu",
    "tama",
    "mate",
    "fale",
    "afi",
    "nifo",
    "fanua",
    "lafo",
    "lima",
    "manu",
  ];
  const rows = words.map((word) => [
    word,
    word.replace("t", "k"),
    word.replace("t", "k").replace("f", "h"),
    "",
  ]);
  const file = save("family.csv", ["Proto,North Isle,South,West", ...rows].join("\n"));
  const out = join(scratch(), "family");
  let result: FamilyResult;

  beforeAll(async () => {
    result = JSON.parse((await verner(["family", file, "--from", "Proto", "--out", out, "--json"])).stdout);
  });

  it("runs each daughter, and lists the law that they share", () => {
    expect(result.daughters).toMatchObject([
      { name: "North Isle", accuracy: 1 },
      { name: "South", accuracy: 1 },
    ]);
    expect(result.shared).toMatchObject([{ from: "t", to: "k" }]);
  });

  it("leaves runs that can be checked without their list", async () => {
    expect(await check(join(out, "tasks", "north-isle"))).toMatchObject({
      rules: result.daughters[0]!.rules,
      accuracy: 1,
    });
  });

  it("refuses a daughter that the file does not have", async () => {
    const { status, stderr } = await verner(["family", file, "--from", "Proto", "--to", "South,East"]);
    expect(status).toBe(2);
    expect(stderr).toContain("no column or language called East");
  });
});
