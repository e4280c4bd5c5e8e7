import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { transform } from "esbuild";

const LOADERS = { "?raw": "text", "?inline": "dataurl", ".ts": "ts" };

/** Lets Node import the sources: TypeScript, and the files that it takes in as text or as a data URL. */
export async function load(url, context, nextLoad) {
  const loader = Object.entries(LOADERS).find(([ending]) => url.endsWith(ending))?.[1];
  if (!loader) return nextLoad(url, context);
  const sourcefile = fileURLToPath(url);
  const target = `node${process.versions.node}`;
  const options = { loader, sourcefile, format: "esm", target, sourcemap: "inline" };
  const { code } = await transform(await readFile(sourcefile), options);
  return { format: "module", source: code, shortCircuit: true };
}
