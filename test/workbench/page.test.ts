import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, BrowserContext, FrameLocator, Page } from "playwright-core";
import { workbenchHtml } from "verner";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { launchChromium, noChromium } from "../chromium.ts";
import { save, vernerJson } from "../cli/verner.ts";
import { LAYERED_LAWS, LAYERED_WORDS, tableOf } from "../layered.ts";
import { WIDE } from "./projects.ts";

// The document and the engine are tested without a browser. These are the things that only a browser shows.

const HAWAIIAN = resolve("examples/hawaiian.tsv");
const LAWS = ["{h, ʔ} > ∅", "k > ʔ", "t > k", "ŋ > n", "{f, s} > h"];
const HOSTILE = "</script><img src=x onerror=alert(1)>";
const PATIENCE = 60_000;

describe.skipIf(noChromium)("the workbench, in Chromium", { tags: "slow", timeout: 3 * PATIENCE }, () => {
  const pages: Record<string, string> = {
    "/framed":
      '<iframe sandbox="allow-scripts allow-downloads" src="/family" width="1200" height="700"></iframe>',
  };
  const server = createServer(({ url }, response) =>
    response.setHeader("content-type", "text/html").end(pages[url!]),
  );
  let [origin, mishaps] = ["", [] as string[]];
  let browser: Browser;
  let context: BrowserContext;
  let tab: Page;
  let page: Page | FrameLocator;

  beforeAll(async () => {
    pages["/list"] = await workbenchHtml(
      save("list.tsv", readFileSync(HAWAIIAN, "utf8").replace("sweet potato", HOSTILE)),
    );
    pages["/family"] = await workbenchHtml(save("family.tsv", WIDE));
    await once(server.listen(0, "127.0.0.1"), "listening");
    origin = `http://127.0.0.1:${server.address().port}`;
    browser = await launchChromium();
  });
  beforeEach(async () => {
    mishaps = [];
    context = await browser.newContext({ viewport: { width: 1280, height: 800 } });
    context.setDefaultTimeout(PATIENCE);
    context.on("weberror", (thrown) => mishaps.push(thrown.error().message));
    context.on(
      "request",
      (request) =>
        request.isNavigationRequest() ||
        /^(data|blob):|favicon/.test(request.url()) ||
        mishaps.push(request.url()),
    );
    page = tab = await context.newPage();
  });
  afterEach(async () => {
    await context.close();
    expect(mishaps).toEqual([]);
  });
  afterAll(() => [server.close(), browser.close()][1]);

  const eventually = <T>(read: () => T | Promise<T>) =>
    expect.poll(read, { timeout: PATIENCE, interval: 20 });
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const shows = (selector: string, text: string) =>
    eventually(() => page.locator(selector).allTextContents()).toContainEqual(expect.stringContaining(text));
  const laws = async (within = page) =>
    (await within.locator(".cm-line:not(:has(.cm-placeholder))").allTextContents()).filter(Boolean);
  const word = (text: string) =>
    page.locator(".word-list[aria-busy=false]").getByRole("option").filter({ hasText: text });
  const focused = () =>
    tab.evaluate(() => document.activeElement!.ariaLabel ?? document.activeElement!.textContent);
  const fileOf = (name: string) => pathToFileURL(save("verner.html", pages[name])).href;

  /** `fill` selects behind the editor's back, so a redraw can drop the selection before the text comes. */
  async function retype(text: string, within = tab) {
    await within.locator(".cm-content").press("Control+a");
    await within.keyboard.insertText(text);
  }

  async function typeLaws() {
    await button("laws").click();
    await retype(LAWS.join("\n"));
    await shows(".score", "55 of 66");
  }

  async function saved() {
    const [download] = await Promise.all([tab.waitForEvent("download"), button("Save").click()]);
    return save("saved.verner", readFileSync(await download.path()));
  }

  test("over HTTP with a port, finds the laws that the command line finds, and saves a project for it", async () => {
    await tab.goto(`${origin}/list`);
    await button("Find laws").click();
    await shows("footer", "The search is done");
    const { rules } = await vernerJson(["induce", HAWAIIAN]);
    expect(await laws()).toEqual(rules);
    expect(await focused()).toBe("Search on");
    await shows("[role=option]", HOSTILE);
    await shows("footer", "Not saved to a file");
    expect(await vernerJson(["check", await saved()])).toMatchObject({ rules });
    await shows("footer", "Saved to a file");
    await button("trace").click();
    await shows(".trace [role=option]", "t > k");
    await button("Undo").click();
    await eventually(laws).toEqual([]);
    await shows("footer", "Changed since");
  });

  test("shows a layer of loans in the cascade and on its words, and a word's layer is set by hand", async () => {
    pages["/loans"] = await workbenchHtml(save("loans.tsv", tableOf(LAYERED_WORDS)));
    await tab.goto(`${origin}/loans`);
    await button("laws").click();
    await retype(LAYERED_LAWS);
    await shows(".score", "13 of 13");
    await page.locator(".cm-line", { hasText: "@stratum" }).click();
    await shows(".detail", "would have changed 4 words");
    await page.locator(".detail").getByText("*kapitu > hapito").click();
    await shows(".detail h2", "layer learned");
    await shows(".derivation", "@adapt u > o");
    await page.getByLabel("Layer").selectOption("inherited");
    await shows(".score", "12 of 13");
    expect((await vernerJson(["check", await saved()])).strata[0].rows).toEqual([9, 10, 11, 12]);
  });

  test("from a file, types IPA everywhere, and each key and undo acts where the cursor is", async () => {
    await tab.goto(fileOf("/list"));
    await typeLaws();
    await page.locator(".cm-line").nth(3).click();
    await button("Lock").click();
    await page.locator(".cm-line").nth(3).click();
    await tab.keyboard.type(" / _ t\\_\\s\\h");
    await tab.keyboard.press("Enter");
    await button("IPA keys").click();
    await button("ʷ").click();
    await tab.keyboard.type(" \\0");
    await shows(".cm-line.locked", "ŋ > n / _ t͡ʃʰʷ ∅");
    await tab.keyboard.press("Control+z");
    await eventually(laws).toEqual(LAWS);
    await shows(".cm-line.locked.chosen", "ŋ > n");

    await word("*kumala").click();
    await page.getByLabel("reflex", { exact: true }).fill("");
    await shows(".detail", "This row does not give a word");
    await tab.keyboard.type("\\qumala");
    await shows(".detail h2", "*kumala > ʔumala");
    await page.getByLabel("protoform", { exact: true }).press("Control+z");
    await shows("footer", "Nothing to undo in this field");
    await page.getByLabel("Find a word").press("Control+z");
    expect(await page.getByLabel("reflex", { exact: true }).inputValue()).toBe("ʔumala");
    await shows(".score", "56 of 66");

    await word("*rua").click();
    await button("Take it").first().click();
    await shows(".score", "61 of 66");
    expect(await focused()).toBe("Evidence");
  });

  test("keeps work through a reload in a search, through two tabs, and apart from another page's", async () => {
    await tab.goto(fileOf("/list"));
    await typeLaws();
    await button("Start afresh").click();
    await button("Stop").waitFor();
    await tab.reload();
    await eventually(laws).toEqual(LAWS);

    await retype("a > o");
    await shows(".score", "broken");
    const second = await context.newPage();
    await second.goto(tab.url());
    await retype("a > e", second);
    await second.getByText(/^\d+ of 66$/).waitFor();
    await eventually(
      async () => [await tab.evaluate(() => dispatchEvent(new Event("focus"))), await laws()][1],
    ).toEqual(["a > e"]);
    expect(await button("Undo").isEnabled()).toBe(false);

    await retype("i > e");
    await shows(".score", "mended");
    await retype("o > u", second);
    await second.getByText("Both are kept").waitFor();
    await tab.reload();
    await eventually(laws).toEqual(["i > e"]);
    expect(await laws(second)).toEqual(["o > u"]);

    await tab.goto(fileOf("/family"));
    expect(await page.getByLabel("The project's name").inputValue()).toBe("family");
  });

  test("in a sandboxed frame, which has no storage, reconstructs a family and edits a branch", async () => {
    await tab.goto(`${origin}/framed`);
    page = tab.frameLocator("iframe");
    await button("Reconstruct").click();
    await shows("footer", "The reconstruction is done");
    await shows("footer", "This browser keeps nothing");
    await page.getByLabel("Find a set").fill("tapu");
    await page.getByRole("textbox", { name: "Protoform" }).fill("tapuʔ");
    await shows(".alert", "have changed since");
    await page.getByRole("button", { name: "Reconstruct again" }).evaluate(async (search: HTMLElement) => {
      search.click();
      await Promise.resolve();
      search.click();
    });
    await shows("footer", "The earlier reconstruction stands");
    await button("Leave it to Verner").click();
    await page.locator("td.place button").first().click();
    await shows(".detail h2", "*t >");
    await button("laws").click();
    await page.getByRole("button", { name: /^North \+ East/ }).click();
    await page.locator(".cm-content").press("Control+End");
    await tab.keyboard.type("u > o");
    await eventually(() => page.locator(".of-daughter:has(.broken) > bdi").allTextContents()).toEqual([
      "North",
      "East",
    ]);
    await button("Projects").click();
    await page.locator(".kept .word").click();
    expect(readFileSync(await saved(), "utf8")).toContain('"text":"u > o","locked":true');
  });

  test("pins the other reading of a sound, and shows confidence and support", async () => {
    pages["/open"] = await workbenchHtml("examples/daughters.csv");
    await tab.goto(`${origin}/open`);
    await tab.evaluate(() =>
      new MutationObserver(() => {
        if (document.querySelector(".alert")) document.body.dataset.warned = "";
      }).observe(document.body, { childList: true, subtree: true }),
    );
    await button("Reconstruct").click();
    await page.getByLabel("Find a set").fill("canoe");
    await eventually(() => page.locator(".detail h2").textContent()).toMatch(/^\*waka .* confidence \d+%$/);
    expect(await page.locator("body").getAttribute("data-warned")).toBeNull();
    await page.locator("td.place button").first().click();
    await shows(".correspondences .chosen", "or *v");
    await page.getByLabel("Proto-sound").fill("\\");
    await tab.keyboard.type("b1");
    await shows(".pin", "*β for Tongan v : Samoan v : Māori w : Hawaiian w");
    await button("Undo").click();
    await button("Pin *v").click();
    await shows(".alert", "have changed since");
    await button("Reconstruct again").click();
    await shows(".detail h2", "*v > v : v : w : w");
    await button("*vaka").click();
    await shows(".detail h2", "canoe");
    await button("laws").click();
    await eventually(() => page.locator(".tree").textContent()).toMatch(/Hawaiian \d laws · support \d+%/);
    expect(JSON.parse(readFileSync(await saved(), "utf8")).pins).toMatchObject([{ text: "v" }]);
  });

  test("finds reflexes in a dictionary, adds them to the table, and keeps the dictionary", async () => {
    await tab.goto(`${origin}/list`);
    await typeLaws();
    await button("dictionary").click();
    await page.getByLabel("Run a word backwards").fill("ʔiko");
    await shows(".backwards", "*kito");
    const words = `Gloss,Form\nforebear,kupuna\n${HOSTILE},koʔokoʔo\near,pepeiao\n`;
    await page
      .getByRole("region", { name: "Dictionary" })
      .locator("input")
      .setInputFiles(save("words.csv", words));
    await page
      .getByLabel("Protoforms, a word to a line")
      .fill("*tupuna\tforebear\n*tokotoko\tstaff\n*fanau\tbirth");
    await eventually(() => page.getByLabel("Dictionary, a word to a line").inputValue()).toContain(
      "kupuna\tforebear",
    );
    await button("Find reflexes").click();
    await shows(".matches", "2 new matches");
    await shows(".match", HOSTILE);
    await button("Add all to the table").click();
    await button("laws").click();
    await shows(".score", "57 of 68");
    const project = await saved();
    expect((await vernerJson(["check", project])).words.at(-1).protoform).toMatch(
      /^t (u p u n a|o k o t o k o)$/,
    );
    expect(JSON.parse(readFileSync(project, "utf8")).dictionaries).toHaveLength(2);
  });

  test("at 420 px, shows what is chosen, and names every control", async () => {
    await tab.setViewportSize({ width: 420, height: 800 });
    await tab.goto(`${origin}/list`);
    await typeLaws();
    await word("*kumala").click();
    await shows(".detail h2", "*kumala");
    const { y, height } = await page.locator(".detail h2").boundingBox();
    expect(y + height).toBeLessThan(800);
    const { scrollWidth, scrollHeight } = await tab.evaluate(() => {
      const { scrollWidth, scrollHeight } = document.documentElement;
      return { scrollWidth, scrollHeight };
    });
    expect([scrollWidth, scrollHeight]).toEqual([420, 800]);
    const outline = await page.locator("body").ariaSnapshot();
    expect(outline).toMatch(/textbox "The laws/);
    expect(outline).not.toMatch(/- (button|textbox|searchbox|combobox|listbox|meter)(:|$| \[)/m);

    await retype("t > k / _ ∅");
    await shows(".detail", "left out: ∅ stands alone");
    await button("words").click();
    await page.getByLabel("Daughter", { exact: false }).last().selectOption({ label: "protoform" });
    const alert = await page.locator(".alert").boundingBox();
    expect(alert.y + alert.height).toBeLessThanOrEqual((await page.locator("footer").boundingBox()).y + 1);
  });
});
