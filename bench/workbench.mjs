// Times a keystroke in the workbench, from the key to the new score on screen: node bench/workbench.mjs
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { workbenchHtml } from "verner";
import { inventedLanguage } from "./invented-language.mjs";

const [WORDS, LAWS, KEYSTROKES] = [1000, 50, 40];

const { seen, laws } = inventedLanguage(1, WORDS, { changes: 16 });
const others = [..."ptkbdmnsl"].flatMap((left) => [..."aeiou"].map((right) => `v > w / ${left} _ ${right}`));
const cascade = [...laws, ...others].slice(0, LAWS - 1);

const folder = mkdtempSync(join(tmpdir(), "verner-bench-"));
const [list, html] = [join(folder, "list.tsv"), join(folder, "page.html")];
writeFileSync(list, seen.map(({ protoform, reflex }) => `${protoform}\t${reflex}`).join("\n"));
writeFileSync(html, await workbenchHtml(list));

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
const page = await browser.newPage();
await page.goto(pathToFileURL(html).href);
await page.getByRole("button", { name: "laws", exact: true }).click();
await page.locator(".cm-content").fill(["a > a", ...cascade].join("\n"));
await page.getByText(/^\d+ mended$/).waitFor();
await page.keyboard.press("Control+Home");
await page.keyboard.press("End");

/** Starts to time from the next key to the next change of the score. */
const watch = () => {
  window.delay = new Promise((resolve) =>
    addEventListener(
      "keydown",
      ({ timeStamp }) =>
        new MutationObserver(() => resolve(performance.now() - timeStamp)).observe(
          document.querySelector(".score meter"),
          { attributes: true },
        ),
      { once: true, capture: true },
    ),
  );
};

// Each key makes the first law double every a, or stop doing so. So every later law runs again.
const delays = [];
await page.keyboard.type(" ");
for (let stroke = 0; stroke < KEYSTROKES; stroke++) {
  await page.waitForTimeout(200);
  await page.evaluate(watch);
  await page.keyboard.press(stroke % 2 ? "Backspace" : "a");
  delays.push(await page.evaluate(() => window.delay));
}
await browser.close();
rmSync(folder, { recursive: true });

delays.sort((a, b) => a - b);
const at = (share) => Math.round(delays[Math.floor(share * (KEYSTROKES - 1))]);
console.log(
  `${WORDS} words and ${LAWS} laws: ${at(0.5)} ms at the median, ${at(0.95)} ms at the 95th percentile.`,
);
