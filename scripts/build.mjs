// Builds dist/: the library, the command line with its worker threads, and the pages of the viewer and the workbench.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";
import { forBrowser } from "./for-browser.mjs";

const LAYERS = ["src", "platform", "traces", "tools", "agents", "graphs", "host", "api", "cli", "workbench"];

/** These load binaries or files of their own, so they stay in node_modules. */
const UNBUNDLED = ["libsql", "@jitl/quickjs-wasmfile-release-sync", "pg", "pg-boss", "piscina", "open"];

const entries = (suffix) =>
  Object.fromEntries(
    LAYERS.flatMap((layer) => readdirSync(layer, { recursive: true }).map((path) => join(layer, path)))
      .filter((path) => path.endsWith(suffix))
      .map((path) => [basename(path, ".ts"), path]),
  );

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));

const forNode = {
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  loader: { ".md": "text", ".woff2": "dataurl" },
  // LangGraph's SQLite saver is bundled with this driver, because npm ignores the overrides of an installed package.
  alias: { "better-sqlite3": "libsql" },
};

for (const folder of ["library", "cli", "pages"])
  rmSync(join("dist", folder), { recursive: true, force: true });
await Promise.all([
  // The library shares the caller's copies of LangChain and zod.
  build({
    ...forNode,
    entryPoints: ["index.ts"],
    outdir: "dist/library",
    external: Object.keys(dependencies),
  }),
  // The command line carries its own, because loading LangChain file by file takes longer than most searches.
  build({
    ...forNode,
    entryPoints: { verner: "cli/main.ts", ...entries(".worker.ts") },
    outdir: "dist/cli",
    external: UNBUNDLED,
    minifyWhitespace: true,
    minifySyntax: true,
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
    },
  }),
  build({ ...forBrowser, entryPoints: entries(".page.ts"), outdir: "dist/pages" }),
]);

// host/thread-entry.ts says why a pool does not load its module directly.
for (const name of Object.keys(entries(".worker.ts")))
  writeFileSync(
    join("dist/cli", `${name}.cjs`),
    `module.exports = import("./${name}.js").then((worker) => worker.default);\n`,
  );
