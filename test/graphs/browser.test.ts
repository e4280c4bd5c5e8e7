import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { search } from "../../graphs/search.ts";
import { forBrowser } from "../../scripts/for-browser.mjs";
import { launchChromium, noChromium } from "../chromium.ts";
import { save } from "../cli/verner.ts";
import { essence, specOf } from "../host/runs/invented.ts";

const spec = specOf();

describe.skipIf(noChromium)("the search, bundled and run in Chromium from a file with no network", () => {
  let browser: Browser;
  let page: Page;

  beforeAll(async () => {
    const options = { entryPoints: ["graphs/search.ts"], globalName: "verner", write: false };
    const script = save("verner.js", (await build({ ...forBrowser, ...options })).outputFiles[0].text);
    const html = `<meta charset="utf-8"><script src="${pathToFileURL(script)}"></script>`;
    browser = await launchChromium();
    page = await browser.newPage({ offline: true });
    await page.goto(pathToFileURL(save("page.html", html)).href);
  });
  afterAll(() => browser.close());

  test("finds the same laws as in Node, by the same steps", async () => {
    const inNode = await search(spec);
    const inBrowser = await page.evaluate((spec) => globalThis.verner.search(spec), spec);
    expect(inNode.rules.length).toBeGreaterThan(3);
    expect(essence(inBrowser)).toEqual({ ...essence(inNode), cost: expect.closeTo(inNode.cost, 6) });
  });

  test("reports each new best, and stops with the last", async () => {
    const { bests, result } = await page.evaluate(async (spec) => {
      const controller = new AbortController();
      const bests = [];
      const onBest = ({ rules }) => bests.push(rules) === 2 && controller.abort();
      return { bests, result: await globalThis.verner.search(spec, { signal: controller.signal, onBest }) };
    }, spec);
    expect(bests).toEqual([[], expect.arrayContaining([expect.stringContaining(" > ")])]);
    expect(result).toMatchObject({ stopReason: "interrupted", rules: bests[1] });
  });

  test("runs a coder's functions in QuickJS, and outlives those that never end", async () => {
    const { rules, failures } = await page.evaluate(async (spec) => {
      const action = (body) =>
        `new BasicAction({ predicates: [(x) => { ${body}; return x === "l"; }], changePos: [0], mappingFn: [() => "r"] });`;
      const bodies = ["for (;;);", "Array(2 ** 31).sort()", "(function f() { f(); })()", "self.close()", ""];
      const code = async () =>
        bodies.map((body) => ({ edits: [{ kind: "insert", at: 0, rule: action(body) }] }));
      const failures = [];
      const onEvent = ({ outcome, reason }) => outcome === "failed" && failures.push(reason);
      const options = { strategy: "beam", steps: 1, coders: [{ name: "wild", code }], onEvent };
      return { rules: (await globalThis.verner.search(spec, options)).rules, failures };
    }, spec);
    expect(rules).toEqual(["l > r"]);
    expect(failures).toHaveLength(4);
  });
});
