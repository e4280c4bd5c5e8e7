import releaseSync from "@jitl/quickjs-wasmfile-release-sync";
import { newQuickJSWASMModuleFromVariant, newVariant, type QuickJSWASMModule } from "quickjs-emscripten-core";
import { type GuestSound, guest } from "./guest.ts";

/** With `sounds`, the programs may define functions, and get a runtime of their own. */
export interface Request {
  readonly programs: readonly string[];
  readonly sounds?: readonly GuestSound[];
}

/** After a `fault` nothing in this thread can be trusted. */
export type Reply = { readonly lines: string } | { readonly fault: "time" | "memory" | "size" };

const PAGES_PER_MB = 16;
const STACK_BYTES = 64 * 1024;
/** QuickJS ticks every 10,000 calls and jumps. Counting them makes the limit the same on every machine. */
const TICKS = 200;
const REPLY_CHARACTERS = 1_000_000;

function open(quickJs: QuickJSWASMModule, sounds: readonly GuestSound[], interruptHandler?: () => boolean) {
  const runtime = quickJs.newRuntime({ maxStackSizeBytes: STACK_BYTES, interruptHandler });
  const context = runtime.newContext();
  const start = `((run) => (text) => run(JSON.parse(text)))((${guest})(${JSON.stringify(sounds)}))`;
  const entry = context.unwrapResult(context.evalCode(start));
  return {
    run: (programs: readonly string[]) =>
      context
        .newString(JSON.stringify(programs))
        .consume((text) => context.unwrapResult(context.callFunction(entry, context.undefined, text)))
        .consume((lines) => context.getString(lines)),
    close() {
      entry.dispose();
      context.dispose();
      runtime.dispose();
    },
  };
}

function isolate(
  quickJs: QuickJSWASMModule,
  programs: readonly string[],
  sounds: readonly GuestSound[],
): Reply {
  let ticks = 0;
  try {
    const { run, close } = open(quickJs, sounds, () => ++ticks > TICKS);
    const lines = run(programs);
    if (ticks > TICKS) return { fault: "time" };
    if (lines.length > REPLY_CHARACTERS) return { fault: "size" };
    close();
    return { lines };
  } catch {
    return { fault: ticks > TICKS ? "time" : "memory" };
  }
}

/** Loads QuickJS on this thread, from its package or from `wasmBinary`, and gives the function that runs programs. */
export async function startQuickJs(wasmBinary?: ArrayBuffer): Promise<(request: Request) => Reply> {
  // QuickJS's own memory limit does not hold, so the cap is on the memory that it is given.
  const wasmMemory = new WebAssembly.Memory({ initial: 16 * PAGES_PER_MB, maximum: 48 * PAGES_PER_MB });
  // The package declares its default export as CommonJS would have it.
  const variant = releaseSync as unknown as typeof releaseSync.default;
  const quickJs = await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory, wasmBinary }));
  // Declarations can leave no mark on a context, so they share one, which costs a fraction of opening it.
  const shared = open(quickJs, []);
  return ({ programs, sounds }) =>
    sounds ? isolate(quickJs, programs, sounds) : { lines: shared.run(programs) };
}
