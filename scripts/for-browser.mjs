import { resolve } from "node:path";
import { build } from "esbuild";

/** Gives `import source from "./file.ts?worker"` the bundled file as text, to start a worker from a blob. */
const inlineWorkers = {
  name: "inline-workers",
  setup(bundler) {
    bundler.onResolve({ filter: /\?worker$/ }, ({ path, resolveDir }) => ({
      path: resolve(resolveDir, path.replace("?worker", "")),
      namespace: "worker",
    }));
    bundler.onLoad({ filter: /./, namespace: "worker" }, async ({ path }) => {
      const { outputFiles } = await build({ ...forBrowser, entryPoints: [path], write: false });
      return { contents: outputFiles[0].text, loader: "text" };
    });
  },
};

/** esbuild's options for one script that holds all it needs, so that a page opened from disk can run it. */
export const forBrowser = {
  bundle: true,
  minify: true,
  format: "iife",
  platform: "browser",
  loader: { ".wasm": "binary", ".woff2": "dataurl", ".md": "text", ".tsv": "text", ".csv": "text" },
  define: {
    // QuickJS works out the address of its WebAssembly even when it is given the bytes.
    "import.meta.url": '"file:///"',
    // LangChain's schema validator joins the origin and the path as it loads. In a blob: worker that is no valid address.
    "self.location": "undefined",
  },
  plugins: [inlineWorkers],
};
