import { createRequire } from "node:module";

/**
 * The file through which a pool's threads load `NAME.worker.ts`. Piscina would `require` the module itself, and Node
 * aborts the whole process if a thread is ended in the middle of that. This file is CommonJS, and imports it.
 */
export const threadEntry = (name: string): string =>
  createRequire(import.meta.url).resolve(`#dist/cli/${name}.worker.cjs`);
