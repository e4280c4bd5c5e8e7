import { digest } from "../../src/digest.ts";
import { InputError } from "../../src/input-error.ts";
import { MODEL } from "../../src/search/hypothesis.ts";
import type { ModelCall, TraceEvent } from "../../traces/events.ts";
import type { PastCalls, Situation } from "../contracts.ts";
import type { TokenBudget } from "./budget.ts";
import { keyRefusal, ServerFault } from "./faults.ts";
import type { Model, ModelSettings } from "./options.ts";
import { type Question, type Reply, TIMED_OUT } from "./request.ts";
import { Sampler, type Samples } from "./sampler.ts";
import { checkKey, type Server, serverOf } from "./server.ts";

export interface Replies {
  readonly replies: readonly Reply[];
  /** Why replies are missing, if any are. */
  readonly error?: string;
  readonly tooLong: boolean;
}

export type Asking = Pick<Question, "messages" | "samples" | "tools"> & { readonly goal?: string };

const GREETING: Question = { messages: [{ role: "user", content: "Say OK." }], samples: 1, replyTokens: 16 };
/** Longer than it takes to give up on connecting. A server that is slower may be loading the model. */
const GREETING_MS = 12_000;
const MAX_NOTICES = 4;
const NOTHING = { replies: [], usage: { inputTokens: 0, outputTokens: 0 }, retried: [] };

/** A stored call without its place in the old trace. */
const bare = ({ format, seq, time, step, ...call }: ModelCall & Partial<Extract<TraceEvent, ModelCall>>) =>
  call;

/** One model as agents see it. Every question is traced with its replies, and is asked of the server only once. */
export class ChatModel {
  /** The author of its proposals. */
  readonly name: string;
  private readonly server: Server;
  private readonly sampler: Sampler;
  private readonly stored: Map<string | undefined, ModelCall>;
  private readonly noticed = new Set<string>();
  private readonly failures = new Set<string>();
  /** Made before there was a trace to write it to. */
  private greeting?: ModelCall;
  private unanswered = 0;

  constructor(
    private readonly model: Model,
    private readonly settings: ModelSettings,
    private readonly budget: TokenBudget,
    /** After this many unanswered questions in a row, waiting out each further one would only stall the search. */
    private readonly patience: number,
    private readonly past?: PastCalls,
  ) {
    const namesakes = settings.models.filter(({ name }) => name === model.name);
    this.name = `${MODEL}${model.name}${namesakes.length > 1 ? `#${namesakes.indexOf(model) + 1}` : ""}`;
    this.server = serverOf(model, settings);
    this.sampler = new Sampler(model.name, this.server, settings, budget);
    // A replay repeats failures too. A resumed run tries those questions again.
    const usable = past?.calls.filter((call) => past.offline || call.replies.length > 0);
    this.stored = new Map(usable?.map((call) => [call.key, bare(call)]));
  }

  get givenUp(): boolean {
    return this.unanswered >= this.patience;
  }

  /** Makes one tiny request, so that a wrong key, name or URL is found before the search and not after it. */
  async greet(): Promise<void> {
    const key = this.keyOf(GREETING);
    if (!this.past?.offline) {
      checkKey(this.model, this.server);
      const started = performance.now();
      const timeoutMs = Math.min(GREETING_MS, this.settings.timeoutSeconds * 1000);
      const asked = this.server.queue(() => this.sampler.send(GREETING, [], { timeoutMs }));
      const outcome = await asked.catch((fault: ServerFault) => {
        if (fault.kind === "setup" || fault.kind === "no-server") throw new InputError(fault.message);
        // Nothing in a greeting can offend, so it is the user who is forbidden.
        if (fault.answer?.status === 403)
          throw new InputError(keyRefusal(this.model.name, this.server, fault.message));
        return { fault };
      });
      this.stored.set(key, this.callOf(GREETING, { ...NOTHING, ...outcome }, started));
    }
    // A server that hangs from the start gets one more question, in case it was only loading its model.
    if (this.stored.get(key)?.error?.startsWith(TIMED_OUT)) this.unanswered = this.patience - 1;
    if (this.past?.spent.inputTokens) return;
    this.greeting = this.stored.get(key);
    if (this.greeting?.usage) this.budget.spend(this.greeting.usage);
  }

  async ask(situation: Situation, { goal, ...asking }: Asking): Promise<Replies> {
    const { emit, seed, signal } = situation;
    if (this.greeting) emit(this.greeting);
    this.greeting = undefined;
    const { temperature, replyTokens } = this.settings;
    // Neighbouring jobs have neighbouring seeds, and each sample needs one of its own, in 31 bits.
    const question = { ...asking, temperature, replyTokens, seed: Math.imul(seed, 4099) >>> 2 };
    let call = this.stored.get(this.keyOf(question));
    if (call) this.budget.spend(call.usage ?? NOTHING.usage);
    else call = await this.askServer(question, signal);
    emit({ ...call, goal });

    const { servedBy, error, fault, replies, endings = [] } = call;
    if (servedBy && !servedBy.toLowerCase().includes(this.model.name.toLowerCase()))
      this.notify(situation, `is answered by a model that its server calls ${JSON.stringify(servedBy)}`);
    for (const notice of this.sampler.adapted.values())
      emit({ type: "notice", message: `${this.name} ${notice}` });
    if (replies.length > 0) this.unanswered = 0;
    else if (fault !== "context" && fault !== "budget")
      this.countFailure(situation, error!, fault === "setup");
    return {
      replies: replies.map((text, i) => ({ text, ...endings[i]! })),
      error,
      tooLong: fault === "context",
    };
  }

  /** Tells the user, once for each message and only a few times in all. */
  notify({ emit }: Situation, message: string): void {
    if (this.noticed.has(message) || this.noticed.size >= MAX_NOTICES) return;
    this.noticed.add(message);
    emit({ type: "notice", message: `${this.name} ${message}` });
  }

  /** A key that is withdrawn, or credit that runs out, is `final`. What the search has found so far is kept. */
  private countFailure({ emit }: Situation, error: string, final: boolean): void {
    if (this.givenUp) return;
    const tell = (message: string) =>
      emit({ type: "notice", message: `${this.name} ${message}`, failure: true });
    if (this.failures.size < MAX_NOTICES && this.failures.add(error)) tell(`gave no answer: ${error}`);
    this.unanswered = final ? this.patience : this.unanswered + 1;
    if (this.givenUp) tell(`keeps failing to answer (${error}), and is given up`);
  }

  private async askServer(question: Question, signal?: AbortSignal): Promise<ModelCall> {
    if (this.past?.offline)
      throw new InputError(
        `The run holds no reply of ${this.name} to a question that its replay asks. A replay needs the very same ` +
          "questions, so it cannot follow a run that was made with another release's prompts or search, or with a " +
          "tool that now answers otherwise. The run can still be read with verner trace, and continued with verner fork.",
      );
    const started = performance.now();
    const samples = this.givenUp
      ? { ...NOTHING, fault: new ServerFault("refused", "it was given up") }
      : await this.sampler.sample(question, signal);
    // With no symbolic result to keep, the run stops here, and can be resumed once the key or the account is mended.
    if (samples.fault?.kind === "setup" && this.settings.alone) throw new InputError(samples.fault.message);
    return this.callOf(question, samples, started);
  }

  private keyOf(question: Question): string {
    return digest(JSON.stringify([this.name, question]));
  }

  private callOf(question: Question, samples: Samples, started: number): ModelCall {
    const { replies, usage, retried, fault, servedBy } = samples;
    return {
      type: "model_call",
      model: this.model.name,
      agent: this.name,
      key: this.keyOf(question),
      messages: question.messages,
      replies: replies.map(({ text }) => text),
      endings: replies.map(({ text, ...ending }) => ending),
      usage,
      retried,
      error: fault?.message,
      fault: fault?.kind,
      servedBy: servedBy?.slice(0, 200),
      ms: Math.round(performance.now() - started),
    };
  }
}
