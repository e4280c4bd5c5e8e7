import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { gzipSync } from "node:zlib";

const built = (name: string) =>
  readFile(createRequire(import.meta.url).resolve(`#dist/pages/${name}`), "utf8");

/**
 * One of the built pages as a file that needs nothing else. Its data is in it as base64, so no word or reply can be
 * read as markup, and its policy lets it run its own script and reach no address.
 */
export async function pageHtml(name: "viewer" | "workbench", title: string, data: unknown): Promise<string> {
  const [script, style] = await Promise.all([built(`${name}.page.js`), built(`${name}.page.css`)]);
  const hash = createHash("sha256").update(script).digest("base64");
  const threads = name === "workbench" ? " 'wasm-unsafe-eval'; worker-src blob:" : "";
  const policy = `default-src 'none'; script-src 'sha256-${hash}'${threads}; style-src 'unsafe-inline'; font-src data:; img-src data:`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<link rel="icon" href="data:,">
<title>${title}</title>
<style>${style}</style>
</head>
<body>
<div id="app"><p class="empty">Opening. This page needs JavaScript.</p></div>
<script id="data" type="application/gzip">${gzipSync(JSON.stringify(data), { level: 3 }).toString("base64")}</script>
<script>${script}</script>
</body>
</html>
`;
}
