import { parentPort } from "node:worker_threads";
import { startQuickJs } from "../tools/sandbox/quickjs.ts";

const answer = await startQuickJs();
parentPort!.on("message", (request) => parentPort!.postMessage(answer(request)));
parentPort!.postMessage("ready");
