import { expect, test } from "vitest";
import { cascadeId, cascadeKeyOf, type Project } from "../../src/formats/project.ts";
import { DEFAULT_READING } from "../../src/formats/reading.ts";
import { typedLaws, withLaws } from "../../src/rules/law-text.ts";
import { parseRuleFile } from "../../src/rules/rule-file.ts";
import { textOf } from "../../workbench/document/law-edits.ts";
import { withStratum } from "../../workbench/document/table-edits.ts";
import { ancestorsOfWord } from "../../workbench/engine/ancestors.ts";
import { download } from "../../workbench/engine/downloads.ts";
import { explain, score, weigh } from "../../workbench/engine/evidence.ts";
import { repairs } from "../../workbench/engine/repairs.ts";
import { findLaws } from "../../workbench/engine/searches.ts";
import { notesOn } from "../../workbench/laws/law-evidence.ts";
import { LAYERED_LAWS, LAYERED_WORDS, rowsOf } from "../layered.ts";
import { lines, pasted, rowWith, typed, unstopped } from "./projects.ts";

const TABLE = rowsOf(LAYERED_WORDS).map(({ protoform, reflex }) => `${protoform}\t${reflex}`);
const plain = await pasted(["protoform\treflex", ...TABLE].join("\n"));
const project = typed(plain, LAYERED_LAWS);
const key = cascadeKeyOf(project);
const wordOf = (from: Project, protoform: string) =>
  weigh(from, key)[0]!.words.find(({ row }) => row === rowWith(from, protoform))!;

test("a typed stratum mends its words, and its line says how many it has", () => {
  const [list] = score(project, key, typed(plain, LAYERED_LAWS.replace(/^@.*\n/gm, ""))).lists;
  expect(list!.mended.map(({ label }) => label)).toEqual(["*kapitu", "*sipan", "*kupula", "*tisu", "*sopa"]);
  const notes = notesOn(weigh(project, key), cascadeId(key), lines(project));
  expect(notes.get(lines(project)[2]!.id)?.text).toBe("5 loans · missed 2 laws");
});

test("a loan is derived, and run backwards, through its own layer", () => {
  const word = wordOf(project, "kapitu");
  const { steps, columns } = explain(project, key, word)!;
  expect(steps.map(({ line }) => line.text)).toEqual(["@adapt u > o / _ #", "k > h / # _"]);
  expect(columns.at(-1)).toEqual(["u", "o", "o", "o", "o"]);
  expect(ancestorsOfWord(project, key, word)!.candidates[0]!.protoform).toBe("k a p i t u");
});

test("a layer that is set by hand holds, until it is taken away", () => {
  const layerOf = (from: Project) => weigh(from, key)[0]!.evidence.words[8]!.stratum;
  const row = rowWith(project, "kapitu");
  const pinned = withStratum(project, row, "inherited");
  expect([project, pinned, withStratum(pinned, row, "")].map(layerOf)).toEqual([
    "learned",
    undefined,
    "learned",
  ]);
});

test("the rule file that is downloaded has the strata", async () => {
  expect(await download(project, key, "rules")).toContain(LAYERED_LAWS);
});

test("other laws take the strata that come with them, and what stays is kept as it was typed", () => {
  const before = lines(
    typed(plain, "p>b", "@stratum  learned ; late", "@adapt u>o", "@adapt a>e", "k>h", "@stratum gone", ""),
  );
  const { strata } = parseRuleFile(
    "p > b\ni > e\n@stratum learned\n@adapt u > o\n@adapt s > z\nk > x\n@stratum new",
  );
  const after = withLaws(before, typedLaws(before, DEFAULT_READING), ["p > b", "i > e", "k > x"], strata);
  expect(textOf(after)).toBe(
    "p>b\ni > e\n@stratum  learned ; late\n@adapt u>o\n@adapt s > z\nk > x\n@stratum new\n",
  );
});

test("a new layer is offered as a repair, at the point that suits all its words", () => {
  const unlayered = typed(plain, LAYERED_LAWS.replace(/^@.*\n/gm, ""));
  const layerFor = (from: Project, protoform: string) =>
    repairs(from, wordOf(from, protoform)).find(({ title }) => title === "Add a layer of loans");
  const layer = layerFor(unlayered, "sopa")!;
  expect(textOf(layer.lines)).toBe("p > b / V _ V\ni > e\n@stratum loans\nk > h / # _\ns > ʃ\n");
  expect([layer.words.mends, layer.words.improves].map((links) => links.map(({ label }) => label))).toEqual([
    ["*sipan > ʃipan", "*kupula > hupula", "*sopa > ʃopa"],
    ["*kapitu > hapitu", "*tisu > tiʃu"],
  ]);
  expect(layer.saved).toBeGreaterThan(layer.paid);
  expect(layerFor(withStratum(unlayered, rowWith(unlayered, "sopa"), "inherited"), "sopa")).toBeUndefined();
});

test("a repair and a search keep the strata, and the laws on their sides", async () => {
  const narrow = typed(plain, LAYERED_LAWS.replace("k > h / # _", "k > h / # _ {a, i}"));
  const [repair] = repairs(narrow, wordOf(narrow, "kupula"));
  const { found } = await findLaws(unstopped(), narrow, false);
  for (const { lines } of [repair!, found!])
    expect(textOf(lines)).toMatch(/i > e\n@stratum learned\n@adapt u > o \/ _ #\n(.*\n)*k > h/);
});
