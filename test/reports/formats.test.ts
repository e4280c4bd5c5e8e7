import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { dirname } from "node:path";
import Papa from "papaparse";
import readExcelFile from "read-excel-file/node";
import { describe, expect, it } from "vitest";
import { tally } from "../../src/grouping.ts";
import { asHtml } from "../../src/reports/formats/html.ts";
import { asLatex } from "../../src/reports/formats/latex.ts";
import { asMarkdown } from "../../src/reports/formats/markdown.ts";
import { asDelimited, asWorkbook } from "../../src/reports/formats/spreadsheet.ts";
import { asText } from "../../src/reports/formats/text.ts";
import { reportOf } from "../../src/reports/full-report.ts";
import { launchChromium, noChromium } from "../chromium.ts";
import { save } from "../cli/verner.ts";
import { pairsOf, weigh } from "../evidence/lists.ts";

const GLOSSES = [
  "<img src=x> a|b [c](d)",
  String.raw`\input{x} 5% $a_b^c & #1 ~ --`,
  "=1+1",
  "@a\u001b[2J\nb",
];
const pairs = [
  ...pairsOf("ʔate ake, kutu ʔuku, fale hale, mata mata").map((pair, at) => ({
    ...pair,
    gloss: GLOSSES[at],
  })),
  { protoform: ["+", "a", "n"], reflex: ["-", "a", "n"] },
  { protoform: ["k", "u"], reflex: ["=", "k", "u"] },
];
const evidence = weigh("{ʔ, h} > ∅; k > ʔ; t > k; [-son, +labial] > h / # _", pairs);
const report = reportOf(evidence, "Laws <of> 100%", 12);

function lacks(program: string, found: boolean): boolean {
  if (!found && !process.env.CI) console.warn(`A test of reports is skipped: there is no ${program}.`);
  return !found && !process.env.CI;
}

describe("on a terminal", () => {
  it("draws the forced orders", () => {
    expect(asText(report.blocks)).toContain(
      [
        "  ╭─── 1  {ʔ, h} > ∅",
        "  ├┬─▸ 2  k > ʔ                      after 1 (counterfeeding)",
        "  │╰─▸ 3  t > k                      after 2 (counterfeeding)",
        "  ╰──▸ 4  [-son, +labial] > h / # _  after 1 (counterfeeding)",
      ].join("\n"),
    );
  });

  it("sends no control codes", () => {
    expect(asText(report.blocks)).toContain("‘@a [2J b’");
  });
});

it("Markdown keeps stars, bars and tags as text", () => {
  expect(asMarkdown(report)).toContain(String.raw`| \*ʔate | ake | \<img src=x> a\|b \[c\](d) |`);
});

it.skipIf(noChromium)("HTML shows users' text as text, and the diagram", async () => {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    await page.setContent(asHtml(report));
    expect(await page.title()).toBe("Laws <of> 100%");
    expect(await page.locator("img").count()).toBe(0);
    expect(await page.getByRole("cell", { name: GLOSSES[0], exact: true }).count()).toBe(1);
    expect(await page.locator("svg > path").count()).toBe(3);
  } finally {
    await browser.close();
  }
});

it.skipIf(noChromium)(
  "HTML sets laws in the font that it carries, with no line through their _",
  async () => {
    const browser = await launchChromium();
    try {
      const page = await browser.newPage();
      await page.setContent(asHtml(reportOf(weigh("t͡ʃʰ > ŋ̊ʷ / ɛ̃ː _ ˥˩", pairs), "IPA", 12)));
      const law = page.locator("td a").first();
      await law.hover();
      expect(await law.evaluate((link) => getComputedStyle(link).textDecorationLine)).toBe("none");
      await page.evaluate(() => document.fonts.ready);
      const session = await page.context().newCDPSession(page);
      await session.send("DOM.enable");
      await session.send("CSS.enable");
      const { root } = await session.send("DOM.getDocument");
      const link = await session.send("DOM.querySelector", { nodeId: root.nodeId, selector: "td a" });
      expect((await session.send("CSS.getPlatformFontsForNode", link)).fonts).toMatchObject([
        { isCustomFont: true },
      ]);
    } finally {
      await browser.close();
    }
  },
);

const hasPdfText = !spawnSync("pdftotext", ["-v"]).error;

it.skipIf(noChromium || lacks("pdftotext", hasPdfText))(
  "a wide report prints every word of its page",
  async () => {
    const stems = [..."mnlrsw"].flatMap((first) => [..."aeiou"].map((vowel) => `${first}${vowel}`));
    const long = pairsOf(
      stems.map((stem) => `${stem}takafanimolurese ${stem}kaʔahanimolurese`).join(", "),
    ).map((pair, row) => ({
      ...pair,
      gloss: `the ${stems[row]} kind of a tree that grows far up in the hills`,
    }));
    const browser = await launchChromium();
    try {
      const page = await browser.newPage();
      await page.setContent(asHtml(reportOf(weigh("k > ʔ; t > k; f > h", long), "Wide", 2)));
      const path = save("report.pdf", await page.pdf({ format: "A4" }));
      const printed = String(spawnSync("pdftotext", ["-raw", path, "-"]).stdout).replace(/\s/g, "");
      const cells = await page.locator("td, th").allTextContents();
      const words = cells.flatMap((cell) => cell.match(/\p{L}+/gu) ?? []);
      expect(await page.locator("details:not([open])").count()).toBeGreaterThan(0);
      const shortfalls = [...tally(words)].filter(([word, count]) => printed.split(word).length <= count);
      expect(shortfalls).toEqual([]);
    } finally {
      await browser.close();
    }
  },
);

const hasTex = ["lualatex", "pdftotext"].every((program) => !spawnSync(program, ["-v"]).error);

it.skipIf(lacks("lualatex with pdftotext", hasTex))(
  "LaTeX compiles, with every character as typed",
  { tags: "slow" },
  () => {
    const path = save("report.tex", asLatex(report));
    const cwd = dirname(path);
    const tex = spawnSync("lualatex", ["-interaction=nonstopmode", "-halt-on-error", "report.tex"], { cwd });
    expect(tex.status, String(tex.stdout)).toBe(0);
    expect(readFileSync(`${cwd}/report.log`, "utf8")).not.toContain("Missing character");
    const text = String(spawnSync("pdftotext", ["report.pdf", "-"], { cwd }).stdout).replace(/\s/g, "");
    for (const typed of [GLOSSES[1]!, "[-son, +labial] > h / # _", "*kutu > ʔuku"])
      expect(text).toContain(typed.replaceAll(" ", ""));
  },
);

describe("a spreadsheet", () => {
  it("has forms as text, unchanged, in a workbook", async () => {
    const sheets = await readExcelFile(Buffer.from(await asWorkbook(evidence)));
    expect(sheets.map(({ sheet }) => sheet)).toEqual(["Words", "Laws", "Ordering", "Correspondences"]);
    expect(sheets[0]!.data.flat()).toEqual(expect.arrayContaining(["-an", "=ku", "=1+1", "L2 L3"]));
  });

  it.each([",", "\t"])("has no cell that begins a formula, with %j between cells", (delimiter) => {
    const text = asDelimited(evidence, delimiter);
    const cells = Papa.parse<string[]>(text, { delimiter }).data.flat();
    expect(text[0]).toBe("\uFEFF");
    expect(cells).toEqual(expect.arrayContaining(["'-an", "'=ku"]));
    expect(cells.filter((cell) => /^[=+\-@]/.test(cell))).toEqual([]);
  });
});
