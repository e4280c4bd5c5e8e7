import { expect, test } from "vitest";
import { readForms } from "../../host/word-files.ts";
import type { FormsOptions } from "../../src/formats/forms.ts";
import { DEFAULT_READING } from "../../src/formats/reading.ts";
import { save } from "../cli/verner.ts";

const read = async (content: string, options?: FormsOptions, reading = DEFAULT_READING) =>
  (await readForms(save("forms", content), reading, options)).forms.map((form) => form.join(""));

test.each<[string, string[], FormsOptions?]>([
  ["pitu\nlepo\npitu\n", ["pitu", "lepo", "pitu"]],
  ["to\nno\n", ["to", "no"]],
  ["form\nt o\nn o\n", ["to", "no"]],
  ["protoform\npitu, fitu\nlepo, lefo\n", ["pitu", "lepo"]],
  ["new words\nprotoform\n*pitu\n\n?\nlepo", ["pitu", "", "lepo"]],
  ["protoform\n", []],
  ["```text\npitu\nlepo\n```\n", ["pitu", "lepo"]],
  ["~~~\nprotoform,reflex\npitu,fitu\n~~~", ["pitu"]],
  ["gloss\tProtoform\treflex\nx\tpitu\t\ny\t\tlefo\n", ["pitu", ""]],
  ["*pitu > fitu\n*lepo > lefo\n", ["pitu", "lepo"]],
  ["Inland,Coast\npitu,fitu\n", ["fitu"], { from: "Coast" }],
  ["DOCULECT\tTOKENS\tCOGID\nProto\tp aŋ\t1\nCoast\tf a\t1\n", ["paŋ"]],
])("%j gives a form for each row", async (content, forms, options) =>
  expect(await read(content, options)).toEqual(forms),
);

test("raw strings keep every character and every line", async () =>
  expect(await read("input\n#a, b\n\n*g\n", {}, { ...DEFAULT_READING, raw: true })).toEqual([
    "#a, b",
    "",
    "*g",
  ]));
