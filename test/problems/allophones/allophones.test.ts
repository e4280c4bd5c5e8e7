import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { allophones } from "../../../api/allophones.ts";
import { save } from "../../cli/verner.ts";

const SPANISH = fileURLToPath(new URL("../../../examples/spanish-words.tsv", import.meta.url));

const solve = (forms: string, ...pairs: string[]) =>
  allophones(save("forms.txt", `form\n${forms.replaceAll(" ", "\n")}\n`), { pairs, steps: 8 });

describe("allophones", { timeout: 120_000 }, () => {
  it("finds the sounds in complementary distribution, and one rule for all of them", async () => {
    const { phonemes, rules, unexplained } = await allophones(SPANISH, { steps: 4 });
    expect(phonemes.map((phoneme) => phoneme.allophones.join(""))).toEqual(["bβ", "dð", "ɡɣ"]);
    expect(rules).toHaveLength(1);
    expect(unexplained).toEqual([]);
  });

  it("finds no phoneme where similar sounds contrast", async () => {
    const { phonemes, lexicon } = await solve("pata bata tapa daba kapa ɡapa apa aba");
    expect(phonemes).toEqual([]);
    expect(lexicon[1]).toBe("b a t a");
  });

  it("takes the sound found elsewhere as underlying, though it is the rarer", async () => {
    const { phonemes, rules } = await solve("ʃima aʃi ʃiro muʃi ʃika hoʃi ʃita sake kasu sena mes", "ʃ,s");
    expect(phonemes).toEqual([{ underlying: "s", allophones: ["s", "ʃ"] }]);
    expect(rules).toEqual(["s > ʃ / _ i"]);
  });

  it("makes one phoneme of pairs that share a sound", async () => {
    const { phonemes, lexicon, unexplained } = await solve(
      "hana heta hoka aho çito çima açi ɸune ɸuta aɸu hana",
      "h,ç",
      "ɸ,ç",
    );
    expect(phonemes).toMatchObject([{ underlying: "h" }]);
    expect(lexicon.slice(-5)).toEqual(["a h i", "h u n e", "h u t a", "a h u", "h a n a"]);
    expect(unexplained).toEqual([]);
  });

  it("gives notice of a member that never occurs", async () => {
    const { notices, phonemes } = await solve("ʃima aʃi sake kasu tama", "s,ʃ", "t,t͡ʃ");
    expect(notices).toEqual([expect.stringContaining("t͡ʃ is in a pair but in no form")]);
    expect(phonemes).toHaveLength(1);
  });

  it("names a minimal pair, which no rule can derive", async () => {
    const { minimalPairs, unexplained } = await solve("lata rata pila toro", "l,r");
    expect(minimalPairs).toEqual([["l a t a", "r a t a"]]);
    expect(unexplained).toHaveLength(1);
  });

  it.each(["l", "l,l", "l,", "l,ra"])("refuses the pair %s", (pair) =>
    expect(solve("lata rata", pair)).rejects.toThrow(`--pair ${pair}`),
  );
});
