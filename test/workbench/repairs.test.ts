import { expect, test } from "vitest";
import { cascadeKeyOf, type Project, withLines } from "../../src/formats/project.ts";
import { repairs } from "../../workbench/engine/repairs.ts";
import { pasted, rowWith, typed } from "./projects.ts";

const LIST = `Proto\tDaughter
*tina\tsina
*mati\tmasi
*tiko\tsiko
*puti\tpusi
*tama\ttama
*mata\tmata
*tolu\ttolu
*kutu\tkutu
*pate\tpate
*lima\tlima`;

const repairsOf = (project: Project, protoform: string) =>
  repairs(project, { row: rowWith(project, protoform), language: "Daughter" });

test("a word that no law reaches gets a new law, which derives it once it is taken", async () => {
  const project = await pasted(LIST);
  const [best] = await repairsOf(project, "*tina");
  expect(best).toMatchObject({
    added: ["t > s / _ i"],
    removed: [],
    derivesIt: true,
    pays: true,
    broken: [],
  });
  expect(best.mended).toEqual(["*tina", "*mati", "*tiko", "*puti"]);
  expect(await repairsOf(withLines(project, cascadeKeyOf(project), best.lines), "*tina")).toEqual([]);
});

test("a law that is too wide is narrowed, and its removal says what it would break", async () => {
  const found = await repairsOf(typed(await pasted(LIST), "t > s"), "*tama");
  expect(found[0]).toMatchObject({ added: ["t > s / _ i"], removed: ["t > s"], pays: true, broken: [] });
  expect(found.find(({ added }) => added.length === 0)?.broken).toEqual(["*tina", "*mati", "*tiko", "*puti"]);
});

test("a law in the wrong place is moved", async () => {
  const project = await pasted(
    "Proto\tDaughter\n*tama\tkama\n*mata\tmaka\n*tolu\tkolu\n*kulu\tʔulu\n*ika\tiʔa",
  );
  const [best] = await repairsOf(typed(project, "t > k", "k > ʔ"), "*tama");
  expect(best).toMatchObject({ added: [], removed: [], derivesIt: true, broken: [] });
  expect(best.lines.map(({ text }) => text)).toEqual(["k > ʔ", "t > k"]);
  expect(["t > k", "k > ʔ"]).toContain(best.moved);
});
