import { count } from "../../../src/reports/wording.ts";
import { type Call, duration, errorOf, type TimedStep, usageOf } from "../../inspection/calls.ts";
import { cheapestFirst } from "../../inspection/goal-tree.ts";
import type { EventOf, TraceProposal } from "../../reading/trace.ts";
import { JsonCode } from "../../ui/code.tsx";
import { Figures } from "../../ui/figures.tsx";
import { Fold } from "../../ui/fold.tsx";
import { Panel } from "../../ui/panel.tsx";
import { Shortened } from "../../ui/shortened.tsx";
import { CandidateLink, CandidateList } from "../candidate.tsx";
import { linkTo } from "../route.ts";

export const goalLabel = ({ step }: TimedStep, { event }: Call) =>
  step.plans.flatMap(({ goals }) => goals).find(({ id }) => id === event.goal)?.label ?? event.goal;

const Heading = ({ title }: { title: string }) => (
  <div class="title">
    <h2 class="clipped">{title}</h2>
    <a class="aside" href={linkTo({ call: undefined })}>
      Totals
    </a>
  </div>
);

function Proposals({ proposals, about }: { proposals: readonly TraceProposal[]; about: string }) {
  if (proposals.length === 0) return null;
  return (
    <>
      <h3>
        {count(proposals.length, "proposal")} {about}
      </h3>
      <Shortened items={cheapestFirst(proposals)} first={12}>
        {(shown) => <CandidateList candidates={shown} route={{ view: "search" }} />}
      </Shortened>
    </>
  );
}

/** A reply with the tools that it calls. */
function replyTurn({ replies, endings }: EventOf<"model_call">, at: number) {
  const { cutOff = false, toolCalls = [] } = endings?.[at] ?? {};
  const title = `reply${replies.length > 1 ? ` ${at + 1}` : ""}${cutOff ? ", cut off at the token limit" : ""}`;
  const calls = toolCalls.map((call) => `→ ${call.name}(${call.arguments})`);
  return { title, content: [replies[at], ...calls].filter(Boolean).join("\n"), open: true };
}

function Conversation(call: EventOf<"model_call">) {
  const { messages, replies } = call;
  const turns = [
    // The system prompt is the same in every call.
    ...messages.map(({ role, content }) => ({ title: role, content, open: role !== "system" })),
    ...replies.map((_, at) => replyTurn(call, at)),
  ];
  return turns.map(({ title, content, open }, at) => (
    <Fold
      key={at}
      class={at < messages.length ? "message" : "message reply"}
      open={open}
      summary={<h3>{title}</h3>}
    >
      {() => <pre>{content}</pre>}
    </Fold>
  ));
}

export function CallDetail({ timed, call }: { timed: TimedStep; call: Call }) {
  const { event } = call;
  const [error, usage] = [errorOf(call), usageOf(call)];
  const forGoal = timed.step.proposals.filter(({ goals }) => event.goal && goals.at(-1)?.id === event.goal);
  return (
    <>
      <Heading title={`${call.kind} ${call.name}`} />
      <Panel>
        <Figures
          figures={{
            step: event.step,
            time: duration(event.ms),
            "called by": call.kind === "agent" ? undefined : event.agent,
            "tokens in": usage?.inputTokens,
            "tokens out": usage?.outputTokens,
          }}
        />
        {event.goal && (
          <dl class="facts">
            <dt>Goal</dt>
            <dd>{goalLabel(timed, call)}</dd>
          </dl>
        )}
        {error && <pre class="code bad">{error}</pre>}
        {event.type === "model_call" && (
          <>
            {event.retried?.map((fault, at) => (
              <p key={at} class="bad">
                Tried again after: {fault}
              </p>
            ))}
            <Conversation {...event} />
          </>
        )}
        {event.type === "tool_call" &&
          Object.entries({ Input: event.input, Output: event.output }).map(
            ([title, value]) =>
              value !== undefined && (
                <section key={title}>
                  <h3>{title}</h3>
                  <JsonCode value={value} />
                </section>
              ),
          )}
        <Proposals proposals={forGoal} about="for this goal" />
      </Panel>{" "}
    </>
  );
}

export function StepDetail({ timed: { step, ms, calls } }: { timed: TimedStep }) {
  const { backtrack } = step;
  return (
    <>
      <Heading title={`step ${step.number}`} />
      <Panel>
        <Figures
          figures={{ time: duration(ms), "agent calls": calls.length, "new nodes": step.nodes.length }}
        />
        {backtrack && (
          <p class="backtracked">
            Backtracked from <CandidateLink candidate={backtrack.from} /> to{" "}
            <CandidateLink candidate={backtrack.to} />: {backtrack.reason}
          </p>
        )}
        {step.events.map((event) => event.type === "notice" && <p key={event.seq}>{event.message}</p>)}
        <Proposals proposals={step.proposals} about="in this step" />
      </Panel>{" "}
    </>
  );
}
