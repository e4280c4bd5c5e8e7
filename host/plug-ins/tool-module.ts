import { Piscina } from "piscina";
import { InputError } from "../../src/input-error.ts";
import type { Hypothesis } from "../../src/search/hypothesis.ts";
import { describedBy, failureOf, type JsonSchema, type Tool } from "../../tools/define-tool.ts";
import { threadEntry } from "../thread-entry.ts";
import type { TaskAndSettings, ToolSet } from "./tool-set.ts";

const LOADING_SECONDS = 30;

export interface Posting {
  readonly path: string;
  readonly problem: TaskAndSettings;
}

export interface Call {
  readonly name: string;
  readonly input: unknown;
  readonly hypothesis: Hypothesis;
}

export type CallResult = { readonly json: string } | { readonly failure: string };

export type Card = Omit<Tool, "schema" | "run" | "summarise"> & { readonly parameters: JsonSchema };

/**
 * A module's tools, on a thread of their own. There an endless loop can be ended, and `process.exit` or a
 * stray exception takes only the thread with it. It is no sandbox: the module has the user's rights.
 */
export async function openToolModule(path: string, problem: TaskAndSettings): Promise<ToolSet> {
  const thread = new Piscina<Call | undefined, CallResult>({
    filename: threadEntry("tool-module"),
    workerData: { path, problem } satisfies Posting,
    minThreads: 1,
    maxThreads: 1,
    // Keeps the module's own timers and connections alive between calls.
    atomics: "disabled",
  });
  // The thread is replaced by itself, and the next call answers for what went wrong between calls.
  let stray: unknown;
  thread.on("error", (error) => {
    stray = error;
  });
  async function ask(call: Call | undefined, signal?: AbortSignal) {
    const answer = stray ? { failure: failureOf(stray) } : await thread.run(call, { signal });
    stray = undefined;
    if ("failure" in answer) throw new Error(answer.failure);
    return JSON.parse(answer.json);
  }

  const patience = AbortSignal.timeout(LOADING_SECONDS * 1000);
  try {
    const cards: Card[] = await ask(undefined, patience);
    if (cards.length === 0) throw new Error("it exports no tool");
    const tools = cards.map(
      ({ parameters, ...card }): Tool => ({
        ...card,
        schema: describedBy(parameters),
        run: (input, { hypothesis, signal }) => ask({ name: card.name, input, hypothesis }, signal),
      }),
    );
    return { tools, close: () => thread.destroy() };
  } catch (error) {
    await thread.destroy();
    const cause = patience.aborted ? `it did not load in ${LOADING_SECONDS} s` : failureOf(error);
    throw new InputError(`Cannot load the tools of ${path}: ${cause}`);
  }
}
