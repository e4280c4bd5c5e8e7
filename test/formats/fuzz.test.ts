import { writeFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readForms, readWordList, withProfiles } from "../../host/word-files.ts";
import { DEFAULT_READING, readForm } from "../../src/formats/reading.ts";
import { InputError } from "../../src/input-error.ts";
import type { Word } from "../../src/phonology/word.ts";
import { save } from "../cli/verner.ts";
import { sampleSize } from "../sample-size.ts";
import { rowsXml, xlsx } from "./xlsx.ts";

const RUNS = { seed: 1, numRuns: sampleSize(200) };
const SIGNS = [..."patakiŋʔRgε ()[]<>/,;~*?-+=.'\"#$^|\\:ːˈʰᵐ5⁵˥\u0301\u0361\u200b\u00a0😀"];
const form = fc.string({ unit: fc.constantFrom(...SIGNS), maxLength: 8 });
const cell = fc.oneof(form, fc.constantFrom("", "0", "1", "Proto", "mata", "m a", "NULL", "__proto__"));
const header = fc.constantFrom(
  [],
  ["protoform"],
  ["protoform", "reflex"],
  ["DOCULECT", "TOKENS", "COGID"],
  ["Grapheme", "IPA"],
);
const table = fc
  .tuple(
    header,
    fc.array(fc.array(cell, { minLength: 2, maxLength: 3 })),
    fc.constantFrom("\t", ",", " > ", " "),
    fc.boolean(),
  )
  .map(([names, rows, delimiter, even]) =>
    [names, ...rows.map((row) => (even ? row.slice(0, names.length || 2) : row))]
      .map((row) => row.join(delimiter))
      .join("\n"),
  );
const workbook = xlsx({ A: rowsXml([["pitu", "fitu"]]) });
const damaged = fc
  .tuple(fc.nat(workbook.length - 1), fc.nat(255))
  .map(([at, byte]) => workbook.with(at, byte));

function expectSegments(word: Word) {
  for (const segment of word) expect(segment).toMatch(/^\S+$/u);
}

const orRefusal = (reading: Promise<unknown>) =>
  reading.catch((error) => {
    if (!(error instanceof InputError)) throw error;
  });

test("any file gives words or a named error", async () => {
  const path = save("file", "");
  let read = 0;
  await fc.assert(
    fc.asyncProperty(fc.oneof({ arbitrary: table, weight: 6 }, fc.uint8Array(), damaged), async (content) => {
      writeFileSync(path, content);
      await orRefusal(
        readWordList(path).then(({ pairs }) => {
          read++;
          for (const word of pairs.flatMap(({ protoform, reflex }) => [protoform, reflex])) {
            expect(word).not.toEqual([]);
            expectSegments(word);
          }
        }),
      );
      await orRefusal(readForms(path, DEFAULT_READING).then(({ forms }) => forms.forEach(expectSegments)));
      await orRefusal(
        withProfiles({ profile: path }).then(({ graphemes }) =>
          expectSegments(readForm("pa-ta", { ...DEFAULT_READING, graphemes })),
        ),
      );
    }),
    RUNS,
  );
  expect(read, "files that were read, and not refused").toBeGreaterThan(RUNS.numRuns / 20);
});

test("any form is read under any graphemes", () =>
  fc.assert(
    fc.property(form, fc.array(fc.tuple(form, form), { maxLength: 4 }), (text, graphemes) =>
      expectSegments(readForm(text, { ...DEFAULT_READING, graphemes })),
    ),
    RUNS,
  ));
