import { once, setMaxListeners } from "node:events";
import { createRequire } from "node:module";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import type { Platform } from "./platform.ts";

export const platform: Platform = {
  startSandboxThread() {
    const worker = new Worker(createRequire(import.meta.url).resolve("#dist/cli/sandbox.worker.js"), {
      resourceLimits: { stackSizeMb: 4 },
      env: {},
      execArgv: [],
    });
    return {
      post: (message) => worker.postMessage(message),
      receive: async () => (await once(worker, "message"))[0],
      keepAlive: (keep) => (keep ? worker.ref() : worker.unref()),
      terminate: () => worker.terminate(),
    };
  },
  yieldToEvents: () => setImmediate(),
  cpuTime() {
    const { user, system } = process.cpuUsage();
    return (user + system) / 1000;
  },
  allowListeners: (signal) => setMaxListeners(0, signal),
};
