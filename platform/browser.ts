import type { Platform } from "./platform.ts";
import sandboxSource from "./sandbox.browser.ts?worker";

let sandboxUrl: string | undefined;

export const platform: Platform = {
  startSandboxThread() {
    sandboxUrl ??= URL.createObjectURL(new Blob([sandboxSource], { type: "text/javascript" }));
    const worker = new Worker(sandboxUrl);
    return {
      post: (message) => worker.postMessage(message),
      receive: () =>
        new Promise((resolve, reject) => {
          worker.onmessage = ({ data }) => resolve(data);
          worker.onerror = ({ message }) => reject(new Error(`The sandbox failed: ${message}`));
        }),
      keepAlive() {},
      terminate: () => worker.terminate(),
    };
  },
  // A timer would do, but browsers slow timers down to one a second in a hidden tab.
  yieldToEvents: () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(port1.close());
      port2.postMessage(null);
    }),
  cpuTime: () => performance.now(),
  allowListeners() {},
};
