import { FEATURES } from "../../src/phonology/features.ts";
import { listed } from "../../src/reports/wording.ts";
import { jsonSchemaOf } from "../../tools/define-tool.ts";
import { EDIT_NOTATION } from "../../tools/edit-notation.ts";
import type { Assignment, Coder, Draft, Feedback, Group, Situation } from "../contracts.ts";
import { askWithin, cutOffAt, failed, unanswered } from "./asking.ts";
import type { ChatModel, Replies } from "./chat-model.ts";
import { answerCalls, toolsFor } from "./coder-tools.ts";
import { groupsIn, MOST_GROUPS } from "./groups.ts";
import { judge, judgeLoans, judgeTogether, type Terms } from "./judging.ts";
import { restrictionsOf } from "./law-prompt.ts";
import type { ModelSettings } from "./options.ts";
import type { Brief } from "./planner.ts";
import { promptFrom, restrictionsPart } from "./prompt-files.ts";
import { meansDone } from "./reply.ts";
import type { Message } from "./request.ts";
import { EMPTY_LOG, reviewOf, WORDS_SHOWN } from "./review.ts";

const WORDS_OF_GOAL = 8;
/** For a goal that no review set. */
const NO_BRIEF: Brief = { goals: [], log: EMPTY_LOG, revises: true };

const REFITTING =
  " Before that, the program refits its conditions and the laws around it, so the history matters more than the details.";

/** The group of each draft, once. */
const groupsOf = (drafts: readonly Draft[]): Group[] => [
  ...new Map(drafts.flatMap(({ group }) => (group ? [[group.name, group] as const] : []))).values(),
];

/** The model's last answer and the verdicts on it, unless they leave nothing to revise. */
function revisionTurns({ verdicts }: Feedback): Message[] | undefined {
  const groups = groupsOf(verdicts.map(({ draft }) => draft));
  // The verifier also knows the limits of the run.
  const failureOf = ({ name }: Group) =>
    verdicts.flatMap(({ draft, verdict }) =>
      draft.group?.name === name && !draft.failure && "failure" in verdict ? verdict.failure : [],
    )[0];
  if (groups.every((group) => (group.settled || !group.text) && !failureOf(group))) return undefined;
  const accounts = groups.map((group) =>
    failureOf(group)
      ? `${JSON.stringify(group.name)} could not be used: it ${failureOf(group)}`
      : group.account,
  );
  return [
    {
      role: "assistant",
      content: `\`\`\`\n${groups.flatMap(({ text }) => text ?? []).join("\n\n")}\n\`\`\``,
    },
    { role: "user", content: promptFrom("verdicts", { verdicts: accounts.join("\n\n") }) },
  ];
}

/** One model's answer to one review. */
class Coding {
  private readonly brief: Brief;
  private readonly terms: Terms;

  constructor(
    private readonly model: ChatModel,
    private readonly settings: ModelSettings,
    private readonly situation: Situation,
    private readonly assignment: Assignment,
  ) {
    this.brief = { ...NO_BRIEF, ...(assignment.goal.detail as Partial<Brief> | undefined) };
    const { appendOnly } = assignment;
    this.terms = {
      by: model.name,
      refits: !settings.alone && !appendOnly,
      loans: this.brief.log.loans.flatMap(({ words }) => words),
      appendOnly,
      goals: this.brief.goals.map(({ id }) => id),
    };
  }

  async drafts(): Promise<Draft[]> {
    const { loansGoal } = this.brief;
    const isDue = loansGoal !== undefined && !this.assignment.feedback;
    return [
      ...(await this.answer()),
      ...(isDue ? await judgeLoans(this.situation, this.terms, loansGoal) : []),
    ];
  }

  private async answer(): Promise<Draft[]> {
    const { feedback } = this.assignment;
    const turns = feedback ? this.brief.revises && revisionTurns(feedback) : [];
    if (!turns) return [];
    const answer = await this.converse(turns, feedback ? 0 : this.settings.toolRounds);
    const [reply] = answer.replies;
    if (!reply) return unanswered(answer);
    if (!reply.cutOff && meansDone(reply.text)) return [];

    const { situation, terms } = this;
    // Half a line could be read as another law, but the lines before it are whole.
    const text = reply.cutOff ? reply.text.slice(0, reply.text.lastIndexOf("\n") + 1) : reply.text;
    const drafts: Draft[] = [];
    for (const group of groupsIn(text)) drafts.push(...(await judge(situation, terms, group)));
    const earlier = groupsOf(feedback?.verdicts.map(({ draft }) => draft) ?? []).filter(
      (group) => group.text,
    );
    drafts.push(...(await judgeTogether(situation, terms, groupsOf(drafts), earlier)));
    return reply.cutOff ? [...drafts, this.cutOff()] : drafts;
  }

  private cutOff(): Draft {
    const failure = cutOffAt(this.settings);
    this.model.notify(this.situation, `could not finish: ${failure}. --reply-tokens gives it more room.`);
    const account = `The rest is lost, since ${failure}.`;
    return {
      ...failed(failure),
      group: { name: "", text: "…", edits: [], pays: false, settled: false, account, summary: account },
    };
  }

  /** Asks, and answers the model's tool calls for so many rounds. */
  private async converse(turns: readonly Message[], toolRounds: number): Promise<Replies> {
    const { model, situation, settings } = this;
    const offered = toolsFor(situation);
    const toolsIn = (round: number) =>
      round < toolRounds
        ? offered.map((tool) => ({
            name: tool.name,
            description: tool.description,
            parameters: jsonSchemaOf(tool),
          }))
        : undefined;
    const first = await askWithin(model, situation, settings.examples ?? WORDS_SHOWN, (examples) => ({
      messages: [{ role: "user", content: this.prompt(examples) }, ...turns],
      samples: 1,
      tools: toolsIn(0),
      goal: this.assignment.goal.id,
    }));
    let answer: Replies = first;
    let { messages } = first.asking;
    for (let round = 1; round <= toolRounds && answer.replies[0]?.toolCalls.length; round++) {
      const { text, toolCalls, extras } = answer.replies[0];
      const outcomes = await answerCalls(toolCalls, offered, situation);
      messages = [...messages, { role: "assistant", content: text, toolCalls, extras }, ...outcomes];
      answer = await model.ask(situation, { ...first.asking, messages, tools: toolsIn(round) });
    }
    return answer;
  }

  private prompt(examples: number): string {
    const { situation, settings } = this;
    const goals = this.brief.goals.map(({ label, words }) => ({
      label,
      words: words.slice(0, WORDS_OF_GOAL),
    }));
    const lines = goals.map(({ label, words }, nth) => {
      const numbers = words.map((word) => String(word + 1));
      return `${nth + 1}. ${JSON.stringify(label)}${words.length > 0 ? ` See words ${listed(numbers, WORDS_OF_GOAL)}.` : ""}`;
    });
    const named = goals.flatMap(({ words }) => words);
    return promptFrom("edits", {
      review: reviewOf(situation, { ...settings, examples, named, log: this.brief.log }),
      goals:
        lines.length > 0 ? `\n# The goals\n\nA review of the above set these.\n\n${lines.join("\n")}\n` : "",
      features: FEATURES.join(", "),
      restrictions: restrictionsPart([
        ...restrictionsOf(situation.task),
        ...(this.assignment.appendOnly ? ["a law can only be added at the end"] : []),
      ]),
      notation: EDIT_NOTATION,
      most: MOST_GROUPS,
      tokens: settings.replyTokens,
      refitting: this.terms.refits ? REFITTING : "",
    });
  }
}

/** Has a language model write groups of edits for a review's goals, and revise them once it has heard the verdicts. */
export const modelCoder = (model: ChatModel, settings: ModelSettings): Coder => ({
  name: model.name,
  code: (situation, assignment) => new Coding(model, settings, situation, assignment).drafts(),
});
