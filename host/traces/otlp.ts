import { createHash } from "node:crypto";
import { type Call, errorOf, type TimedStep, timelineOf } from "../../traces/inspection/calls.ts";
import { titleOf } from "../../traces/inspection/changes.ts";
import type { EventOf, Trace, TraceProposal } from "../../traces/reading/trace.ts";

type Attributes = Record<string, string | number | bigint | undefined>;

const SPAN_KIND = { internal: 1, client: 3 };
const STATUS_ERROR = 2;

/** A bigint marks a count, since a cost that happens to be whole must stay a double. */
const anyValue = (value: string | number | bigint) => {
  if (typeof value === "string") return { stringValue: value };
  return typeof value === "bigint" ? { intValue: String(value) } : { doubleValue: value };
};

const keyValues = (attributes: Attributes) =>
  Object.entries(attributes).flatMap(([key, value]) =>
    value === undefined ? [] : { key, value: anyValue(value) },
  );

const nanoseconds = (ms: number) => String(BigInt(Math.round(Math.max(ms, 0) * 1000)) * 1000n);
const hexId = (of: string, digits: number) => createHash("sha256").update(of).digest("hex").slice(0, digits);
const message = (role: string, content: string) => ({ role, parts: [{ type: "text", content }] });

function replyMessage(text: string, ending?: NonNullable<EventOf<"model_call">["endings"]>[number]) {
  const { role, parts } = message("assistant", text);
  const calls = (ending?.toolCalls ?? []).map((call) => ({ type: "tool_call", ...call }));
  const reason = ending?.cutOff ? "length" : calls.length > 0 ? "tool_call" : "stop";
  return { role, parts: [...parts, ...calls], finish_reason: reason };
}

interface Span {
  readonly name: string;
  readonly start: number;
  readonly ms: number;
  readonly attributes: Attributes;
  readonly kind?: number;
  readonly error?: string;
  readonly events?: readonly { name: string; time: number; attributes: Attributes }[];
  readonly children: readonly Span[];
}

function operationOf({ event }: Call): { operation: string; attributes: Attributes } {
  if (event.type === "agent_call")
    return {
      operation: "invoke_agent",
      attributes: { "verner.role": event.role, "verner.node": BigInt(event.node) },
    };
  if (event.type === "tool_call")
    return {
      operation: "execute_tool",
      attributes: {
        "gen_ai.tool.name": event.tool,
        "gen_ai.tool.type": "function",
        "gen_ai.tool.call.arguments": JSON.stringify(event.input),
        "gen_ai.tool.call.result": JSON.stringify(event.output),
      },
    };
  return {
    operation: "chat",
    attributes: {
      // The conventions name the protocol's provider, whichever server answers it.
      "gen_ai.provider.name": "openai",
      "gen_ai.request.model": event.model,
      "gen_ai.response.model": event.servedBy,
      "gen_ai.input.messages": JSON.stringify(
        event.messages.map(({ role, content }) => message(role, content)),
      ),
      "gen_ai.output.messages": JSON.stringify(
        event.replies.map((text, at) => replyMessage(text, event.endings?.[at])),
      ),
      "gen_ai.usage.input_tokens": event.usage && BigInt(event.usage.inputTokens),
      "gen_ai.usage.output_tokens": event.usage && BigInt(event.usage.outputTokens),
    },
  };
}

function callSpan(call: Call): Span {
  const { operation, attributes } = operationOf(call);
  const error = errorOf(call);
  const fault = (call.event.type === "model_call" && call.event.fault) || "_OTHER";
  return {
    name: `${operation} ${call.name}`,
    kind: call.kind === "model" ? SPAN_KIND.client : SPAN_KIND.internal,
    start: call.start,
    ms: call.event.ms,
    error,
    attributes: {
      "gen_ai.operation.name": operation,
      "gen_ai.agent.name": call.kind === "agent" ? call.name : undefined,
      ...attributes,
      "verner.goal": call.event.goal,
      "error.type": error === undefined ? undefined : fault,
    },
    children: call.inner.map(callSpan),
  };
}

function evaluationOf(trace: Trace, proposal: TraceProposal) {
  const { verdict, child } = proposal;
  if (!verdict) return [];
  const attributes = {
    "gen_ai.evaluation.name": "reward",
    "gen_ai.evaluation.score.value": verdict.reward,
    "gen_ai.evaluation.score.label": verdict.outcome,
    "gen_ai.evaluation.explanation": verdict.reason,
    "verner.proposal": proposal.id,
    "verner.author": proposal.agent,
    "verner.edits": titleOf(trace, proposal),
    "verner.cost": verdict.cost,
    "verner.node": child && BigInt(child.id),
  };
  return { name: "gen_ai.evaluation.result", time: verdict.time, attributes };
}

function stepSpan(trace: Trace, { step, start, ms, calls }: TimedStep): Span {
  const backtracks = (step.backtrack ? [step.backtrack] : []).map(({ from, to, reason }) => ({
    name: "verner.backtrack",
    time: start,
    attributes: { "verner.from": BigInt(from.id), "verner.to": BigInt(to.id), "verner.reason": reason },
  }));
  return {
    name: "step",
    start,
    ms,
    attributes: {
      "verner.step": BigInt(step.number),
      "verner.cost": step.best?.cost,
      "verner.reward": step.best?.reward,
    },
    events: [...backtracks, ...step.proposals.flatMap((proposal) => evaluationOf(trace, proposal))],
    children: calls.map(callSpan),
  };
}

function runSpan(trace: Trace): Span {
  const [first, last] = [trace.events[0]!, trace.events.at(-1)!];
  return {
    name: `invoke_workflow ${trace.task.kind}`,
    start: first.time,
    ms: last.time - first.time,
    attributes: {
      "gen_ai.operation.name": "invoke_workflow",
      "gen_ai.workflow.name": trace.task.kind,
      "verner.settings": JSON.stringify(trace.settings),
      "verner.stop_reason": trace.stopReason,
      "verner.cost": trace.best.cost,
      "verner.reward": trace.best.reward,
    },
    children: timelineOf(trace).map((step) => stepSpan(trace, step)),
  };
}

/**
 * The trace as the body of an OTLP/HTTP JSON request, with the attribute names of OpenTelemetry's GenAI
 * conventions. Ids follow from the trace, so one that is sent twice is stored once.
 */
export function traceOtlp(trace: Trace) {
  const traceId = hexId(JSON.stringify(trace.events[0]), 32);
  let made = 0;
  const flattened = (span: Span, parentSpanId?: string): object[] => {
    const spanId = hexId(`${traceId} ${made++}`, 16);
    const own = {
      traceId,
      spanId,
      parentSpanId,
      name: span.name,
      kind: span.kind ?? SPAN_KIND.internal,
      startTimeUnixNano: nanoseconds(span.start),
      endTimeUnixNano: nanoseconds(span.start + span.ms),
      attributes: keyValues(span.attributes),
      events: span.events?.map(({ name, time, attributes }) => ({
        name,
        timeUnixNano: nanoseconds(time),
        attributes: keyValues(attributes),
      })),
      status: span.error === undefined ? undefined : { code: STATUS_ERROR, message: span.error },
    };
    return [own, ...span.children.flatMap((child) => flattened(child, spanId))];
  };
  const resource = { attributes: keyValues({ "service.name": "verner" }) };
  return {
    resourceSpans: [
      { resource, scopeSpans: [{ scope: { name: "verner" }, spans: flattened(runSpan(trace)) }] },
    ],
  };
}
