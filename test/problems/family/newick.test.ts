import { expect, test } from "vitest";
import { Notices } from "../../../src/formats/notices.ts";
import { newickOf, treeIn } from "../../../src/problems/family/newick.ts";
import { branchesOf } from "../../../src/problems/family/tree.ts";

const NAMES = ["Tongan", "Niuean", "Rapa Nui", "Ra'ivavae", "Māori"];
const DAUGHTERS = NAMES.map((name, at) => ({ name, aliases: at === 1 ? ["niue1239"] : [String(at + 1)] }));
const read = (text: string, notices = new Notices()) => treeIn(text, DAUGHTERS, notices);

test("a tree comes back as it was written, with names that need quotes", () => {
  const tree = [[0, 1], 2, 3, 4];
  expect(newickOf(branchesOf(tree), NAMES)).toBe("((Tongan,Niuean),'Rapa Nui','Ra''ivavae',Māori);");
  expect(read(newickOf(branchesOf(tree), NAMES))).toEqual(tree);
});

test.each([
  [
    "lengths, comments and inner names",
    "[a; b]((Tongan:0.1,Niuean[&h={1,2}]:0.2)Tongic:1[&rate=2],\n  Maori:3)Root;",
  ],
  ["support values and no semicolon", '(("Tongan",niuean)0.98:1,MAORI)'],
  ["other languages", "(Fijian,((Tongan,(Niuean,Niuafoou)),(Samoan,(Maori,Moriori))));"],
  [
    "Glottolog's labels",
    "(('Tongan [tong1325][ton]-l-':1,'Niue [niue1239][niu]-l-':1)'Tongic [tong1324]':1,'Maori [maor1246][mri]-l-':1);",
  ],
  [
    "a language above its dialects",
    "((Tongan,Niuean),('North [nort0001]','South [sout0001]')'Maori [maor1246][mri]-l-');",
  ],
  [
    "a group that Glottolog names after a language",
    "(('Tongan [tong1325]-l-',Niuean)'Tongan [tong0001]',Maori);",
  ],
  ["a tree for each family", "(Finnish,Estonian);\n((Tongan,Niuean),Maori);\n(Tamil,Telugu);"],
  [
    "NEXUS",
    "#NEXUS\n[by hand]\nbegin trees;\n translate\n 3 'Māori',\n 1 Tongan,\n 2 Niuean\n;\n tree * best [&lnP=-1] = [&R] ((1:[&a=1,b=2]0.3,2),3);\nend;",
  ],
  [
    "NEXUS with numbered taxa",
    "#NEXUS\nBEGIN TAXA; TAXLABELS Maori Tongan Niuean; END; BEGIN TREES; TREE t=(1,(2,3)); END;",
  ],
])("a tree may have %s", (_, text) => expect(read(text)).toEqual([[0, 1], 4]));

test("what is pruned, and what the tree lacks, is named", () => {
  const notices = new Notices();
  read("((Tongan,Niuean),(Rapa_Nui,Raivavae,Moari));", notices);
  expect(notices.sentences).toEqual([
    "Pruned from the tree what is no daughter here: Moari.",
    "The tree lacks Māori, which the search places.",
  ]);
});

test("a flat list is a group, unless pruning made it flat", () => {
  expect(read("(Tongan,Maori);")).toEqual([[0, 4], 1, 2, 3]);
  expect(read("(Tongan,(Samoan,Maori));")).toEqual([0, 4]);
});

test.each([
  ["(Tongan,Fijian);", "fewer than two of the daughters"],
  ["(Tongan,(Niuean,Tongan));", "names Tongan twice"],
  ["((Tongan,Niuean)Maori,Rapa_Nui);", "has Māori as an inner node, above Tongan, Niuean"],
  ["((Tongan,Niuean),Maori);(Tongan,(Niuean,Maori));", "2 different trees"],
  ["((Tongan,Niuean);", "leaves a bracket open"],
  ["(Tongan,Niuean));", "never opened"],
  ["Tongan;", "is not one tree"],
])("%s is refused", (text, cause) => expect(() => read(text)).toThrow(cause));
