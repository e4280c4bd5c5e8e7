import { expect, test } from "vitest";
import { newickOf, parseNewick } from "../../../src/problems/family/newick.ts";

const NAMES = ["Tongan", "Niuean", "Rapa Nui", "Ra'ivavae"];

test("a tree comes back as it was written, with names that need quotes", () => {
  const tree = [[0, 1], 2, 3];
  expect(newickOf(tree, NAMES)).toBe("((Tongan,Niuean),'Rapa Nui','Ra''ivavae');");
  expect(parseNewick(newickOf(tree, NAMES), NAMES)).toEqual(tree);
});

test("lengths, comments, inner names and underscores are read as other programs write them", () => {
  const text = "((Tongan:0.1,Niuean:0.2)Tongic:1[&rate=2],\n  Rapa_Nui:3)Root;";
  expect(parseNewick(text, NAMES)).toEqual([[0, 1], 2]);
});

test.each([
  ["(Tongan,Fijian);", "names Fijian, which is none of the daughters"],
  ["(Tongan,(Niuean,Tongan));", "names Tongan twice"],
  ["((Tongan,Niuean);", "leaves a bracket open"],
  ["Tongan;", "is not one tree"],
])("%s is refused", (text, cause) => expect(() => parseNewick(text, NAMES)).toThrow(cause));
