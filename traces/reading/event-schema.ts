import { z } from "zod";
import type { Json } from "../../src/json.ts";
import { STOP_REASONS } from "../../src/search/settings.ts";
import type { TraceEvent } from "../events.ts";

const index = z.int().nonnegative();
const indexes = z.array(index);
const text = z.string();
const ms = z.number().nonnegative();
const json = z.custom<Json>().default(null);

const remark = z.object({ by: text, name: text, reason: text });
const law = {
  at: z.number(),
  rule: text,
  credit: z.object({ author: text, remark: remark.optional(), refitted: z.boolean().optional() }).optional(),
};

const edits = z.array(
  z.discriminatedUnion("kind", [
    z.object({ kind: z.enum(["insert", "replace"]), ...law }),
    z.object({ kind: z.literal("remove"), at: z.number() }),
    z.object({ kind: z.literal("move"), at: z.number(), to: z.number() }),
    z.object({ kind: z.literal("merge"), others: z.array(z.number()), ...law }),
    z.object({ kind: z.literal("revise"), entries: z.record(text, json) }),
  ]),
);

const goal = z.object({
  id: text,
  parent: text.optional(),
  level: z.enum(["list", "sound", "outcome", "environment", "revision"]),
  label: text,
  words: indexes,
  promise: z.number(),
  waitsOn: z.array(text).optional(),
});

const extras = z.record(text, z.custom<Json>()).optional();
const ending = z.object({
  cutOff: z.boolean(),
  toolCalls: z.array(z.object({ id: text, name: text, arguments: text, extras })),
  extras,
});

/** Loose, so that a field which is added to an event is never lost on reading. */
const event = <const Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.looseObject({ format: index, seq: index, time: index, step: index, type: z.literal(type), ...shape });

/** events.ts as a check on what a file holds. */
export const EventSchema = z.discriminatedUnion("type", [
  event("start", { task: z.object({ kind: text.regex(/^[a-z-]+$/), data: json }), settings: json }),
  event("resume", { after: index, costs: z.array(z.number()).optional() }),
  event("finish", { best: index, stopReason: z.enum(STOP_REASONS) }),
  event("node", {
    node: index,
    parent: index.optional(),
    proposal: text.optional(),
    author: text,
    edits,
    cost: z.number(),
    reward: z.number(),
    derived: index,
    laws: index,
  }),
  event("select", { node: index }),
  event("backtrack", { from: index, to: index, reason: text }),
  event("goals", { node: index, agent: text, goals: z.array(goal), chosen: z.array(text), open: index }),
  event("proposal", {
    proposal: text,
    node: index,
    goal: text,
    agent: text,
    attempt: index,
    edits,
    restates: text.optional(),
  }),
  event("verdict", {
    proposal: text,
    outcome: z.enum(["kept", "no-gain", "duplicate", "failed"]),
    reason: text.optional(),
    edits: edits.optional(),
    cost: z.number().optional(),
    reward: z.number().optional(),
    mended: indexes.optional(),
    broken: indexes.optional(),
  }),
  event("agent_call", {
    agent: text,
    role: z.enum(["planner", "coder", "verifier"]),
    node: index,
    goal: text.optional(),
    ms,
  }),
  event("tool_call", {
    tool: text,
    agent: text,
    goal: text.optional(),
    input: json,
    output: z.custom<Json>().optional(),
    error: text.optional(),
    ms,
  }),
  event("model_call", {
    model: text,
    agent: text,
    goal: text.optional(),
    messages: z.array(z.object({ role: text, content: text })),
    replies: z.array(text),
    key: text.optional(),
    endings: z.array(ending).optional(),
    servedBy: text.optional(),
    retried: z.array(text).optional(),
    fault: text.optional(),
    usage: z.object({ inputTokens: index, outputTokens: index }).optional(),
    error: text.optional(),
    ms,
  }),
  event("notice", { message: text, failure: z.boolean().optional() }),
]) satisfies z.ZodType<TraceEvent>;
