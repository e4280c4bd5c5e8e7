import { existsSync } from "node:fs";
import { chromium } from "playwright-core";

const CHROMIUM = process.env.CHROMIUM ?? "/usr/bin/chromium";

export const noChromium = !existsSync(CHROMIUM) && !process.env.CI;
if (noChromium) console.warn(`Tests in a browser are skipped: there is no ${CHROMIUM}. Set CHROMIUM to one.`);

export const launchChromium = () => chromium.launch({ executablePath: CHROMIUM });
