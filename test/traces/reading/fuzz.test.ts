import fc from "fast-check";
import { expect, test } from "vitest";
import { traceOtlp } from "../../../host/traces/otlp.ts";
import { InputError } from "../../../src/input-error.ts";
import { buildTrace } from "../../../traces/reading/build-trace.ts";
import { parseEvents } from "../../../traces/reading/parse-events.ts";
import { callsReport } from "../../../traces/reports/calls-report.ts";
import { nodeReport } from "../../../traces/reports/node-report.ts";
import { searchReport } from "../../../traces/reports/search-report.ts";
import { sampleSize } from "../../sample-size.ts";
import { numbered, SCRIPT, textOf } from "../scripted-run.ts";

const RUNS = sampleSize(100);

/** Whether everything that can be asked of a trace gave a result. Any error but a named one is thrown. */
async function opens(text: string): Promise<boolean> {
  try {
    const trace = buildTrace(parseEvents(text).events);
    traceOtlp(trace);
    callsReport(trace, { search: "a" });
    await searchReport(trace, { all: true });
    await searchReport(trace, { word: "a", law: "k" });
    for (const id of trace.proposals.keys()) await nodeReport(trace, id, { word: "eye" });
    return true;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

async function expectBothOutcomes(texts: fc.Arbitrary<string>) {
  const outcomes = new Set<boolean>();
  await fc.assert(
    fc.asyncProperty(texts, async (text) => void outcomes.add(await opens(text))),
    { seed: 5, numRuns: RUNS },
  );
  expect(outcomes).toEqual(new Set([true, false]));
}

/** Every field of a value, at any depth, as its holder and its key. */
const fieldsOf = (value: unknown): [Record<string, unknown>, string][] =>
  value && typeof value === "object"
    ? Object.entries(value).flatMap(([key, inner]) => [[value as never, key], ...fieldsOf(inner)])
    : [];

test("a trace with values changed gives a result or a named error", async () => {
  const value = fc.oneof(
    fc.integer({ min: -1, max: 7 }),
    fc.constantFrom(undefined, 0.5, 1e308, "1.1", "top", "remove", "node", "k >", "__proto__"),
    fc.jsonValue({ maxDepth: 1 }),
  );
  const changes = fc.array(fc.tuple(fc.noBias(fc.nat()), value), { minLength: 1, maxLength: 2 });
  await expectBothOutcomes(
    changes.map((made) => {
      const events = structuredClone(numbered(SCRIPT));
      const fields = events.flatMap(fieldsOf);
      for (const [at, replacement] of made) {
        const [holder, key] = fields[at % fields.length]!;
        holder[key] = replacement;
      }
      return events.map((event) => JSON.stringify(event)).join("\n");
    }),
  );
});

test("so does one with lines lost, repeated or moved", async () => {
  const place = fc.nat(SCRIPT.length - 1);
  await expectBothOutcomes(
    fc
      .tuple(place, place, fc.nat(2))
      .map(([from, to, lost]) => textOf(SCRIPT.toSpliced(to, lost, SCRIPT[from]!))),
  );
});

test("so does one with characters changed", async () => {
  const text = textOf(SCRIPT);
  await expectBothOutcomes(
    fc
      .tuple(fc.noBias(fc.nat(text.length)), fc.nat(3), fc.string({ unit: "binary", maxLength: 2 }))
      .map(([at, lost, added]) => text.slice(0, at) + added + text.slice(at + lost)),
  );
});
