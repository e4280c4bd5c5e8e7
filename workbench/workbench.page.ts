/*!
 * Bundled in this page: Preact, CodeMirror, uPlot, TanStack Virtual, LangChain, LangGraph, QuickJS, Zod, Papa Parse and
 * others (MIT), idb-keyval (Apache-2.0), parts of D3 (ISC, BSD-3-Clause), and lru-cache (BlueOak-1.0.0).
 */

import "./no-eval.ts";
import { h, render } from "preact";
import type { Project } from "../src/formats/project.ts";
import { unpack } from "../traces/viewer/payload.ts";
import { App } from "./app.tsx";
import { restore } from "./keeping.ts";
import { listen } from "./page-events.ts";
import { reporting } from "./state.ts";

async function start(page: HTMLElement) {
  const embedded = await unpack<Project | null>(document.getElementById("data")!.textContent);
  await reporting(restore(embedded));
  listen(page);
  page.replaceChildren();
  render(h(App, { embedded }), page);
}

const page = document.getElementById("app")!;
start(page).catch((error) => {
  page.textContent = `The workbench cannot be opened: ${error}`;
});
