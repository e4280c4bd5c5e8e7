import { symlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { save } from "../../cli/verner.ts";

/** Saves a tool module that has `z`, and can import the project's dependencies. */
export function moduleWith(source: string) {
  const path = save("tool.mjs", `import { z } from "zod";\n${source}`);
  symlinkSync(resolve("node_modules"), join(dirname(path), "node_modules"));
  return path;
}
