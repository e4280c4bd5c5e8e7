import { check, explain } from "verner";
import { expect, test } from "vitest";
import { save } from "../../cli/verner.ts";

const projectOf = (rows: string, rest: object) => {
  const [header, ...body] = rows.split(", ").map((row) => row.split(" "));
  const empty = { format: "verner-workbench", version: 1, name: "saved", kind: "reflexes", options: {} };
  return save("saved.verner", JSON.stringify({ ...empty, table: { header, rows: body }, ...rest }));
};

const daughters = () =>
  projectOf("Proto Hawaiian Māori Samoan, mata maka mata mata, lima lima rima lima", {
    options: { from: "Proto", to: "Hawaiian" },
    cascades: [
      { language: "Hawaiian", text: "t > k" },
      { language: "Māori", text: "l > r" },
    ],
  });

test.each([
  [undefined, "t > k"],
  ["hawaiian", "t > k"],
  ["Maori", "l > r"],
])("a project that is checked for the daughter %s runs %s", async (to, law) => {
  expect(await check(daughters(), undefined, { to })).toMatchObject({ rules: [law], accuracy: 1 });
});

test("a daughter without laws does not borrow another's", async () => {
  await expect(check(daughters(), undefined, { to: "Samoan" })).rejects.toThrow(
    "no laws for Samoan, only for Hawaiian, Māori",
  );
});

test("explain looks a word up in the project", async () => {
  const { words } = await explain(daughters(), "rima", { to: "Māori" });
  expect(words).toMatchObject([{ protoform: "l i m a", reflex: "r i m a" }]);
});

test("a saved table of inflections is weighed cell by cell", async () => {
  const path = projectOf("Gloss sg pl, day tak taga, wheel rat rada, bed bet beta, sheep ʃaf ʃafa", {
    kind: "paradigm",
    cascades: [{ language: "", text: "[-son] > [-voice] / _ #" }],
    affixes: { "prefix 1": "", "suffix 1": "", "prefix 2": "", "suffix 2": "a" },
  });
  const { laws, words, accuracy } = await check(path);
  expect(accuracy).toBe(1);
  expect(laws[0].mends.map((word) => words[word].protoform)).toEqual(["t a ɡ", "r a d"]);
  expect(words[3]).toMatchObject({ protoform: "r a d + a", gloss: "wheel, pl" });
});
