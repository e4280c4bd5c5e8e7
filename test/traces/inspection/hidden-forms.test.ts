import { expect, test } from "vitest";
import { lexiconOf } from "../../../src/objective/layers.ts";
import { hiddenFormText } from "../../../traces/inspection/hidden-forms.ts";
import { rulesOf } from "../../evidence/lists.ts";

const adaptation = rulesOf("u > o").map((rule) => ({ rule, author: "symbolic" }));

test.each([
  [[], "none"],
  [[{ words: [3, 5, 8], laws: [] }], "a layer of 3 words"],
  [[{ words: [3, 5], laws: adaptation }], "a layer of 2 words with 1 law of its own"],
])("layers of loans are shown in words", (layers, text) =>
  expect(hiddenFormText(lexiconOf(layers).loans)).toBe(text),
);
