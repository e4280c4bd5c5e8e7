import { expect, test } from "vitest";
import { remarksOn } from "../../src/reports/sections/laws.ts";
import { weigh } from "./lists.ts";

/** Forms are segments joined by spaces. */
const lawOn = (law: string, protoform: string, reflex: string) =>
  weigh(law, [{ protoform: protoform.split(" "), reflex: reflex.split(" ") }]).laws[0];

test.each([
  ["w > u̯", "k a w", "k a u̯"],
  ["i̯ > j", "k a i̯", "k a j"],
  ["a͡ʊ > a͡u", "k a͡ʊ", "k a͡u"],
  ["ʊ > u", "k a ʊ", "k a u"],
  ["i > ɪ / V _", "k o i", "k o ɪ"],
  ["ʏ > y", "k ɔ ʏ", "k ɔ y"],
  ["t s > t͡s", "a t s a", "a t͡s a"],
])("%s is listed as a difference of notation", (law, protoform, reflex) => {
  const evidence = lawOn(law, protoform, reflex);
  expect(evidence.mends).toEqual([0]);
  expect(remarksOn(evidence)).toContain("is a difference of notation, and no sound change.");
});

test.each([
  ["ʊ > u", "k ʊ t", "k u t"],
  ["ʊ > u", "k ʊ t a ʊ", "k u t a u"],
  ["i > ɪ / V _", "k u i", "k u ɪ"],
  ["iː > ɪː / V _", "k a iː", "k a ɪː"],
  ["u > w / _ a", "k u a", "k w a"],
  ["i > j / a _", "k a i", "k a j"],
  ["w > v", "w a", "v a"],
  ["{w, p} > {u̯, f}", "p a w", "f a u̯"],
  ["V > [+stress] / # C _", "k a t a", "k ˈa t a"],
])("%s is a sound change", (law, protoform, reflex) => {
  const evidence = lawOn(law, protoform, reflex);
  expect([evidence.changes, evidence.notation]).toEqual([[0], undefined]);
});
