/*!
 * Bundled in this page: Preact, uPlot, TanStack Virtual, Zod, pure-rand, imurmurhash and fastest-levenshtein
 * (MIT), parts of D3 (ISC; d3-ease BSD-3-Clause), and lru-cache (BlueOak-1.0.0).
 */
import "./styles/page.css";
import { h, render } from "preact";
import { unpack } from "./payload.ts";
import { keepInAddress } from "./route.ts";
import { TraceViewer } from "./trace-viewer.tsx";

async function open(page: HTMLElement) {
  const payload = await unpack(document.getElementById("data")!.textContent);
  document.title = `${payload.name} · Verner trace`;
  keepInAddress();
  page.replaceChildren();
  render(h(TraceViewer, payload), page);
}

const page = document.getElementById("app")!;
open(page).catch((error) => {
  page.textContent = `This trace cannot be opened: ${error}`;
});
