import { expect, test } from "vitest";
import { ancestorsOf } from "../../../src/derivation/backward/ancestors.ts";
import { InverseCascade } from "../../../src/derivation/backward/inverse-cascade.ts";
import { likeliest } from "../../../src/derivation/backward/likely-paths.ts";
import { SequenceModel } from "../../../src/derivation/sequence-model.ts";
import { Inventory } from "../../../src/phonology/inventory.ts";
import { parseRule } from "../../../src/rules/parse.ts";

function family(sounds: string, protoforms: string[] = []) {
  const inventory = new Inventory();
  const coded = (text: string) => inventory.encode([...text]);
  const ancestor = new SequenceModel(inventory, protoforms.map(coded), {
    sounds: [...sounds].map((sound) => inventory.id(sound)),
  });
  const reflex = (laws: string[], word: string) => ({
    cascade: new InverseCascade(
      laws.map((law) => parseRule(law)),
      ancestor,
    ),
    word: coded(word),
  });
  const spelled = (found: Iterable<{ word: string }>) =>
    [...found].map(({ word }) => inventory.decode(word).join(""));
  return { ancestor, reflex, spelled };
}

test("a word goes back through a sound that no word attests", () => {
  const { reflex, spelled } = family("pta");
  const found = ancestorsOf([reflex(["p > ɸ", "ɸ > h"], "hata")], 10);
  expect(spelled(found.candidates)).toEqual(["pata"]);
  expect(found.exhaustive).toBe(true);
});

test("sisters together leave only the protoforms that give both", () => {
  const { reflex, spelled } = family("ptkaiu");
  const [west, east] = [reflex(["t > k", "C > ∅ / _ #"], "kaki"), reflex(["i > u", "p > t"], "takut")];
  expect(spelled(ancestorsOf([west, east], 10).candidates)).toEqual(["takip", "takit"]);
  expect(ancestorsOf([west, reflex([], "paki")], 10)).toEqual({ candidates: [], exhaustive: true });
});

test("words that tie come in the order of their spelling, whatever their codes", () => {
  for (const sounds of ["ptka", "aktp"]) {
    const { ancestor, reflex, spelled } = family(sounds);
    const { cascade, word } = reflex(["C > t"], "ta");
    expect(spelled(likeliest(cascade.preimage(word, Infinity).lattice, ancestor))).toEqual([
      "ka",
      "pa",
      "ta",
    ]);
  }
});

test("a narrow search that finds nothing proves nothing, and is widened", () => {
  // The ancestor's words suggest p, which would have become m here.
  const { reflex, spelled } = family("psma", ["pa", "papa", "apa", "as", "apaas"]);
  const word = reflex(["p > m / _ in σ(closed)", "{p, s} > t"], "tat");
  expect(ancestorsOf([word], 5, [1])).toEqual({ candidates: [], exhaustive: false });
  expect(spelled(ancestorsOf([word], 5, [1, 30]).candidates)).toEqual(["sas"]);
});

test("a longer run of deletions than is restored leaves the question open", () => {
  const { reflex } = family("htkia");
  const word = reflex(["t > k / _ i, _ h i, _ h h i, _ h h h i", "h > ∅"], "ti");
  expect(word.cascade.derives(reflex([], "thhhhi").word, word.word)).toBe(true);
  expect(ancestorsOf([word], 5)).toEqual({ candidates: [], exhaustive: false });
});
