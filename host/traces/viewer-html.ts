import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import type { Trace } from "../../traces/reading/trace.ts";
import type { Payload } from "../../traces/viewer/payload.ts";

const built = (name: string) =>
  readFile(createRequire(import.meta.url).resolve(`#dist/pages/${name}`), "utf8");

/**
 * The viewer as one page that needs nothing else. The trace is in it as base64, so no word or reply can
 * be read as markup, and the page's policy lets it run its own script and reach no address.
 */
export async function traceHtml({ name, events, cutOff }: Trace): Promise<string> {
  const [script, style] = await Promise.all([built("viewer.page.js"), built("viewer.page.css")]);
  // Pages are passed on, and the folders above a run are no part of it.
  const payload: Payload = { name: basename(name), events, cutOff };
  const hash = createHash("sha256").update(script).digest("base64");
  const policy = `default-src 'none'; script-src 'sha256-${hash}'; style-src 'unsafe-inline'; font-src data:; img-src data:`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<link rel="icon" href="data:,">
<title>Verner trace</title>
<style>${style}</style>
</head>
<body>
<div id="app"><p class="empty">Opening the trace. This page needs JavaScript.</p></div>
<script id="trace" type="application/gzip">${gzipSync(JSON.stringify(payload), { level: 3 }).toString("base64")}</script>
<script>${script}</script>
</body>
</html>
`;
}
