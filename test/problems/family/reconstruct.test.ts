import { readFileSync } from "node:fs";
import { join } from "node:path";
import { compileCascade, parseRule, predict, readWordList, reconstruct } from "verner";
import { beforeAll, describe, expect, test } from "vitest";
import { inventedLanguage } from "../../../bench/invented-language.mjs";
import { save, scratch, verner } from "../../cli/verner.ts";

const NORTH = ["s > h", "q > k"];
const SOUTH = ["r > l", "x > ∅ / V _ V"];
const HISTORIES = {
  Ash: [...NORTH, "p > f"],
  Birch: [...NORTH, "t > s / _ i"],
  Cedar: [...SOUTH, "d > t / _ #"],
  Deal: [...SOUTH, "e > i"],
  Elm: ["v > b"],
};
const NAMES = Object.keys(HISTORIES);

const wordsOf = (seed: number) =>
  inventedLanguage(seed, 0, { unseen: 120 }).unseen.map(({ protoform }) => protoform);
const PROTOFORMS = wordsOf(1);
const ROWS = PROTOFORMS.map((protoform) =>
  Object.values(HISTORIES).map((laws) =>
    compileCascade(laws.map((law) => parseRule(law)))
      .apply(protoform.split(" "))
      .join(" "),
  ),
);

const table = (rows: string[][], header = NAMES) =>
  save("family.tsv", [header, ...rows].map((cells) => cells.join("\t")).join("\n"));
const subgroups = ({ nodes }) =>
  nodes.slice(1).flatMap(({ name, languages }) => (languages.length > 1 ? name : []));

describe("a family whose history is known", () => {
  const run = join(scratch(), "run");
  let found: Awaited<ReturnType<typeof reconstruct>>;
  beforeAll(async () => {
    found = await reconstruct(table(ROWS), { out: run, jobs: 1 });
  });

  test("gets its protoforms", () => expect(found.protoforms).toEqual(PROTOFORMS));

  test("gets the subgroups that share laws, and no others", () => {
    expect(subgroups(found).sort()).toEqual(["Ash + Birch", "Cedar + Deal"]);
    const shared = found.branches.find(({ name }) => name === "Ash + Birch")!;
    expect(shared.laws.map(({ rule }) => rule).sort()).toEqual([...NORTH].sort());
  });

  test("has sets in complementary distribution as one phoneme", () => {
    const { correspondences } = found.inventory.find(({ sound }) => sound === "t")!;
    expect(correspondences.map(({ reflexes }) => reflexes.join(" "))).toEqual(["t t t t t", "t s t t t"]);
  });

  test("leaves a run for each daughter, whose laws derive its words", async () => {
    const { stdout } = await verner(["check", join(run, "daughters", "birch")]);
    expect(stdout).toContain("120 of 120 words derived");
  });

  test("leaves a LingPy list with the protoforms", async () => {
    const { pairs } = await readWordList(join(run, "wordlist.tsv"), { from: "Proto", to: "Ash" });
    expect(pairs).toHaveLength(PROTOFORMS.length);
    expect(readFileSync(join(run, "tree.nwk"), "utf8").trim()).toBe(found.tree);
  });

  test("predicts a missing cognate, with its conditioned change", async () => {
    const { rows } = await predict(run, table([["h a t i", "?", "s a t i", "s a t i", "s a t i"]]));
    expect(rows[0]!.Birch).toBe("h a s i");
  });

  test("shows the protoform and the derivation behind a prediction, and has none for a sound that it never met", async () => {
    const wanted = table([
      ["?", "", "s a p u l", "", ""],
      ["?", "", "s a ǂ u", "", ""],
    ]);
    const [lawful, strange] = (await predict(run, wanted)).predictions;
    expect(lawful).toMatchObject({
      form: lawful!.regular,
      protoform: expect.stringMatching(/^s a p u [lr]$/),
    });
    expect(lawful!.form).toMatch(/^h a f u [lr]$/);
    expect([strange!.form, strange!.protoform]).toEqual(["h a ǂ u", undefined]);
    expect((await verner(["predict", run, wanted])).stdout).toMatch(/\*sapu[lr] > hafu[lr]/);
  });
});

test("a prediction follows a kept law that none of the language's own words shows", async () => {
  const out = join(scratch(), "run");
  const rows = ROWS.map((cells, row) => (PROTOFORMS[row]!.includes("m") ? cells.with(4, "?") : cells));
  await reconstruct(table(rows), { out, keep: { Elm: save("laws.txt", "m > w") }, jobs: 1 });
  const { predictions } = await predict(out, table([["m a n a", "m a n a", "m a n a", "m a n a", "?"]]));
  expect(predictions[0]).toMatchObject({ protoform: "m a n a", regular: "w a n a", form: "w a n a" });
});

test("a given tree is kept, though the words speak against it", async () => {
  const found = await reconstruct(table(ROWS), { tree: "(Ash,Cedar);", jobs: 1 });
  expect(subgroups(found)).toContain("Ash + Cedar");
});

test("the user's protoforms are kept, their letters followed, and a wrong one is questioned", async () => {
  const own = PROTOFORMS.map((protoform) => protoform.replaceAll("q", "kʷ"));
  const given = own
    .map((protoform, row) => (row % 4 === 3 ? "" : protoform))
    .with(0, own[0]!.replace(/^\S+/, "ʒ"));
  const path = table(
    ROWS.map((cells, row) => [given[row]!, ...cells]),
    ["Mine", ...NAMES],
  );
  const { protoforms, etyma } = await reconstruct(path, { from: "Mine", jobs: 1 });
  expect(protoforms).toEqual(own.with(0, given[0]!));
  expect(etyma.flatMap(({ instead }) => instead ?? [])).toEqual([own[0]]);
});

test("a row of one meaning is divided into its cognate sets", async () => {
  const others = wordsOf(2);
  const rows = ROWS.map((cells, row) => (row < 10 ? cells.with(4, others[row]!) : cells));
  const { etyma } = await reconstruct(table(rows), { byMeaning: true, jobs: 1 });
  const divided = etyma.filter(({ row }, at) => etyma[at - 1]?.row === row).map(({ row }) => row);
  expect(divided).toEqual([...Array(10).keys()]);
});

test("unrelated languages, or one alone, get a message and no family", async () => {
  const [second, third] = [wordsOf(2), wordsOf(3)];
  const unrelated = PROTOFORMS.map((word, row) => [word, second[row]!, third[row]!]);
  await expect(reconstruct(table(unrelated, NAMES.slice(0, 3)))).rejects.toThrow("look unrelated");
  await expect(reconstruct(table(ROWS), { daughters: ["Ash"] })).rejects.toThrow("needs two or more");
});
