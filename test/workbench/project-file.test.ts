import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { optionsOf } from "../../src/formats/project.ts";
import { parseProject, printProject } from "../../src/formats/project-file.ts";
import { withToggled } from "../../workbench/document/law-edits.ts";
import { withCell, withColumn, withHeading } from "../../workbench/document/table-edits.ts";
import { family } from "../../workbench/engine/family.ts";
import { projectIn } from "../../workbench/storage.ts";
import { fixture } from "../fixtures/copy.ts";
import { lines, pasted, typed } from "./projects.ts";

const stored = (path: string) => JSON.parse(readFileSync(fixture(`0.2.0/${path}`), "utf8"));
const opened = (data: object) => parseProject(JSON.stringify(data), "old.verner");

describe("a project of version 1", () => {
  test("keeps its options, and its locks and switches become those of its laws", () => {
    const text = "N = m n\n; a note\nk > ʔ ; early ; locked\n; off: t > k\n; off: p > f ; locked\n";
    const project = opened({ ...stored("pairs.verner"), cascades: [{ language: "Coast", text }] });
    expect(optionsOf(project)).toEqual({ from: "Proto", to: "Coast" });
    expect(lines(project).map(({ id, ...line }) => line)).toEqual([
      { text: "N = m n" },
      { text: "; a note" },
      { text: "k > ʔ ; early", locked: true },
      { text: "t > k", off: true },
      { text: "p > f", locked: true, off: true },
      { text: "" },
    ]);
  });

  test("keeps the laws of a daughter that has no column", () => {
    const table = {
      header: ["DOCULECT", "IPA", "COGID"],
      rows: [
        ["Proto", "ta", "1"],
        ["Coast", "ka", "1"],
      ],
    };
    expect(lines(opened({ ...stored("pairs.verner"), table })).map(({ text }) => text)).toEqual([
      "k > ʔ",
      "t > k",
      "p > f",
    ]);
  });

  test("gives each affix to its column", () => {
    const old = stored("inflections.verner");
    const [header, ...rows] = [old.table.header, ...old.table.rows].map((cells) =>
      cells.toSpliced(2, 0, "Notes"),
    );
    const { affixes, table } = opened({ ...old, table: { header, rows } });
    expect(
      affixes.map(({ column, suffix }) => [table.columns.find(({ id }) => id === column).name, suffix]),
    ).toEqual([
      ["singular", ""],
      ["plural", "a"],
    ]);
  });

  test("takes in the reconstruction that a browser kept beside it", () => {
    const [found, { task }] = [stored("family/result.json"), stored("family/run.json")];
    const project = projectIn({
      project: stored("family.verner"),
      family: { table: task.data, found, isPartial: false },
    });
    const { sets, digest } = family(opened(project));
    expect(digest).toBe(project.reconstruction.madeFrom);
    expect(sets.map(({ cited }) => cited)).toEqual(found.etyma.map(({ cited }) => cited));
    expect(sets.flatMap(({ words }) => words).filter(({ isDerived }) => !isDerived)).toEqual([]);
  });
});

test("fields of a later Verner outlast edits and a save", async () => {
  const plain = typed(await pasted("*mata\tmaka\n*tolu\tkolu"), "t > k");
  const data = JSON.parse(printProject(plain));
  const [[row], [column], [cascade]] = [data.table.rows, data.table.columns, data.cascades];
  for (const part of [data, data.options, row, column, cascade, cascade.lines[0]]) part.later = [1];
  let project = withHeading(
    withCell(withColumn(opened(data), "new"), row.id, column.id, "*matu"),
    column.id,
    "Old",
  );
  project = typed(withToggled(project, cascade, cascade.lines[0].id, "locked"), "t > k / _ a");
  expect(printProject(project).match(/"later"/g)).toHaveLength(6);
});

test.each([
  ["is a project of version 3", (data) => (data.version = 3)],
  ["damaged at table.rows: an id occurs twice", (data) => data.table.rows.push(data.table.rows[0])],
  ["damaged at table: a row does not have one cell", (data) => data.table.rows[0].cells.pop()],
  ["damaged at cascades.0.lines.0.text", (data) => (data.cascades[0].lines[0].text = "a\nb")],
])("a file is refused that %s", async (message, damage) => {
  const data = JSON.parse(printProject(typed(await pasted("*mata\tmaka\n*tolu\tkolu"), "t > k")));
  damage(data);
  expect(() => opened(data)).toThrow(message);
});
