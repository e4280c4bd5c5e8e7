import fc from "fast-check";
import { reconstruct as reconstructFile } from "verner";
import { describe, expect, test } from "vitest";
import { languageCalled, linesOf, newId, type Project } from "../../src/formats/project.ts";
import { parseProject, printProject } from "../../src/formats/project-file.ts";
import { branchesOf, formerBranches, supportOf } from "../../workbench/document/branches.ts";
import {
  withFamilyResult,
  withKeptProtoform,
  withMovedWord,
  withoutDecision,
  withPin,
} from "../../workbench/document/family-edits.ts";
import { withLawText } from "../../workbench/document/law-edits.ts";
import {
  withCell,
  withColumn,
  withHeading,
  withoutColumn,
  withoutRow,
  withPasted,
  withRow,
} from "../../workbench/document/table-edits.ts";
import { download, newick } from "../../workbench/engine/downloads.ts";
import { score } from "../../workbench/engine/evidence.ts";
import { family } from "../../workbench/engine/family.ts";
import { familyReport, reconstruct } from "../../workbench/engine/family-search.ts";
import { attestedIn, correspondencesOf, shows } from "../../workbench/family/correspondences.ts";
import { save, scratch, verner, vernerJson } from "../cli/verner.ts";
import { fixture } from "../fixtures/copy.ts";
import { dataOfPage } from "../host/pages.ts";
import { sampleSize } from "../sample-size.ts";
import { columnCalled, example, LONG, pasted, rowWith, SETS, unstopped, WIDE } from "./projects.ts";

const reconstructed = async (project: Project) =>
  withFamilyResult(project, await reconstruct(unstopped(), project));
const isCurrent = (project: Project) => family(project).digest === project.reconstruction.madeFrom;
const setOf = (project: Project, gloss: string) => family(project).sets.find((set) => set.gloss === gloss);
const keeping = (project: Project, gloss: string, text: string) =>
  withKeptProtoform(project, newId(), setOf(project, gloss).ref, text);
const branch = (project: Project, ...names: string[]) => ({
  kind: "family" as const,
  daughters: names.map((name) => languageCalled(project, name)),
});

describe.each([
  ["a column for each language", WIDE],
  ["a row for each word", LONG],
])("in a table with %s", (_, text) => {
  test("decisions show at once, change no cell, and can be taken back", async () => {
    const project = await pasted(text);
    const [kept, west] = [keeping(project, "glossa", "palaʔ"), languageCalled(project, "West")];
    const decided = withMovedWord(kept, setOf(kept, "glossa").ref, west);
    expect(decided.table).toBe(project.table);
    const [first, alone] = family(decided).sets.filter(({ gloss }) => gloss === "glossa");
    expect(first).toMatchObject({
      cited: "palaʔ",
      words: { length: 3 },
      departed: [{ language: west, to: alone.id }],
    });
    expect(alone).toMatchObject({ cited: "", words: [{ language: west }] });
    expect(setOf(withoutDecision(decided, alone.words[0].move), "glossa")).toMatchObject({
      cited: "palaʔ",
      words: { length: 4 },
    });
  });

  test("a kept protoform stays with its words, however the table is edited", async () => {
    const start = keeping(await pasted(text), "glossc", "kumiʔ");
    const isOwn = ({ cells }) => cells.includes("glossc");
    const form = columnCalled(start, text === WIDE ? "South" : "IPA");
    const EDITS = {
      exchange(project, a, b) {
        const first = project.table.columns[0].id;
        return withPasted(withPasted(project, a.id, first, [b.cells]), b.id, first, [a.cells]);
      },
      insert: (project, a) => withRow(project, newId(), a.id),
      remove: (project, a) => (isOwn(a) ? project : withoutRow(project, a.id)),
      respell: (project, a) => (a.cells[0] === "" ? project : withCell(project, a.id, form, "kumu")),
      rename: (project) =>
        text === WIDE ? withHeading(project, form, "Southern") : withColumn(project, newId(), "SOURCE"),
    };
    const edit = fc.tuple(fc.constantFrom(...Object.keys(EDITS)), fc.nat(11), fc.nat(11));
    fc.assert(
      fc.property(fc.array(edit, { minLength: 3, maxLength: 6 }), (edits) => {
        const project = edits.reduce(
          (before, [name, a, b]) => EDITS[name](before, before.table.rows[a], before.table.rows[b]),
          start,
        );
        expect(family(project).sets.flatMap(({ gloss, kept }) => (kept ? gloss : []))).toEqual(["glossc"]);
      }),
      { seed: 24, numRuns: sampleSize(20) },
    );
  });
});

test("words of one meaning that Verner kept apart can be joined", async () => {
  const plain = await pasted(WIDE);
  const replaced = withCell(plain, rowWith(plain, "glossa"), columnCalled(plain, "West"), "urukutsi");
  const project = { ...replaced, options: { byMeaning: true } };
  const setsOf = (one: Project) => family(one).sets.filter(({ gloss }) => gloss === "glossa");
  const [alone, main] = setsOf(project).sort((a, b) => a.words.length - b.words.length);
  const joined = withMovedWord(project, alone.ref, alone.words[0].language, main.ref);
  expect(setsOf(joined)).toMatchObject([{ id: main.id, words: { length: 4 } }]);
});

test("a kept protoform whose words are deleted passes to no other set", async () => {
  const project = keeping(await pasted(WIDE), "glossc", "kumiʔ");
  expect(family(withoutRow(project, rowWith(project, "glossc"))).sets.filter(({ kept }) => kept)).toEqual([]);
});

test("a protoform is cut into the segments that the daughters have", async () => {
  const rows = SETS.map(({ gloss, forms }) =>
    [gloss, ...forms.map(({ form }) => [...form].join(" ").replace("x", "tʃ"))].join("\t"),
  );
  const project = await pasted([WIDE.split("\n")[0], ...rows].join("\n"));
  expect(setOf(keeping(project, "glossf", "lotʃi"), "glossf")).toMatchObject({
    segments: { length: 4 },
    typed: "lotʃi",
  });
});

describe("a reconstruction", async () => {
  const project = await reconstructed(await pasted(WIDE));
  const group = branch(project, "North", "East");
  const withLaw = (before: Project, key, law: string) =>
    withLawText(before, key, [...linesOf(before, key).map(({ text }) => text), law].join("\n"));

  test("is saved with the project, and a new heading does not make it stale", () => {
    const renamed = withHeading(
      parseProject(printProject(project), "saved"),
      columnCalled(project, "North"),
      "Hill",
    );
    expect(family(renamed)).toEqual(family(project));
    expect(isCurrent(renamed)).toBe(true);
    expect(newick(renamed)).toContain("(Hill,East)");
    expect(isCurrent(keeping(project, "glossa", "palaʔ"))).toBe(false);
  });

  test("shows what a branch's law does to each daughter below it, and to no other", async () => {
    const edited = withLaw(project, group, "a > o / _ #");
    const endingInA = SETS.filter(({ forms }) => forms[0].form.endsWith("a")).length;
    expect(
      score(edited, group, project).lists.map(({ daughter, broken }) => [daughter, broken.length]),
    ).toEqual(group.daughters.map((daughter) => [daughter, endingInA]));
    expect(setOf(edited, "glossa").words.map(({ isDerived }) => isDerived)).toEqual([
      false,
      false,
      true,
      true,
    ]);
    expect(await download(edited, branch(project, "North"), "rules")).toContain("a > o / _ #");
    expect(await familyReport(unstopped(), edited, "markdown")).toMatch(/a \\?> o/);
  });

  test("is made again around the user's laws, subgroups and protoforms, and its sets keep their ids", async () => {
    const odd = branch(project, "South", "West");
    const decided = keeping(
      withLaw(withLaw(project, group, "w > v / _ i"), odd, "w > v / _ o"),
      "glossa",
      "palaʔ",
    );
    const again = await reconstructed(decided);
    for (const key of [group, odd]) expect(linesOf(again, key)).toContainEqual(linesOf(decided, key).at(-1));
    expect(branchesOf(again).map(({ name }) => name)).toEqual(
      expect.arrayContaining(["North + East", "South + West"]),
    );
    expect(formerBranches(again)).toEqual([]);
    expect(family(again).sets.map(({ id }) => id)).toEqual(family(project).sets.map(({ id }) => id));
    expect(isCurrent(again)).toBe(true);

    const { protoforms } = await vernerJson([
      "reconstruct",
      save("family.verner", printProject(again)),
      "--jobs",
      "1",
    ]);
    expect(protoforms).toEqual(family(again).sets.map(({ segments }) => segments.join(" ")));
    expect(protoforms[0]).toBe("p a l a ʔ");
  });

  test("has the support and the confidences that the command line gives", async () => {
    const { nodes, etyma } = await vernerJson(["reconstruct", save("wide.tsv", WIDE), "--jobs", "1"]);
    const { support } = nodes.find(({ name }) => name === "East + North");
    expect(supportOf(project, group)).toBe(support);
    expect(newick(project)).toContain(`(North,East)${Math.round(100 * support)}`);
    expect(family(project).sets.map(({ confidence, confidences }) => [confidence, confidences])).toEqual(
      etyma.map(({ confidence, confidences }) => [confidence, confidences]),
    );
    const respelled = withCell(project, rowWith(project, "glossa"), columnCalled(project, "West"), "palo");
    for (const changed of [respelled, keeping(project, "glossa", "pala")])
      expect(setOf(changed, "glossa").confidence).toBeUndefined();
  });

  describe("with a pin", () => {
    const { correspondences, daughters } = project.reconstruction;
    const reflexes = attestedIn(
      correspondences.find(({ sound }) => sound === "l"),
      daughters,
    );
    const pinned = withPin(withPin(project, reflexes, "ɬ"), reflexes, "r");

    test("is made again with that sound, here and on the command line, until the pin is released", async () => {
      expect(pinned.pins).toHaveLength(1);
      expect(isCurrent(pinned)).toBe(false);
      expect(isCurrent(withoutDecision(pinned, pinned.pins[0].id))).toBe(true);
      const again = parseProject(printProject(await reconstructed(pinned)), "saved");
      expect(setOf(again, "glossa").cited).toBe("para");
      expect(isCurrent(withHeading(again, columnCalled(again, "South"), "a:b, c"))).toBe(true);
      const { protoforms } = await vernerJson([
        "reconstruct",
        save("pin.verner", printProject(again)),
        "--jobs",
        "1",
      ]);
      expect(protoforms[0]).toBe("p a r a");
    });

    test("leaves it out, and says why, if it is not one sound or has lost a language", () => {
      for (const text of ["", "r l"])
        expect(family(withPin(project, reflexes, text))).toMatchObject({
          digest: project.reconstruction.madeFrom,
          faultyPins: [{ fault: expect.stringContaining("one sound") }],
        });
      expect(family(withPin(project, reflexes, "∅")).faultyPins).toEqual([]);
      expect(family(withoutColumn(pinned, columnCalled(pinned, "South"))).faultyPins).toMatchObject([
        { fault: expect.stringContaining("languages is gone") },
      ]);
    });
  });

  test("keeps what the user typed on a branch that the tree has lost", () => {
    const edited = withLaw(project, group, "w > v");
    const flat = withFamilyResult(edited, {
      reconstruction: { ...project.reconstruction, subgroups: [] },
      cascades: [],
    });
    expect(formerBranches(flat).map(({ name }) => name)).toEqual(["North + East"]);
    expect(linesOf(flat, group).flatMap(({ text }) => text || [])).toEqual(["w > v"]);
  });

  test("is not reported once the words have changed", async () => {
    const edited = withCell(project, rowWith(project, "glossa"), columnCalled(project, "West"), "palo");
    await expect(familyReport(unstopped(), edited, "html")).rejects.toThrow("Reconstruct again first");
  });
});

describe("where the words leave a direction open", async () => {
  const project = await reconstructed(await example("daughters.csv"));
  const hasV = (one: Project) => family(one).sets.some(({ segments }) => segments.includes("v"));

  test("the other sound can be pinned for its correspondences", async () => {
    const { reconstruction } = project;
    const open = reconstruction.directions.find(({ sound, other }) => sound === "w" && other === "v");
    const shown = correspondencesOf(open, reconstruction);
    expect(shown.map(({ reflexes }) => reflexes.join(""))).toEqual(["vvww"]);
    const pinned = withPin(project, attestedIn(shown[0], reconstruction.daughters), "v");
    expect([hasV(project), hasV(await reconstructed(pinned))]).toEqual([false, true]);
  });

  test("a locked law settles it, here and on the command line", async () => {
    const key = branch(project, "Māori", "Hawaiian");
    const again = await reconstructed(withLawText(project, key, "v > w"));
    expect(hasV(again)).toBe(true);
    expect(await familyReport(unstopped(), withLawText(again, key, "v > β"), "markdown")).toMatch(/v \\?> β/);
    const { rules } = await vernerJson([
      "reconstruct",
      save("locked.verner", printProject(again)),
      "--jobs",
      "1",
    ]);
    expect(rules).toContain("v > w");
  });

  test("the command line adds its pins and laws to the project's", async () => {
    const [tongan] = branch(project, "Tongan").daughters;
    const pinned = withPin(project, [{ language: tongan, sound: "f" }], "ɸ");
    const locked = withLawText(pinned, branch(project, "Māori", "Hawaiian"), "v > w");
    const found = await reconstructFile(save("decided.verner", printProject(locked)), {
      pins: ["ɲ=Tongan:n"],
      keep: { "Māori+Hawaiian": ["v > w", "b > p"], "Samoan+Māori+Hawaiian": ["d > t"] },
      steps: 0,
      jobs: 1,
    });
    expect(found.inventory.map(({ sound }) => sound)).toEqual(expect.arrayContaining(["ɸ", "ɲ", "v"]));
    expect(found.rules).toEqual(["d > t", "v > w", "b > p"]);
  });
});

test("a word with a sister's reflexes is pointed out as a loan", async () => {
  const plain = await pasted(WIDE);
  const borrowed = withCell(plain, rowWith(plain, "glossg"), columnCalled(plain, "West"), "fihu");
  const project = await reconstructed(borrowed);
  const [set, { correspondences, daughters }] = [setOf(project, "glossg"), project.reconstruction];
  expect(correspondences.filter((one) => shows(set, 0, one, daughters))).toMatchObject([{ sound: "p" }]);
  expect(set.words.map(({ donors }) => donors)).toEqual([
    undefined,
    undefined,
    undefined,
    branch(plain, "North", "East").daughters,
  ]);
});

test("a run's pins and kept laws are decisions of the project that it opens as", async () => {
  const [run, page] = [`${scratch()}/run`, `${scratch()}/page.html`];
  const decisions = ["--pin", "r=South:r,West:l", "--keep", `West=${save("west.txt", "w > v / _ o")}`];
  await verner(["reconstruct", save("wide.tsv", WIDE), ...decisions, "--jobs", "1", "--out", run]);
  await verner(["workbench", run, "--out", page]);
  const project = dataOfPage(page);
  expect(isCurrent(project)).toBe(true);
  const again = await reconstructed(project);
  expect(setOf(again, "glossa").cited).toBe("para");
  expect(linesOf(again, branch(again, "West")).filter(({ locked }) => locked)).toMatchObject([
    { text: "w > v / _ o" },
  ]);
});

test("a run of reconstruct opens with its protoforms and laws", async () => {
  const page = `${scratch()}/page.html`;
  await verner(["workbench", fixture("0.2.0/family"), "--out", page]);
  const project = dataOfPage(page);
  expect(setOf(project, "stone")).toMatchObject({ cited: "pala", words: Array(3).fill({ isDerived: true }) });
  expect(setOf(project, "stone").confidence).toBeUndefined();
  expect(linesOf(project, branch(project, "North"))[0].text).toBe("p > f");
});
