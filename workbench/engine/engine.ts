import type { CALLS, Reply, Request, SEARCHES } from "./calls.ts";
import source from "./engine.browser.ts?worker";
import type { Running } from "./searches.ts";

type Calls = typeof CALLS;
type Searches = typeof SEARCHES;
type SearchInput<Name extends keyof Searches> =
  Parameters<Searches[Name]> extends [Running, ...infer Input] ? Input : never;

const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));

/** A worker that runs Verner, so that the page never waits for it. */
export class Engine {
  private worker?: Worker;
  private readonly waiting = new Map<number, (reply: Reply) => void>();
  private asked = 0;

  call<Name extends keyof Calls>(name: Name, ...input: Parameters<Calls[Name]>) {
    return this.ask(name, input) as Promise<Awaited<ReturnType<Calls[Name]>>>;
  }

  search<Name extends keyof Searches>(name: Name, running: Running, ...input: SearchInput<Name>) {
    return this.ask(name, input, running) as ReturnType<Searches[Name]>;
  }

  private ask(name: string, input: unknown[], running?: Running): Promise<unknown> {
    const id = ++this.asked;
    const post = (request: Request) => this.started().postMessage(request);
    running?.signal.addEventListener("abort", () => post({ id, stop: true }));
    post({ id, name, input });
    return new Promise((resolve, reject) =>
      this.waiting.set(id, (reply) => {
        if ("progress" in reply) return running?.onProgress(reply.progress);
        this.waiting.delete(id);
        if ("error" in reply) reject(new Error(reply.error));
        else resolve(reply.value);
      }),
    );
  }

  private started(): Worker {
    if (!this.worker) {
      this.worker = new Worker(url);
      this.worker.onmessage = ({ data }: MessageEvent<Reply>) => this.waiting.get(data.id)?.(data);
      this.worker.onerror = ({ message }) => {
        // The next question starts another.
        this.worker?.terminate();
        this.worker = undefined;
        for (const [id, settle] of this.waiting)
          settle({ id, error: `The page's worker failed: ${message}` });
      };
    }
    return this.worker;
  }
}

/** One answers keystrokes, one weighs the evidence, and one searches, so that none holds another up. */
export const engines = { quick: new Engine(), thorough: new Engine(), searching: new Engine() };
