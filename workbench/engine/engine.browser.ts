import "../no-eval.ts";
import { CALLS, type Reply, type Request, SEARCHES } from "./calls.ts";
import { inPageTerms } from "./page-terms.ts";
import type { Running } from "./searches.ts";

const running = new Map<number, AbortController>();
const reply = (message: Reply) => self.postMessage(message);

self.onmessage = async ({ data }: MessageEvent<Request>) => {
  const { id } = data;
  if ("stop" in data) return running.get(id)?.abort();
  const controller = new AbortController();
  running.set(id, controller);
  const controls: Running = { signal: controller.signal, onProgress: (progress) => reply({ id, progress }) };
  const call = ({ ...CALLS, ...SEARCHES } as Record<string, (...input: never[]) => unknown>)[data.name]!;
  try {
    reply({
      id,
      value: await call(...((data.name in SEARCHES ? [controls, ...data.input] : data.input) as never[])),
    });
  } catch (error) {
    reply({ id, error: inPageTerms((error as Error).message) });
  } finally {
    running.delete(id);
  }
};
