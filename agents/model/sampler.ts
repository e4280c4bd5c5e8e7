import pRetry from "p-retry";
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

/** A way to do without a parameter that a server refuses, and the words in which servers do so. */
interface Adaptation {
  readonly complaint: RegExp;
  readonly uses: (question: Question) => unknown;
  readonly change: Partial<Question>;
  readonly notice: string;
}

const ADAPTATIONS: readonly Adaptation[] = [
  {
    complaint: /max_(completion_)?tokens/i,
    uses: ({ renamesLimit }) => !renamesLimit,
    change: { renamesLimit: true },
    notice: "is sent the limit on tokens under its other name",
  },
  {
    complaint: /temperature/i,
    uses: ({ temperature }) => temperature !== undefined,
    change: { temperature: undefined },
    notice: "is asked without a temperature",
  },
  {
    complaint: /seed/i,
    uses: ({ seed }) => seed !== undefined,
    change: { seed: undefined },
    notice: "is asked without a seed",
  },
  {
    complaint: /\bn\b|n_cmpl|\bchoices?\b|candidate/i,
    uses: ({ samples }) => samples > 1,
    change: { samples: 1 },
    notice: "is asked for one sample at a time",
  },
  {
    complaint: /tool|function/i,
    uses: ({ tools }) => tools,
    change: { tools: undefined },
    notice: "is asked without tools",
  },
];

/**
 * Whether an answer may be the refusal of a parameter. OpenRouter refuses one with 404. llama-server does with 500, but
 * any mishap is a 500 too, and may mention tools. So that one must be worded as a refusal.
 */
const mayRefuse = ({ status, said }: NonNullable<ServerFault["answer"]>) =>
  [400, 404, 422].includes(status) ||
  (status === 500 &&
    /unsupported|not support|param\w* requires|(only|not)\b.*\ballowed|cannot use/i.test(said));

const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 30_000;

/** Waits that long, or until the signal is aborted. */
const pause = (ms: number, signal?: AbortSignal) =>
  new Promise((resolve) => {
    const timer = setTimeout(resolve, ms);
    signal?.addEventListener("abort", () => resolve(clearTimeout(timer)), { once: true });
  });

/** Gets samples from one model, through whatever its server does. */
export class Sampler {
  /** The adaptations in force, each with a notice that gives the server's reason. */
  readonly adapted = new Map<Adaptation, string>();

  constructor(
    private readonly model: string,
    private readonly server: Server,
    private readonly settings: ModelSettings,
    private readonly budget: TokenBudget,
  ) {}

  /** Throws only when it is aborted. */
  async sample(question: Question, signal?: AbortSignal): Promise<Samples> {
    const retried: string[] = [];
    let fault: ServerFault | undefined;
    const attempt = (samples: number, offset: number) =>
      this.persist({ ...question, samples, seed: (question.seed ?? 0) + offset }, retried, signal).then(
        (completion) => [completion],
        (error): Completion[] => {
          if (!(error instanceof ServerFault)) throw error;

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
    const attempt = async () => {
      const completion = await this.send(question, retried, {
        timeoutMs: this.settings.timeoutSeconds * 1000,
        signal,
      });
      this.budget.spend(completion.usage);
      return completion;
    };
    return pRetry(() => this.server.queue(attempt), {
      retries: this.settings.retries,
      minTimeout: FIRST_WAIT_MS,
      maxTimeout: LONGEST_WAIT_MS,
      randomize: true,
      signal,
      onFailedAttempt: async (error) => {
        if (!(error instanceof ServerFault) || !["passing", "no-server"].includes(error.kind)) throw error;
        if (error.retriesLeft === 0) return;
        retried.push(error.message);
        await pause(Math.min(error.answer?.waitMs ?? 0, LONGEST_WAIT_MS), signal);
      },
    });
  }

  /** One request, which is made again only without a parameter that the server refused. */
  async send(
    wanted: Question,
    retried: string[],
    limits: Parameters<typeof request>[3],
  ): Promise<Completion> {
    limits.signal?.throwIfAborted();
    if (this.budget.exhausted) throw new ServerFault("budget", "the token budget is spent");
    const question: Question = Object.assign(
      {},
      wanted,
      ...[...this.adapted.keys()].map(({ change }) => change),
    );
    try {
      return await request(this.model, this.server, question, limits);
    } catch (error) {
      const answer = error instanceof ServerFault && error.kind !== "context" ? error.answer : undefined;
      const adaptation =
        answer &&
        mayRefuse(answer) &&
        ADAPTATIONS.find(
          ({ uses, complaint }) => uses(question) && complaint.test(answer.param ?? answer.said),
        );
      if (!adaptation) throw error;
      const reason = `HTTP ${answer.status}: ${answer.said}`;
      if (!this.adapted.has(adaptation)) this.adapted.set(adaptation, `${adaptation.notice} (${reason})`);
      retried.push(reason);
      return this.send(wanted, retried, limits);
    }
  }
}
