import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, BrowserContext, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { inventedLanguage } from "../../bench/invented-language.mjs";
import { launchChromium, noChromium } from "../chromium.ts";
import { save, scratch, verner } from "../cli/verner.ts";
import { rowsXml, xlsx } from "../formats/xlsx.ts";

const HAWAIIAN = resolve("examples/hawaiian.tsv");
const LAWS = ["{h, ʔ} > ∅", "k > ʔ", "t > k", "ŋ > n", "r > l", "{f, s} > h"];
const PATIENCE = 45_000;

async function pageOf(...args: string[]) {
  const file = join(scratch(), "verner.html");
  expect(await verner(["workbench", ...args, "--out", file])).toMatchObject({ status: 0 });
  return pathToFileURL(file).href;
}

const commandLine = async (...args: string[]) => JSON.parse((await verner([...args, "--json"])).stdout);

describe.skipIf(noChromium)("the workbench, in Chromium", { timeout: 2 * PATIENCE }, () => {
  let browser: Browser;
  let context: BrowserContext;
  let page: Page;
  let empty: string;
  let mishaps: string[];

  beforeAll(async () => {
    empty = await pageOf();
    browser = await launchChromium();
  });
  beforeEach(async () => {
    mishaps = [];
    context = await browser.newContext({ viewport: { width: 1280, height: 800 }, offline: true });
    context.setDefaultTimeout(PATIENCE);
    context.on("weberror", (thrown) => mishaps.push(thrown.error().message));
    context.on(
      "request",
      (request) => /^(file|data|blob):/.test(request.url()) || mishaps.push(request.url()),
    );
    page = await context.newPage();
    await page.goto(empty);
  });
  afterEach(async () => {
    await context.close();
    expect(mishaps).toEqual([]);
  });
  afterAll(() => browser.close());

  const eventually = <T>(read: () => T | Promise<T>) => expect.poll(read, { timeout: PATIENCE });
  const button = (name: string | RegExp) => page.getByRole("button", { name }).first();
  const shows = (selector: string, text: string) =>
    eventually(() => page.locator(selector).allTextContents()).toContainEqual(expect.stringContaining(text));
  const laws = async (tab = page) =>
    (await tab.locator(".cm-line:not(:has(.cm-placeholder))").allTextContents()).filter(Boolean);
  const choose = (path: string) => page.locator("input[type=file]").setInputFiles(path);

  async function search(name: string) {
    await button(name).click();
    await page.getByRole("button", { name: "trace", exact: true }).waitFor();
    await button("Stop").waitFor({ state: "detached" });
  }

  async function typeLaws(lines: string[]) {
    await choose(HAWAIIAN);
    await page.getByRole("button", { name: "laws", exact: true }).click();
    await page.locator(".cm-content").fill(lines.join("\n"));
  }

  async function downloaded(name: string) {
    await button("Download").click();
    const [download] = await Promise.all([page.waitForEvent("download"), button(name).click()]);
    const path = join(scratch(), download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  test("finds the laws that the command line finds, and opens their trace", async () => {
    await choose(HAWAIIAN);
    await search("Find laws");
    expect(await laws()).toEqual((await commandLine("induce", HAWAIIAN)).rules);
    await shows(".score", "62 of 66");
    await page.getByRole("button", { name: "trace", exact: true }).click();
    await shows(".trace [role=option]", "t > k");
  });

  test("reads pasted cells and a workbook, and shows how", async () => {
    await page.getByLabel("Your words").fill("*t͡ʃata\tsaka\n*tolu\tkolu");
    await button("Read these words").click();
    await shows(".sheet bdi", "t͡ʃ a t a  >  s a k a");
    await page.locator('[data-cell="1 1"]').fill("kʰolu");
    await shows(".sheet bdi", "kʰ o l u");
    await button("Projects").click();
    await choose(
      save(
        "words.xlsx",
        xlsx({
          Sheet1: rowsXml([
            ["protoform", "reflex"],
            ["ika", "iʔa"],
          ]),
        }),
      ),
    );
    await shows(".sheet bdi", "i k a  >  i ʔ a");
  });

  test("says what a keystroke broke, marks a fault in place, and undoes and redoes", async () => {
    await typeLaws(LAWS);
    await shows(".score", "60 of 66");
    await page.locator(".cm-line").nth(3).click();
    await page.keyboard.press("End");
    await page.keyboard.type(" / _ a");
    await shows(".score .broken", "6 broken");
    await page.keyboard.type(" {");
    await shows(".score .bad", "Line 4");
    await page.locator(".cm-lintRange-error").waitFor();
    await page.keyboard.press("Control+z");
    await eventually(laws).toEqual(LAWS);
    await button("Redo").click();
    await eventually(laws).toContain("ŋ > n / _ a {");
  });

  test("types IPA after a backslash", async () => {
    await typeLaws(["k > "]);
    await page.keyboard.type("\\n");
    await page.getByRole("option", { name: "ŋ" }).click();
    await eventually(laws).toEqual(["k > ŋ"]);
  });

  test("shows why a law stands where it does, and what moving it or leaving it out costs", async () => {
    await typeLaws(LAWS);
    await page.locator(".cm-line").nth(1).click();
    await shows("aside p", "Before t > k counterfeeding");
    await button("Later").click();
    await shows(".score .broken", "broken");
    await button("Earlier").click();
    await shows(".score", "60 of 66");
    await button("Off").click();
    await shows(".score .broken", "*ika");
  });

  test("offers a repair for a wrong word, and one click takes it", async () => {
    await typeLaws(LAWS.filter((law) => law !== "r > l"));
    await page.getByRole("option").filter({ hasText: "*rua" }).click();
    await shows(".repair", "r > l");
    await button("Take it").click();
    await shows(".score", "60 of 66");
  });

  test("keeps a locked law as it is, and searches on around it", async () => {
    await typeLaws(["t > k / _ a"]);
    await button("Lock").click();
    await search("Search on");
    await shows(".score", "62 of 66");
    expect(await laws()).toContainEqual(expect.stringMatching(/^t > k \/ _ a\b/));
  });

  test("keeps the best so far when it is stopped", async () => {
    const { seen } = inventedLanguage(1, 3000, { changes: 14 });
    await choose(save("long.tsv", seen.map(({ protoform, reflex }) => `${protoform}\t${reflex}`).join("\n")));
    await button("Find laws").click();
    await eventually(laws).not.toEqual([]);
    await button("Stop").click();
    await button("Stop").waitFor({ state: "detached" });
    expect(await laws()).not.toEqual([]);
    const trace = readFileSync(await downloaded("The search's trace"), "utf8");
    expect(JSON.parse(trace.trim().split("\n").at(-1)!)).toMatchObject({ stopReason: "interrupted" });
  });

  test("keeps work through a reload, and loses neither side's when two tabs edit it", async () => {
    await typeLaws(LAWS);
    await shows(".score", "60 of 66");
    await page.reload();
    await eventually(laws).toEqual(LAWS);

    const second = await context.newPage();
    await second.goto(empty);
    await eventually(() => laws(second)).toEqual(LAWS);
    await second.locator(".cm-content").fill("a > e");
    await second.getByText(/^\d+ broken$/).waitFor();
    await page.locator(".cm-content").fill("o > u");
    await shows(".alert", "Both are kept");
    await second.reload();
    await eventually(() => laws(second)).toEqual(["a > e"]);
    expect(await laws()).toEqual(["o > u"]);
  });

  test("saves a project that the command line reads, with a word marked as a loan", async () => {
    await typeLaws(LAWS);
    await page.getByRole("option").filter({ hasText: "*kumala" }).click();
    await page.getByLabel("Status").selectOption("loan");
    await shows("[role=option]", "sweet potato, loan");
    const project = await downloaded("The project");
    const { rules, words } = await commandLine("check", project, project);
    expect(rules).toEqual(LAWS);
    expect(words.find(({ gloss }) => gloss === "sweet potato")).toMatchObject({ aside: "loan" });
    expect(readFileSync(await downloaded("Laws for foma"), "utf8")).toContain("regex");
    expect(readFileSync(await downloaded("Report as a web page"), "utf8")).toContain("counterfeeding");
  });

  test("opens with a run in it, and keeps its glosses as text", async () => {
    const hostile = "</script><img src=x onerror=alert(1)>";
    const run = join(scratch(), "run");
    const list = save("list.tsv", readFileSync(HAWAIIAN, "utf8").replace("sweet potato", hostile));
    const { rules } = await commandLine("induce", list, "--out", run);
    await page.goto(await pageOf(run));
    await eventually(laws).toEqual(rules);
    await shows("[role=option]", hostile);
    expect(await page.locator("img[src=x]").count()).toBe(0);
  });

  test("reconstructs a family, and again with a protoform overruled", async () => {
    await button(/^Polynesian/).click();
    await search("Reconstruct");
    await shows("aside h2", "*mata");
    await page.getByRole("textbox", { name: "Protoform" }).fill("mataʔ");
    await button("Keep this protoform").click();
    await shows(".family-view .bar", "The table has changed");
    await button("Reconstruct again").click();
    await shows("aside h2", "*mataʔ");
    const tree = readFileSync(await downloaded("Tree in Newick"), "utf8");
    expect(tree).toMatch(/^\(.*Hawaiian.*Tongan.*\);/);
  });

  test("finds the stems and rules of an inflection table", async () => {
    await button(/^Turkish/).click();
    await search("Find laws");
    await shows(".score", "20 of 20");
    await shows("aside td", "/kitab/");
  });

  test("fits a narrow window, and names every control", async () => {
    await page.setViewportSize({ width: 420, height: 800 });
    await typeLaws(LAWS);
    await shows("[role=option]", "*kumala");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(420);
    const outline = await page.locator("body").ariaSnapshot();
    expect(outline).toMatch(/textbox "The laws/);
    expect(outline).not.toMatch(/- (button|textbox|searchbox|combobox|listbox|meter)(:|$| \[)/m);
  });
});
