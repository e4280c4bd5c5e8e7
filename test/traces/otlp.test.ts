import * as conventions from "@opentelemetry/semantic-conventions/incubating";
import { expect, test } from "vitest";
import { traceOtlp } from "../../host/traces/otlp.ts";
import { HOSTILE, scriptedTrace } from "./scripted-run.ts";

interface Attributed {
  name: string;
  attributes: { key: string; value: object }[];
}
type Span = Attributed &
  Record<"traceId" | "spanId" | "parentSpanId" | "startTimeUnixNano" | "endTimeUnixNano", string> & {
    events?: Attributed[];
    status?: object;
  };

const spans = traceOtlp(scriptedTrace()).resourceSpans[0]!.scopeSpans[0]!.spans as Span[];
const named = (name: string) => spans.find((span) => span.name === name)!;
const attributesOf = ({ attributes }: Attributed) =>
  Object.fromEntries(attributes.map(({ key, value }) => [key, value]));

test("spans form one tree, with the ids and times that OTLP asks for", () => {
  expect(new Set(spans.map(({ spanId }) => spanId)).size).toBe(spans.length);
  for (const { traceId, spanId, startTimeUnixNano, endTimeUnixNano } of spans) {
    expect(`${traceId} ${spanId} ${startTimeUnixNano}`).toMatch(/^[0-9a-f]{32} [0-9a-f]{16} \d{19}$/);
    expect(BigInt(endTimeUnixNano)).toBeGreaterThanOrEqual(BigInt(startTimeUnixNano));
  }
  const line: string[] = [];
  for (
    let span: Span | undefined = named("chat tiny");
    span;
    span = spans.find(({ spanId }) => spanId === span!.parentSpanId)
  )
    line.push(span.name);
  expect(line).toEqual(["chat tiny", "invoke_agent tiny coder", "step", "invoke_workflow reflexes"]);
});

test("every name but Verner's own is in OpenTelemetry's conventions", () => {
  const known = new Set<unknown>(Object.values(conventions));
  const all = spans.flatMap((span) => [span, ...(span.events ?? [])]).flatMap(({ attributes }) => attributes);
  const operations = all.flatMap(({ key, value }) =>
    key === "gen_ai.operation.name" ? Object.values(value) : [],
  );
  const names = new Set([...all.map(({ key }) => key), ...operations]);
  expect(names.size).toBeGreaterThan(20);
  expect([...names].filter((name) => !name.startsWith("verner.") && !known.has(name))).toEqual([]);
});

test("a model call has its messages and tokens, and a failed tool its error", () => {
  expect(attributesOf(named("chat tiny"))).toMatchObject({
    "gen_ai.request.model": { stringValue: "tiny" },
    "gen_ai.usage.input_tokens": { intValue: "120" },
    "gen_ai.output.messages": { stringValue: expect.stringContaining(JSON.stringify(HOSTILE)) },
  });
  expect(named("execute_tool catalogue").status).toEqual({ code: 2, message: "timed out" });
});
