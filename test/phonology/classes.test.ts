import { expect, test } from "vitest";
import { naturalClasses } from "../../src/phonology/classes.ts";
import { FEATURES, hasFeatures } from "../../src/phonology/features.ts";
import { sounds, spec } from "./notation.ts";

const inventory = sounds("p t k b d ɡ f s z m n ŋ l r w j a e i o u ˈa ˈi R");
const classes = naturalClasses(inventory);

test.each([
  ["a e i o u ˈa ˈi", "+syl"],
  ["m n ŋ", "+nasal"],
  ["b d ɡ z", "-son +voice"],
  ["p t k", "-cont -voice"],
  ["f s z", "-son +cont"],
  ["e i ˈi", "+syl -back"],
  ["i u ˈi", "+syl +high"],
  ["ˈa ˈi", "+stress"],
  ["b d ɡ", "-son -cont +voice"],
])("%s is named [%s]", (members, name) => {
  const found = classes.find((other) => other.members.join(" ") === members);
  expect(Object.entries(found!.features)).toEqual(Object.entries(spec(name)));
});

test("each class has just the segments with its features, and comes once", () => {
  for (const { features, members } of classes)
    expect(members).toEqual(inventory.filter((sound) => hasFeatures(sound, features)));
  expect(new Set(classes.map(({ members }) => members.join())).size).toBe(classes.length);
});

test("every set that two features pick out is there", () => {
  const values = FEATURES.flatMap((feature) => [{ [feature]: true }, { [feature]: false }]);
  const sets = values.flatMap((a) =>
    values.map((b) => inventory.filter((sound) => hasFeatures(sound, a) && hasFeatures(sound, b)).join()),
  );
  const found = naturalClasses(inventory, { maxFeatures: 2 }).map(({ members }) => members.join());
  expect(new Set(found)).toEqual(new Set(sets.filter(Boolean)));
});

test("names do not depend on the order of the segments", () => {
  const names = (found: typeof classes) => found.map(({ features }) => features);
  expect(names(naturalClasses(inventory.toReversed()))).toEqual(names(classes));
});

test("only the given features are used", () =>
  expect(naturalClasses(sounds("p b a"), { features: ["voice"] })).toEqual([
    { features: { voice: true }, members: ["b", "a"] },
    { features: { voice: false }, members: ["p"] },
  ]));
