import { register } from "node:module";

// This runs before each test file, and a worker serves many.
const REGISTERED = Symbol.for("verner.typescript-hook");
if (!(REGISTERED in globalThis)) register("./typescript-hook.mjs", import.meta.url);
Object.assign(globalThis, { [REGISTERED]: true });
process.setSourceMapsEnabled(true);
