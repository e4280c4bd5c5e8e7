import wasm from "@jitl/quickjs-wasmfile-release-sync/wasm";
import { startQuickJs } from "../tools/sandbox/quickjs.ts";

startQuickJs(wasm.buffer).then((answer) => {
  self.onmessage = ({ data }) => self.postMessage(answer(data));
  self.postMessage("ready");
}, reportError);
