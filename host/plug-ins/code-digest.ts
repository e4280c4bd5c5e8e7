import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { digestOf } from "../user-state.ts";

const QUOTED_FILE = /(?<=["'`])[^"'`\n\0]{1,200}\.\w{1,8}(?=["'`])/g;
const SOURCE = /\.(?:[cm]?[jt]s|json|py)$/i;

/**
 * A digest of some tool modules or MCP configurations, and of the files that they name in quotes, such as their own
 * modules and data. Installed packages are not followed.
 */
export function codeDigest(paths: readonly string[]): string | undefined {
  if (paths.length === 0) return undefined;
  const files = new Set(paths);
  const contents: Buffer[] = [];
  for (const path of files) {
    if (!existsSync(path) || !statSync(path).isFile()) continue;
    const content = readFileSync(path);
    contents.push(content);
    if (SOURCE.test(path))
      for (const name of content.toString().match(QUOTED_FILE) ?? []) files.add(resolve(dirname(path), name));
  }
  return digestOf(...contents).slice(0, 32);
}
