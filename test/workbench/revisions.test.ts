import { expect, test } from "vitest";
import { check } from "../../api/review/check.ts";
import { cascadeKeyOf, type Project, withGrades, withLines } from "../../src/formats/project.ts";
import { printProject } from "../../src/formats/project-file.ts";
import { withToggled } from "../../workbench/document/law-edits.ts";
import { ancestorsOfWord } from "../../workbench/engine/ancestors.ts";
import { score, weigh } from "../../workbench/engine/evidence.ts";
import { listsUnder } from "../../workbench/engine/lists.ts";
import { repairs, rivals } from "../../workbench/engine/repairs.ts";
import { save } from "../cli/verner.ts";
import { lines, pasted, typed } from "./projects.ts";

const UNCHANGED = "mana lamu nilo soma mulo sino lasu nome selu".split(" ").map((word) => `${word}:${word}`);

/** Invented words, of which the first is the one to repair, under some laws. */
async function projectOf(words: string, ...laws: string[]) {
  const rows = [...words.split(" "), ...UNCHANGED].map((pair) => pair.replace(":", "\t"));
  return typed(await pasted(["protoform\treflex", ...rows].join("\n")), ...laws);
}
const firstWord = (project: Project) => listsUnder(project, cascadeKeyOf(project))[0].words[0];
const labels = (links) => links.map(({ label }) => label);

test.each([
  ["Add a law", "masi:maːsi masa:masa nasi:nasi", [], /^a > aː \/ m _ . i$/],
  ["Add a law", "sta:esta", [], /^∅ > e \/ /],
  ["Add a law", "kati:kasi katu:katu kate:kati", ["e > i"], /^t > s \/ /],
  ["Narrow a law", "taka:taka ati:asi oti:osi ute:use ita:isa", ["t > s"], /^t > s (\/ V _|! # _)$/],
  ["Narrow a law", "aka:aka apa:aba ata:ada", ["{p, t, k} > {b, d, ɡ}"], "{p, t} > {b, d}"],
  ["Narrow a law", "ate:ate ati:asi", ["t > s / _ {i, e}"], "t > s / _ i"],
  ["Widen a law", "ate:ase ati:asi ata:ata atu:atu ato:ato", ["t > s / _ i"], /^t > s \/ _ \{.*e.*\}$/],
  ["Widen a law", "ti:si ati:asi ata:ata", ["t > s / a _ i"], "t > s / _ i"],
  ["Widen a law", "aka:aɡa apa:aba ata:ada", ["{p, t} > {b, d}"], "{p, t, k} > {b, d, ɡ}"],
  ["Move a law", "ta:ka ka:ʔa", ["t > k", "k > ʔ"], undefined],
  ["Drop a law", "pa:pa", ["p > f"], undefined],
])("%s is offered for %s under %j", async (title, words, laws, law) => {
  const project = await projectOf(words, ...laws);
  const offered = repairs(project, firstWord(project));
  const repair = offered.find((each) => each.title === title && each.words.breaks.length === 0);
  expect(repair?.added).toEqual(
    law ? [expect.stringMatching(law instanceof RegExp ? law : literal(law))] : [],
  );
  const key = cascadeKeyOf(project);
  for (const { lines, words } of offered) {
    const { mended, broken } = score(withLines(project, key, lines), key, project).lists[0];
    expect([mended, broken].map((links) => links.map(({ word }) => word))).toEqual(
      [words.mends, words.breaks].map((links) => links.map(({ word }) => word)),
    );
    expect(mended[0].word).toEqual(firstWord(project));
  }
});

const literal = (text: string) => new RegExp(`^${text.replace(/[{}]/g, "\\$&")}$`);

test("a repair names the words that stay wrong too, and pays only for what it adds", async () => {
  const project = await projectOf("ate:ase teka:seʔa ati:asi iti:isi ata:ata atu:atu", "t > s / _ i");
  const offered = repairs(project, firstWord(project));
  const [wider, added] = ["Widen a law", "Add a law"].map((kind) =>
    offered.find(({ title }) => title === kind),
  );
  expect([labels(wider.words.mends), labels(wider.words.improves)]).toEqual([
    ["*ate > ase"],
    ["*teka > seka"],
  ]);
  expect(wider.paid).toBeLessThan(added.paid);
});

test("no repair touches a locked law", async () => {
  const open = await projectOf("taka:taka ati:asi oti:osi", "t > s");
  const project = withToggled(open, cascadeKeyOf(open), lines(open)[0].id, "locked");
  const offered = repairs(project, firstWord(project));
  expect(offered.length).toBeGreaterThan(0);
  expect(offered.flatMap(({ removed }) => removed)).toEqual([]);
});

test("the doubt of a search's chains stays with its law, in the page and in check, until the law is edited", async () => {
  const words = [..."aiueo"].flatMap((vowel) => [`t${vowel}m:k${vowel}m`, `t${vowel}l:k${vowel}l`]).join(" ");
  const plain = await projectOf(`${words} sat:sak`, "t > k");
  const key = cascadeKeyOf(plain);
  const chains = { agree: 1, of: 4, margin: 2.5, rival: "t > k / # _" };
  const project = withLines(plain, key, withGrades(lines(plain), [{ rule: "t > k", chains }]));
  const lawOf = (each: Project) => weigh(each, key)[0].evidence.laws[0];
  expect([lawOf(plain).strength, lawOf(project).strength]).toEqual(["strong", "fair"]);
  expect((await check(save("list.verner", printProject(project)))).laws[0].chains).toEqual(chains);
  expect(lawOf(typed(project, "{t, d} > k")).chains).toBeUndefined();

  const [rival] = rivals(project, lines(project)[0].id, [chains.rival]);
  expect([rival.added, labels(rival.words.breaks)]).toEqual([[chains.rival], ["*sat > sat"]]);
});

test("a reflex is run backwards", async () => {
  const project = await projectOf("taki:kaʔo tama:kama kilo:ʔilo", "k > ʔ", "t > k");
  expect(ancestorsOfWord(project, cascadeKeyOf(project), firstWord(project)).patterns).toEqual(["*tako"]);
});
