import { describe, expect, test } from "vitest";
import { induce } from "../../../api/induction/induce.ts";
import { inventedLanguage } from "../../../bench/invented-language.mjs";

const wordsOf = (seed: number) =>
  inventedLanguage(seed, 0, { unseen: 200 }).unseen.map(({ protoform }) => protoform);
const WORDS = wordsOf(1);

/** Every word has s > h, and whatever else `change` does to it. */
const listWith = (change: (form: string, row: number) => string) =>
  WORDS.map((protoform, row) => ({ protoform, reflex: change(protoform.replaceAll("s", "h"), row) }));

describe("no law is invented", () => {
  test("for a change that strikes at random, which is listed with its rate", async () => {
    const { rules, patterns } = await induce(
      listWith((form, row) => (row % 3 === 0 ? form.replaceAll("r", "ɣ") : form)),
    );
    expect(rules).toEqual(["s > h"]);
    expect(patterns).toMatchObject([{ from: "r", to: "ɣ" }]);
  });

  test("for a suffix, whose words still count for the laws", async () => {
    const list = listWith((form, row) => (row % 2 === 0 ? `${form} l ɨ` : form));
    const { rules, affixes, laws } = await induce(list);
    expect(rules).toEqual(["s > h"]);
    expect(affixes).toMatchObject([{ side: "suffix", form: "l ɨ" }]);
    expect(laws[0].mends).toHaveLength(WORDS.filter((word) => word.includes("s")).length);
  });

  test("between unrelated words", async () => {
    const others = wordsOf(2);
    const { rules, notices } = await induce(listWith((_, row) => others[row]));
    expect(rules).toEqual([]);
    expect(notices.join()).toMatch(/related/);
  });

  test("where the reflexes have slipped by a row", async () => {
    const { rules, notices } = await induce(listWith((_, row) => WORDS.at(row - 1)));
    expect(rules).toEqual([]);
    expect(notices.join()).toMatch(/\brow\b/);
  });
});

test("sounds that are added beside one sound only are the work of a law, and no suffix", async () => {
  const { accuracy, affixes } = await induce(listWith((form) => form.replace(/n$/, "n d e")));
  expect({ accuracy, affixes }).toEqual({ accuracy: 1, affixes: [] });
});
