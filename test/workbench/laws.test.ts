import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { cascadeKeyOf, type Project, withLines } from "../../src/formats/project.ts";
import { textSource } from "../../src/formats/source.ts";
import { parseWordList } from "../../src/formats/word-list.ts";
import { listIn } from "../../src/problems/project-tasks.ts";
import { withToggled } from "../../workbench/document/law-edits.ts";
import {
  withCell,
  withColumn,
  withoutRow,
  withRowAsHeader,
  withStatus,
} from "../../workbench/document/table-edits.ts";
import { explain, score } from "../../workbench/engine/evidence.ts";
import { inflected } from "../../workbench/engine/inflections.ts";
import { inPageTerms } from "../../workbench/engine/page-terms.ts";
import { findLaws } from "../../workbench/engine/searches.ts";
import { columnCalled, example, lines, pasted, rowWith, typed, unstopped } from "./projects.ts";

const locked = (project: Project, at = 0) =>
  withToggled(project, cascadeKeyOf(project), lines(project)[at].id, "locked");
const scored = (project: Project, before = project) => score(project, cascadeKeyOf(project), before).lists[0];

describe("a paste without a header", () => {
  test.each([
    ["the gloss first", "'eye'\t*mata\tmaka\n'three'\t*tolu\tkolu\n'sea'\t*tahi\tkai"],
    ["the gloss last", "*mata\tmaka\t'eye'\n*tolu\tkolu\t'three'\n*tahi\tkai\t'sea'"],
    ["numbers first", "1\tmata\tmaka\n2\ttolu\tkolu\n3\ttahi\tkai"],
    ["the reflex first", "maka\t*mata\nkolu\t*tolu\nkai\t*tahi"],
    ["two columns", "mata\tmaka\ntolu\tkolu\ntahi\tkai"],
  ])("with %s is read as the command line reads it", async (_, text) => {
    const formsOf = ({ pairs }) =>
      pairs.map(({ protoform, reflex }) => `${protoform.join("")} ${reflex.join("")}`);
    expect(formsOf(listIn(await pasted(text)))).toEqual(["mata maka", "tolu kolu", "tahi kai"]);
    expect(formsOf(await parseWordList(textSource("Pasted", text)))).toEqual([
      "mata maka",
      "tolu kolu",
      "tahi kai",
    ]);
  });

  test("takes the column after starred forms for their reflexes", async () => {
    const { pairs } = listIn(await pasted("eye\t*mata\tmaka\nthree\t*tolu\tkolu"));
    expect(pairs[0]).toMatchObject({ reflex: [..."maka"], gloss: "eye" });
  });

  test("asks which is the ancestor where nothing shows it", async () => {
    const project = await pasted("eye\tmata\tmaka\nthree\ttolu\tkolu");
    expect(project.kind).toBe("reflexes");
    expect(() => listIn(project)).toThrow("does not show which is the ancestor");
  });

  test("gives up the headings that it was given when a row is made the header", async () => {
    const project = await pasted("old\tnew\nmata\tmaka\ntolu\tkolu");
    const { table } = withRowAsHeader(project, rowWith(project, "old"));
    expect(table.columns.map(({ name }) => name)).toEqual(["old", "new"]);
    expect(table.rows.map(({ cells }) => cells[0])).toEqual(["mata", "tolu"]);
  });
});

const NOUNS = [
  "singular\tplural",
  ..."rad tag lob bet ʃaf hund berg grab mut zak dib kind veg"
    .split(" ")
    .map((stem) => `${stem.replace(/[bdg]$/, (stop) => "ptk"["bdg".indexOf(stop)])}\t${stem}a`),
].join("\n");

describe("a lock", () => {
  test("stays on a law that is typed in, divided or joined, and goes with its text", async () => {
    const project = locked(typed(await example("hawaiian.tsv"), "k > ʔ", "t > k", "r > l"), 1);
    const lockedAfter = (...laws: string[]) =>
      lines(typed(project, ...laws)).flatMap(({ text, locked }) => (locked ? text : []));
    expect(lockedAfter("k > ʔ", "t > k / _ a", "r > l")).toEqual(["t > k / _ a"]);
    expect(lockedAfter("k > ʔ", "", "t > k", "r > l")).toEqual(["t > k"]);
    expect(lockedAfter("k > ʔ", "t >", " k", "r > l")).toEqual(["t >"]);
    expect(lockedAfter("k > ʔ", "t > kr > l")).toEqual(["t > kr > l"]);
    expect(lockedAfter("k > ʔ", "", "r > l")).toEqual([]);
    expect(lockedAfter("a > e", "e > i", "i > u")).toEqual([]);
  });

  test.each([
    ["a list", "t > k / _ a", readFileSync("examples/hawaiian.tsv", "utf8")],
    ["a table of inflections", "d > t / _ #", NOUNS],
  ])("holds when %s is searched afresh, and comments and faulty lines stay", async (_, law, text) => {
    const project = locked(typed(await pasted(text), law, "m > n", "; why?", "a > {"));
    const { found } = await findLaws(unstopped(), project, true);
    expect(found.lines).toEqual(expect.arrayContaining(lines(project).toSpliced(1, 1)));
    expect(found.lines).not.toContainEqual(lines(project)[1]);
    const after = { ...withLines(project, cascadeKeyOf(project), found.lines), affixes: found.affixes };
    expect(scored(after).derived).toBeGreaterThan(0.85 * scored(after).words);
  });
});

test("a search that is stopped before it does better leaves the laws alone", async () => {
  const project = typed(await example("hawaiian.tsv"), "k > ʔ", "t > k");
  const { found } = await findLaws({ signal: AbortSignal.abort(), onProgress() {} }, project, true);
  expect(found).toBeUndefined();
});

test("only an edit of the laws mends or breaks words", async () => {
  const base = await example("polynesian.csv");
  const forDaughter = (project: Project, name: string) => ({
    ...project,
    options: { ...project.options, to: columnCalled(project, name) },
  });
  const hawaiian = typed(forDaughter(base, "Hawaiian"), "t > k");
  expect(scored(hawaiian, base).mended.map(({ label }) => label)).toContain("*mata");
  for (const changed of [forDaughter(hawaiian, "Samoan"), withoutRow(hawaiian, rowWith(base, "eye"))])
    expect(scored(changed, hawaiian)).toMatchObject({ mended: [], broken: [] });
});

test("a word is found by its row, and a row without a reflex is no other word", async () => {
  const project = typed(await example("hawaiian.tsv"), "t > k");
  const [key, reflex] = [cascadeKeyOf(project), columnCalled(project, "reflex")];
  const word = { row: rowWith(project, "*tolu"), language: reflex };
  expect(explain(withCell(project, word.row, reflex, ""), key, word)).toBeNull();
  const { columns } = explain(withoutRow(project, rowWith(project, "*mata")), key, word);
  expect(columns.map(([first]) => first).join("")).toBe("tolu");
});

test("a status makes one column, and marks its row", async () => {
  const project = await example("hawaiian.tsv");
  const marked = withStatus(
    withStatus(project, rowWith(project, "*tolu"), "loan"),
    rowWith(project, "*mata"),
    "analogy",
  );
  expect(marked.table.columns).toHaveLength(4);
  expect(listIn(marked).pairs.flatMap(({ gloss, aside }) => (aside ? `${gloss} ${aside}` : []))).toEqual([
    "eye analogy",
    "three loan",
  ]);
});

test("a new column of inflections leaves the affixes of the others", async () => {
  const plain = await example("turkish-nouns.tsv");
  const project = {
    ...plain,
    affixes: [{ column: columnCalled(plain, "locative"), prefix: "", suffix: "d æ" }],
  };
  const wider = withCell(withColumn(project, "new", "ablative"), rowWith(project, "ip"), "new", "ipten");
  expect(inflected(wider, []).affixes[3].suffix).toBe("d æ");
});

describe("a message", () => {
  test.each([
    ["Read g as ɡ. --no-fold keeps it as typed.", "Read g as ɡ. “Keep lookalikes” keeps it as typed."],
    ['If ? is a sound, declare it with --sounds "?".', "If ? is a sound, declare it with “Also sounds: ?”."],
    ["For length give --transcription americanist.", "For length give “Transcription: americanist”."],
    ["It has too many cases; name the words with --forms", "It has too many cases."],
  ])("%s names the page's control, or gives no advice", (message, shown) =>
    expect(inPageTerms(message)).toBe(shown),
  );

  test("of any reader names no option or command", () => {
    const sources = readdirSync("src/formats").map((name) => readFileSync(`src/formats/${name}`, "utf8"));
    const code = sources.join("\n").replace(/\/\*[\s\S]*?\*\/|^\s*\/\/.*/gm, "");
    const advice = code.match(/(?:(?<![\w-])--[a-z]|verner [a-z]).*/g);
    expect(advice.length).toBeGreaterThan(5);
    expect(advice.map(inPageTerms).filter((text) => /--|verner /.test(text))).toEqual([]);
  });
});
