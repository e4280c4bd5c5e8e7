import { expect, test } from "vitest";
import type { Project } from "../../src/formats/project.ts";
import { parseProject, printProject } from "../../src/formats/project-file.ts";
import { textSource } from "../../src/formats/source.ts";
import { listIn } from "../../src/problems/project-tasks.ts";
import {
  dictionaryOf,
  hasPair,
  withDictionary,
  withPair,
} from "../../workbench/document/dictionary-edits.ts";
import { withCell } from "../../workbench/document/table-edits.ts";
import { ancestorsOfTyped } from "../../workbench/engine/ancestors.ts";
import { dictionaryText, findReflexes } from "../../workbench/engine/dictionary.ts";
import { columnCalled, pasted, rowWith, typed, unstopped } from "./projects.ts";

/** Invented words, in which k became ʔ and then t became k. */
const reflexOf = (protoform: string) => protoform.replaceAll("k", "ʔ").replaceAll("t", "k");
const KNOWN = "tamalu kinota pusike lotemi nakupo setila mokuna tipesu walako hunite".split(" ");
const SOUGHT = { tukamile: "rope", kelotupa: "reef", pitasoku: "ash" };
const WORDS = [
  ...Object.entries(SOUGHT).map(([protoform, gloss]) => [reflexOf(protoform), gloss]),
  ...Object.entries({ wahinu: "moth", solemu: "tide", nuhapi: "cave" }),
];
const asText = (rows: string[][]) => rows.map((row) => row.join("\t")).join("\n");

async function projectWith(more: string[][], write = (form: string) => form) {
  const rows = [...KNOWN.map((form, at) => [form, reflexOf(form), `word ${at}`]), ...more];
  const cells = rows.map(([protoform, reflex, gloss]) => [write(protoform), write(reflex), gloss]);
  const project = typed(await pasted(asText([["Protoform", "Reflex", "Gloss"], ...cells])), "k > ʔ", "t > k");
  return withDictionary(project, project.options.to, asText(WORDS));
}
const withAll = (project: Project, { matches }) =>
  matches.reduce((all, { pair }) => withPair(all, pair), project);
const newPairs = (project: Project) =>
  listIn(project)
    .pairs.slice(KNOWN.length)
    .map(({ protoform, reflex, gloss }) => [protoform.join(""), reflex.join(""), gloss]);
const EXPECTED = Object.entries(SOUGHT).map(([protoform, gloss]) => [protoform, reflexOf(protoform), gloss]);

test.each([
  ["as typed", (form: string) => form],
  ["in segments", (form: string) => [...form].join(" ")],
])("listed protoforms find their reflexes, which join a table that is written %s", async (_, write) => {
  const plain = await projectWith([], write);
  const project = withDictionary(plain, plain.options.from, asText(Object.entries(SOUGHT)));
  const found = await findReflexes(unstopped(), parseProject(printProject(project), "it"));
  const grown = withAll(project, found);
  expect(newPairs(grown)).toEqual(EXPECTED);
  expect(grown.table.rows.at(-1).cells).toEqual([
    write("pitasoku"),
    write("pikasoʔu"),
    "ash",
    expect.stringMatching(/^proposed/),
  ]);
  expect(found.matches.map(({ pair }) => [hasPair(project, pair), hasPair(grown, pair)])).toEqual(
    EXPECTED.map(() => [false, true]),
  );
  expect(withAll(grown, found)).toBe(grown);
  expect((await findReflexes(unstopped(), grown)).matches).toEqual([]);
});

test("the table's own protoforms get their reflexes in their rows, but never over what was typed since", async () => {
  const project = await projectWith(
    Object.entries(SOUGHT).map(([protoform, gloss]) => [protoform, "", gloss]),
  );
  const found = await findReflexes(unstopped(), project);
  expect(withAll(project, found).table.rows).toHaveLength(project.table.rows.length);
  expect(newPairs(withAll(project, found))).toEqual(EXPECTED);
  const edited = withCell(project, rowWith(project, "ash"), columnCalled(project, "Reflex"), "lehu");
  expect(newPairs(withAll(edited, found)).slice(2)).toEqual([["pitasoku", "lehu", "ash"], EXPECTED[2]]);
});

test("a file is kept as the words of the daughter, and reads as it did", async () => {
  const plain = await projectWith(Object.entries(SOUGHT).map(([protoform, gloss]) => [protoform, "", gloss]));
  const rows = WORDS.map(([form, gloss], at) => `"""${gloss}"", etc.",${form},${at === 0 ? "yes" : ""}`);
  const file = textSource("words.csv", ["Gloss,Form,Loan", ...rows].join("\r\n"));
  const project = withDictionary(
    plain,
    plain.options.to,
    await dictionaryText(plain, plain.options.to, [file], {}),
  );
  expect(dictionaryOf(project, plain.options.from)).toBe("");
  const { matches } = await findReflexes(unstopped(), project);
  expect(matches.map(({ gloss }) => gloss)).toEqual(['"reef", etc.', '"ash", etc.']);
});

test("a search that is stopped gives nothing", async () => {
  expect(
    await findReflexes({ ...unstopped(), signal: AbortSignal.abort() }, await projectWith([])),
  ).toBeUndefined();
});

test("any word is run backwards", async () => {
  const project = await projectWith([]);
  expect(ancestorsOfTyped(project, "kiʔo").patterns).toEqual(["*tiko"]);
  expect(ancestorsOfTyped(project, "tiʔo").underivable).toEqual(["t"]);
});
