import { parseRule } from "../../src/rules/parse.ts";
import { WHOLE_LIST } from "../../src/search/goal.ts";
import { rulesOf } from "../../src/search/hypothesis.ts";
import { jsonSchemaOf } from "../../tools/define-tool.ts";
import type { Assignment, Coder, Draft, Feedback, Situation } from "../contracts.ts";
import type { ChatModel, Replies } from "./chat-model.ts";
import { answerCalls, counterexamples, toolsFor } from "./coder-tools.ts";
import { lawPrompt } from "./law-prompt.ts";
import type { ModelSettings } from "./options.ts";
import { promptFrom } from "./prompt-files.ts";
import { draftOf, replyOf } from "./reply.ts";
import type { Message, Reply } from "./request.ts";

/** Begins the failure of a question that the server left unanswered, which the model cannot repair. */
const UNANSWERED = "no answer: ";
const FEWEST_WORDS = 4;

/** What a task says in refusing these tells a model which laws it takes. */
const KINDS_OF_LAW = ["a > e / _ j", "V > e", "∅ > e"].map((law) => parseRule(law));

const failed = (failure: string): Draft => ({ edits: [], failure });

function repairTurns(situation: Situation, { draft, edits, reason, broken }: Feedback): Message[] {
  const content = draft.edits.length > 0 ? replyOf(draft, situation.hypothesis.laws.length) : "…";
  const found = edits && counterexamples(situation, edits, broken);
  const complaint = found
    ? promptFrom("repair-broken", { laws: found.laws.join("\n"), words: found.words.join("\n") })
    : promptFrom("repair-failed", { reason: reason! });
  return [
    { role: "assistant", content },
    { role: "user", content: complaint },
  ];
}

/** One model's work on one assignment. */
class Coding {
  /** The paper's setting: the whole list, a law at the end, and no tools. */
  private readonly plain: boolean;

  constructor(
    private readonly model: ChatModel,
    private readonly settings: ModelSettings,
    private readonly situation: Situation,
    private readonly assignment: Assignment,
  ) {
    this.plain = settings.prompt === "short" || (assignment.appendOnly && assignment.goal.id === WHOLE_LIST);
  }

  /** Asks with fewer and fewer words for as long as the model's context is too small. */
  async drafts(examples: number): Promise<Draft[]> {
    const { feedback, samples } = this.assignment;
    const messages: Message[] = [
      { role: "user", content: this.prompt(examples) },
      ...(feedback ? repairTurns(this.situation, feedback) : []),
    ];
    const answer = await this.ask(messages, samples, 0, 0);
    if (!answer.tooLong) return this.conclude(messages, answer, 0);
    if (examples > FEWEST_WORDS) return this.drafts(Math.max(FEWEST_WORDS, examples >> 1));
    this.model.notify(this.situation, `has too small a context for the prompt: ${answer.error}`);
    return this.conclude(messages, answer, 0);
  }

  private prompt(examples: number): string {
    const { task, hypothesis, seed } = this.situation;
    const { goal, appendOnly } = this.assignment;
    const marked = new Set(goal.words);
    const words = task.examples(hypothesis).map(({ input, output, target }, i) => ({
      protoform: input,
      form: output,
      target,
      marked: marked.has(i),
    }));
    return lawPrompt(words, {
      ...this.settings,
      examples,
      seed,
      goal: goal.id === WHOLE_LIST ? undefined : goal.label,
      restrictions: KINDS_OF_LAW.flatMap((rule) => task.refusal?.(rule) ?? []),
      laws: appendOnly ? [] : rulesOf(hypothesis),
    });
  }

  private ask(messages: readonly Message[], samples: number, round: number, turn: number): Promise<Replies> {
    const tools =
      this.plain || round >= this.settings.toolRounds
        ? undefined
        : toolsFor(this.situation).map((tool) => ({
            name: tool.name,
            description: tool.description,
            parameters: jsonSchemaOf(tool),
          }));
    return this.model.ask(this.situation, { messages, samples, tools, goal: this.assignment.goal.id }, turn);
  }

  private async conclude(
    messages: readonly Message[],
    answer: Replies,
    round: number,
    turn = 0,
  ): Promise<Draft[]> {
    const drafts = await Promise.all(
      answer.replies.map((reply, i) => this.follow(messages, reply, round, turn || i + 1)),
    );
    return [...drafts.flat(), ...(answer.error ? [failed(UNANSWERED + answer.error)] : [])];
  }

  /** A sample that calls tools goes on as a conversation of its own. */
  private async follow(
    messages: readonly Message[],
    reply: Reply,
    round: number,
    turn: number,
  ): Promise<Draft[]> {
    const { text, cutOff, toolCalls, extras } = reply;
    if (toolCalls.length > 0 && !this.plain && round < this.settings.toolRounds) {
      const answers = await answerCalls(toolCalls, toolsFor(this.situation), this.situation);
      const longer: Message[] = [
        ...messages,
        { role: "assistant", content: text, toolCalls, extras },
        ...answers,
      ];
      return this.conclude(longer, await this.ask(longer, 1, round + 1, turn), round + 1, turn);
    }
    if (cutOff)
      return [failed(`the reply was cut off, at ${this.settings.replyTokens} tokens or the context's end`)];
    return [draftOf(text, this.situation.hypothesis.laws.length, this.assignment.appendOnly)];
  }
}

/** Writes BasicAction code with a language model, and repairs it from the verifier's counterexamples. */
export const modelCoder = (model: ChatModel, settings: ModelSettings): Coder => ({
  name: model.name,
  async code(situation, assignment) {
    const { goal, feedback, appendOnly } = assignment;
    // The short prompt has no words for repairs, or for the laws that a revision would change.
    const short = settings.prompt === "short";
    if (feedback && (short || feedback.reason?.startsWith(UNANSWERED))) return [];
    if (goal.level === "revision" && (short || appendOnly)) return [];
    const words = situation.task.examples(situation.hypothesis).length;
    return new Coding(model, settings, situation, assignment).drafts(Math.min(settings.examples, words));
  },
});
