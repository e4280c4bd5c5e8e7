import fc from "fast-check";
import { expect, it } from "vitest";
import { DEFAULT_READING } from "../../../src/formats/reading.ts";
import { exportCascade } from "../../../src/rules/exports/export.ts";
import { rulesOfPrograms } from "../../../tools/sandbox/programs.ts";
import { arbitraryRule, SEGMENTS } from "../arbitraries.ts";

it("exports actions that the sandbox reads as the same laws, whatever their segments", async () => {
  const rules = fc.sample(arbitraryRule([...SEGMENTS, "C", '"', "\n", "\u2028", "*/"]), {
    seed: 9,
    numRuns: 60,
  });
  const { text } = exportCascade({ rules, reading: DEFAULT_READING }, "basic-action");
  const programs = text.split("\n\n").slice(1);
  const alphabet = () => ({ segments: [], wanted: [] });
  expect(await rulesOfPrograms(programs.map((code) => ({ code, alphabet })))).toEqual(
    rules.map((rule) => ({ rule })),
  );
});
