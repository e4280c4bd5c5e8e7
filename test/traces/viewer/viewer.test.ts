import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { launchChromium, noChromium } from "../../chromium.ts";
import { save, scratch, verner } from "../../cli/verner.ts";
import { KINDS, recordedRun } from "../recorded-runs.ts";
import { HOSTILE, SCRIPT, textOf } from "../scripted-run.ts";

async function pageOf(run: string) {
  const file = join(scratch(), "trace.html");
  expect(await verner(["trace", run, "--html", file])).toMatchObject({ status: 0 });
  return pathToFileURL(file).href;
}

describe.skipIf(noChromium)("the viewer, in Chromium", { tags: "slow" }, () => {
  let browser: Browser;
  let page: Page;
  let scripted: string;
  let mishaps: string[];

  beforeAll(async () => {
    scripted = await pageOf(save("trace.jsonl", textOf(SCRIPT)));
    browser = await launchChromium();
    page = await browser.newPage({ viewport: { width: 1400, height: 900 }, offline: true });
    page.setDefaultTimeout(20_000);
    page.on("pageerror", ({ message }) => mishaps.push(message));
    page.on("console", (message) => message.type() === "error" && mishaps.push(message.text()));
    page.on("request", (request) => /^(file|data|blob):/.test(request.url()) || mishaps.push(request.url()));
  });
  afterEach(() => expect(mishaps).toEqual([]));
  afterAll(() => browser.close());

  async function open(hash = "", url = scripted) {
    mishaps = [];
    await page.goto("about:blank");
    await page.goto(url + hash);
    await page.getByText(/^\d+ of \d+$/).waitFor();
  }
  const eventually = <T>(read: () => T | Promise<T>) => expect.poll(read, { timeout: 20_000 });
  const texts = (selector: string) => eventually(() => page.locator(selector).allTextContents());
  const shows = (selector: string, text: string) =>
    texts(selector).toContainEqual(expect.stringContaining(text));
  const listed = (...ids: string[]) => texts("[role=option] .row > :first-child").toEqual(ids);
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };

  /** The canvas's pixels that have the hue of a colour of the style sheet, and where the first is. */
  const inked = (name: string) =>
    page.locator(".map canvas").evaluate((canvas: HTMLCanvasElement, property) => {
      const hex = getComputedStyle(canvas).getPropertyValue(property).slice(1);
      const wanted = hex.match(/../g)!.map((byte) => Number.parseInt(byte, 16));
      const { data } = canvas.getContext("2d")!.getImageData(0, 0, canvas.width, canvas.height);
      const found = [];
      for (let at = 0; at < data.length; at += 4)
        if (data[at + 3]! > 99 && wanted.every((byte, i) => Math.abs(data[at + i]! - byte) < 4))
          found.push(at / 4);
      return { pixels: found.length, x: found[0]! % canvas.width, y: Math.floor(found[0]! / canvas.width) };
    }, `--${name}`);

  test("opens on the winning path and the best node, and unfolds what else was tried", async () => {
    await open();
    await listed("0", "1", "3");
    await shows("h2", "node 3");
    await page.getByRole("button", { name: "Show all that was tried" }).click();
    await listed("0", "2", "5", "1.3", "1.4", "1", "3", "4");
    await shows("[role=option]", "which costs 17.0 more than the best, node 3");
  });

  test("draws the winning path and the backtrack, and a click on a node selects it", async () => {
    await open("#node=0");
    await eventually(async () => (await inked("path")).pixels).toBeGreaterThan(200);
    expect((await inked("backtrack")).pixels).toBeGreaterThan(30);
    await page.locator(".map canvas").click({ position: await inked("best") });
    await shows("h2", "node 3");
    await shows(".backtracked", "no goal lowers the cost of 30.0");
  });

  test("zooms in on the selection, and follows it when it leaves the view", async () => {
    await open("#node=0");
    await page.getByLabel("Zoom in").click({ clickCount: 2 });
    await eventually(async () => (await inked("best")).pixels).toBe(0);
    await press("b");
    await eventually(async () => (await inked("best")).pixels).toBeGreaterThan(20);
  });

  test("plots the best by step, and a click goes to that step", async () => {
    await open();
    const { width } = (await page.locator(".u-over").boundingBox())!;
    await page.locator(".u-over").click({ position: { x: width / 4, y: 20 } });
    await texts(".plot figcaption span").toEqual(["Step 1", "cost 45.0", "reward 0.430"]);
    await shows("h2", "node 1");
  });

  test("shows a node's goal tree, with each proposal's code, verdict and words", async () => {
    await open("#node=0&tab=goals");
    await shows(".goals", "what became of *t?");
    await page.locator("summary", { hasText: "m > k" }).click();
    await shows(".proposal", "raises the cost by 25.00");
    await shows(".proposal .code", "new BasicAction({ /* 1.3 */ })");
    await shows(".proposal a .word", "limalimalikalimafive");
  });

  test("derives a word law by law, and Back closes it", async () => {
    await open("#node=3");
    await page.locator("a", { hasText: "louse" }).click();
    await texts(".derivation tr").toEqual(["kutuinput", "ʔutu1. k > ʔ", "ʔuku2. t > k", "ʔukutarget"]);
    await texts(".derivation .changed").toEqual(["ʔ", "k"]);
    await page.goBack();
    await texts(".derivation").toEqual([]);
  });

  test("filters by word, law, agent and verdict", async () => {
    await open();
    await page.getByLabel("word", { exact: true }).fill("star");
    await listed("1", "2", "4");
    await page.getByLabel("law", { exact: true }).fill("e>o");
    await listed("4");
    await page.getByRole("button", { name: "Clear" }).click();
    await page.getByLabel("agent").selectOption("tiny");
    await listed("1.4");
    await page.getByLabel("verdict").selectOption("kept");
    await shows(".empty", "Nothing in the search passes");
  });

  test("works from the keyboard, and keeps its place in the address", async () => {
    await open();
    await press("Home", "ArrowRight", "j");
    await shows("h2", "node 2");
    await press("]");
    await eventually(() => page.url()).toMatch(/#node=5$/);
    await page.reload();
    await shows("[aria-selected=true]", "t > k / _ V");
    await press("ArrowLeft");
    await listed("0", "1", "3");
    await press("b", "c");
    await texts(".cascade .law").toEqual(["k > ʔ", "t > k"]);
    await press("/", ..."louse", "Enter", "2");
    await texts("[role=option] .form").toEqual(["kutu", "ʔuku", "ʔuku"]);
  });

  test("keeps the filter and the choice of words in the address, and says when it names no node", async () => {
    await open("#view=words");
    await page.getByRole("button", { name: /not derived/ }).click();
    await page.getByLabel("word", { exact: true }).fill("star");
    await eventually(() => page.url()).toMatch(/word=star/);
    await page.reload();
    await shows("[aria-pressed=true]", "not derived");
    await open("#node=999");
    await shows("[role=alert]", "999");
  });

  test("says which word forces the order of two laws", async () => {
    await open("#node=3");
    await shows("aside", "counterfeeding");
  });

  test.each(["search", "words", "timeline"])(
    "has room for the list and the details at any width: %s",
    async (view) => {
      await open(`#view=${view}`);
      const body = page.locator("aside .body");
      for (const width of [360, 560, 561, 700, 860, 861, 1400]) {
        await page.setViewportSize({ width, height: 900 });
        const at = `at ${width} px`;
        const [shown, whole] = await body.evaluate(({ clientHeight, scrollHeight }) => [
          clientHeight,
          scrollHeight,
        ]);
        expect.soft(shown, at).toBeGreaterThanOrEqual(Math.min(whole!, 400));
        expect.soft((await body.boundingBox())!.y, at).toBeLessThan(800);
        expect.soft((await page.getByRole("listbox").boundingBox())!.height, at).toBeGreaterThan(100);
        expect
          .soft(await page.evaluate(() => document.documentElement.scrollWidth), at)
          .toBeLessThanOrEqual(width);
      }
    },
  );

  test("keeps a word in view when a proposal mends it, and chooses afresh for a new filter", async () => {
    await open("#view=words&node=0&show=not+derived");
    await shows(".etymology", "not derived at node 0");
    const word = (await page.locator(".etymology .form").first().textContent())!;
    await page.locator(".lines a", { hasText: "t > k" }).first().click();
    await shows(".etymology .badge.derived", "derived");
    await shows(".etymology", word);
    await shows("[aria-selected=true]", word);
    await page.getByLabel("word", { exact: true }).fill("star");
    await shows(".etymology", "star");
  });

  test("names the cascade that a proposal's figures refer to", async () => {
    await open("#node=3");
    await shows(".facts", "the cascade of node 1, with 1 law and a cost of 45.0");
    await shows("h3", "against node 1");
    await texts(".line.current > :nth-child(3)").toEqual(["1"]);
  });

  test("puts a disputed order apart from the forced ones", async () => {
    const laws = save("laws.txt", "a > e\nk > s / _ e\n");
    const words = save("words.tsv", "protoform\treflex\nkata\tsete\nkapa\tkepe\nkama\tkeme\nkena\tsene\n");
    const run = join(scratch(), "run");
    await verner(["induce", words, "--start", laws, "--steps", "0", "--out", run]);
    await open("#node=0&tab=cascade", await pageOf(run));
    await texts("h4").toEqual(["Disputed: the reverse fits as many words or more"]);
  });

  test("has a timeline with prompts, replies, tokens and errors", async () => {
    await open("#view=timeline");
    await shows("[role=option]", "timed out");
    await page.getByRole("option").filter({ hasText: "120 + 30" }).click();
    await texts(".message pre").toEqual(["Which law turns mata into maka?", HOSTILE]);
  });

  test("keeps glosses and reasons as text", async () => {
    await open("#proposal=1.4");
    await shows(".facts", HOSTILE);
    await press("2");
    await shows("[role=option]", HOSTILE);
    expect(await page.locator("img").count()).toBe(0);
    expect(await page.title()).toBe("trace.jsonl · Verner trace");
  });

  test("follows the system between light and dark, and can be switched", async () => {
    await open();
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await page.emulateMedia({ colorScheme: "dark" });
    await eventually(background).not.toBe(light);
    await press("t");
    await eventually(background).toBe(light);
    await page.emulateMedia({ colorScheme: "light" });
  });

  test("sets IPA in the font that it carries", async () => {
    const ipa = "t͡ʃʰɛ̃ːŋ̊ʷɡ͡bɤ̞ˈɚʕⁿd̪ʼǂβθχ˥˩";
    await open("#view=words", await pageOf(save("trace.jsonl", textOf(SCRIPT).replace("eye", ipa))));
    await shows(".row.word bdi.quiet", ipa);
    await page.evaluate(() => document.fonts.ready);
    const session = await page.context().newCDPSession(page);
    await session.send("DOM.enable");
    await session.send("CSS.enable");
    const { root } = await session.send("DOM.getDocument");
    const cell = await session.send("DOM.querySelector", {
      nodeId: root.nodeId,
      selector: ".row.word bdi.quiet",
    });
    expect((await session.send("CSS.getPlatformFontsForNode", cell)).fonts).toMatchObject([
      { isCustomFont: true },
    ]);
  });

  test.each(Object.keys(KINDS))("derives the words of a real run: %s", async (kind) => {
    const run = await recordedRun(kind);
    const { derived, tree } = JSON.parse((await verner(["trace", run, "--path", "--json"])).stdout);
    await open("#view=words", await pageOf(run));
    await shows(".bar button", `${derived} derived`);
    await press("1", "Home", "]");
    await page.locator("a .word").first().click();
    await shows(".dock .badge", `derived at node ${tree[1].node}`);
  });

  test("says what is wrong with a damaged node, and shows the others", async () => {
    await open(
      "#node=4",
      await pageOf(save("trace.jsonl", textOf(SCRIPT).replaceAll('"rule":"e > o"', '"rule":"e >> {"'))),
    );
    await texts("aside .empty.bad").toHaveLength(1);
    await press("k");
    await shows("h2", "node 3");
  });
});
