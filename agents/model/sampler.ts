import { setTimeout as sleep } from "node:timers/promises";
import pRetry from "p-retry";
import { InputError } from "../../src/input-error.ts";
import type { Usage } from "../../traces/events.ts";
import type { TokenBudget } from "./budget.ts";
import { ServerFault } from "./faults.ts";
import type { ModelSettings } from "./options.ts";
import { type Completion, type Question, type Reply, request } from "./request.ts";
import type { Server } from "./server.ts";

/** All that came of one question, however many requests it took. */
export interface Samples {
  readonly replies: readonly Reply[];
  readonly usage: Usage;
  /** What went wrong in requests that were then made again. */
  readonly retried: readonly string[];
  /** Why replies are missing, if any are. */
  readonly fault?: ServerFault;
  readonly servedBy?: string;
}

/** What compatible servers may lack, by how they complain of it. Requests then do without. */
const EXTRAS = {
  samples: /\bn\b|n_cmpl|choices?\b|candidate/i,
  tools: /tool|function/i,
  seed: /seed/i,
};
type Extra = keyof typeof EXTRAS;

const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 30_000;

/** Gets samples from one model, through whatever its server does. */
export class Sampler {
  private readonly lacks = new Set<Extra>();

  constructor(
    private readonly model: string,
    private readonly server: Server,
    private readonly settings: ModelSettings,
    private readonly budget: TokenBudget,
  ) {}

  /** Throws only for a wrong key, model name or URL, and when it is aborted. */
  async sample(question: Question, signal?: AbortSignal): Promise<Samples> {
    const retried: string[] = [];
    let fault: ServerFault | undefined;
    const attempt = (samples: number, offset: number) =>
      this.persist({ ...question, samples, seed: (question.seed ?? 0) + offset }, retried, signal).then(
        (completion) => [completion],
        (error): Completion[] => {
          if (!(error instanceof ServerFault)) throw error;
          if (error.kind === "setup") throw new InputError(error.message);
          fault = error;
          return [];
        },
      );

    const completions = await attempt(question.samples, 0);
    // A server that ignores `n` is asked for the rest one by one.
    const given = completions[0]?.replies.length ?? question.samples;
    const rest = Array.from({ length: question.samples - given }, (_, i) => attempt(1, given + i));
    completions.push(...(await Promise.all(rest)).flat());
    const total = (kind: keyof Usage) => completions.reduce((sum, { usage }) => sum + usage[kind], 0);
    return {
      replies: completions.flatMap(({ replies }) => replies),
      usage: { inputTokens: total("inputTokens"), outputTokens: total("outputTokens") },
      retried,
      fault,
      servedBy: completions[0]?.servedBy,
    };
  }

  private persist(question: Question, retried: string[], stop?: AbortSignal): Promise<Completion> {
    // The client never removes its listeners, so they go on a signal that is dropped with the question.
    const signal = stop && AbortSignal.any([stop]);
    return pRetry(() => this.server.queue(() => this.adapt(question, retried, signal)), {
      retries: this.settings.retries,
      minTimeout: FIRST_WAIT_MS,
      maxTimeout: LONGEST_WAIT_MS,
      randomize: true,
      signal,
      onFailedAttempt: async (error) => {
        if (!(error instanceof ServerFault) || !["passing", "no-server"].includes(error.kind)) throw error;
        if (error.retriesLeft === 0) return;
        retried.push(error.message);
        await sleep(Math.min(error.waitMs, LONGEST_WAIT_MS), undefined, { signal });
      },
    });
  }

  private async adapt(wanted: Question, retried: string[], signal?: AbortSignal): Promise<Completion> {
    signal?.throwIfAborted();
    if (this.budget.exhausted) throw new ServerFault("budget", "the token budget is spent");
    const question = {
      ...wanted,
      samples: this.lacks.has("samples") ? 1 : wanted.samples,
      tools: this.lacks.has("tools") ? undefined : wanted.tools,
      seed: this.lacks.has("seed") ? undefined : wanted.seed,
    };
    try {
      const timeoutMs = this.settings.timeoutSeconds * 1000;
      const completion = await request(this.model, this.server, question, { timeoutMs, signal });
      this.budget.spend(completion.usage);
      return completion;
    } catch (error) {
      // llama-server answers 500 where others answer 400.
      if (
        !(error instanceof ServerFault) ||
        error.kind === "context" ||
        !/^HTTP (400|422|500)/.test(error.message)
      )
        throw error;
      const used = {
        samples: question.samples > 1,
        tools: question.tools,
        seed: question.seed !== undefined,
      };
      const extra = (Object.keys(EXTRAS) as Extra[]).find(
        (name) => used[name] && EXTRAS[name].test(error.message),
      );
      if (!extra) throw error;
      this.lacks.add(extra);
      retried.push(error.message);
      return this.adapt(wanted, retried, signal);
    }
  }
}
