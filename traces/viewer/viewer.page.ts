/*!
 * Bundled in this page: Preact, uPlot, TanStack Virtual, Zod, pure-rand, imurmurhash and fastest-levenshtein
 * (MIT), parts of D3 (ISC; d3-ease BSD-3-Clause), and lru-cache (BlueOak-1.0.0).
 */
import "uplot/dist/uPlot.min.css";
import "./styles/base.css";
import "./styles/layout.css";
import "./styles/rows.css";
import "./styles/panels.css";
import { h, render } from "preact";
import { buildTrace } from "../reading/build-trace.ts";
import { App } from "./app.tsx";
import { unpack } from "./payload.ts";
import { Viewer } from "./viewer.ts";

async function open(page: HTMLElement) {
  const { events, ...source } = await unpack(document.getElementById("trace")!.textContent);
  const viewer = new Viewer(buildTrace(events, source));
  document.title = `${source.name} · Verner trace`;
  page.replaceChildren();
  render(h(App, { viewer }), page);
  // A long list takes a moment to derive, and the tree need not wait for it.
  requestAnimationFrame(() => setTimeout(() => viewer.loadWords()));
}

const page = document.getElementById("app")!;
open(page).catch((error) => {
  page.textContent = `This trace cannot be opened: ${error}`;
});
