import { describe, expect, it } from "vitest";
import { evidenceFor } from "../../src/evidence/full-evidence.ts";
import { DEFAULT_READING } from "../../src/formats/reading.ts";
import { pairsOf, rulesOf, weigh } from "./lists.ts";

const REGULAR = "mata maka, tolu kolu, tama kama, pitu piku, mate make";

describe("support", () => {
  it("counts the words that a law mends and those that defy it", () => {
    const [law] = weigh("t > k", `${REGULAR}, lima lima, motu motu`).laws;
    expect(law).toMatchObject({ changes: [0, 1, 2, 3, 4, 6], mends: [0, 1, 2, 3, 4], counterexamples: [6] });
  });

  it.each([
    ["strong", "mata maka, tolu kolu, tama kama, pitu piku"],
    ["strong", `${REGULAR}, tuna kuna, pato pako, tino kino, tasi kasi, motu motu`],
    ["fair", `${REGULAR}, tuna kuna, pato pako, tino kino, motu motu`],
    ["fair", "mata maka, tolu kolu, tama kama"],
    ["fair", `${REGULAR}, motu motu`],
    ["doubtful", `${REGULAR}, motu motu, lato lato, tina tina`],
    ["thin", "mata maka, tolu kolu"],
    ["thin", "mata maka, mata maka, mata maka, mata maka, mata maka"],
    ["none", "mata mata"],
  ])("is %s for %s", (strength, list) => {
    expect(weigh("t > k", list).laws[0]!.strength).toBe(strength);
  });

  it("gives no credit to a law whose work a later one wipes out", () => {
    const [law] = weigh("t > k; {t, k} > ʔ", "mata maʔa").laws;
    expect(law).toMatchObject({ changes: [0], mends: [], counterexamples: [], strength: "none" });
  });
});

describe("the score", () => {
  it("is the share of the distance removed, and of the words derived", () => {
    expect(weigh("t > k", "mata maka, fatu haku, lima lima")).toMatchObject({
      reward: 1 - 1 / 3,
      accuracy: 2 / 3,
    });
  });

  it("takes the variants that fit", () => {
    const [pair, other] = pairsOf("taŋis ulu, taŋi kaŋi");
    const row = { ...pair!, otherProtoforms: [other!.protoform], otherReflexes: [other!.reflex] };
    expect(weigh("t > k", [row]).words).toMatchObject([
      { protoform: "t a ŋ i", reflex: "k a ŋ i", variants: true, exception: undefined },
    ]);
  });

  it.each([true, false])("lets laws see stress, and compares it as the reading says (%s)", (ignoreStress) => {
    const reading = { ...DEFAULT_READING, ignoreStress };
    const [word] = evidenceFor(rulesOf("a[+stress] > e"), pairsOf("ˈmala mela"), reading).words;
    expect(word!.output).toBe(ignoreStress ? "m e l a" : "m ˈe l a");
    expect(word!.exception === undefined).toBe(ignoreStress);
  });
});

describe("exceptions", () => {
  const { words, patterns } = weigh(
    "t > k",
    `${REGULAR}, manu mano, lasi lahi, pusi puhi, masa masa, lupelo lubela, tahina wolomu`,
  );

  it("are grouped", () => {
    expect(words.slice(5).map((word) => word.exception?.kind)).toEqual([
      "near-miss",
      "pattern",
      "pattern",
      undefined,
      "several",
      "not-cognate",
    ]);
  });

  it("name the segment at fault", () => {
    expect(words[5]!.exception!.faults).toEqual([{ from: "u", to: "o", at: 3, left: "n", right: "#" }]);
  });

  it("give a pattern an environment only where more than luck speaks for it", () => {
    expect(patterns).toMatchObject([{ from: "s", to: "h", words: [6, 7], places: 2 }]);
    const changing = "sima hima, pasi pahi, sino hino, lusi luhi, sile hile, nosi nohi";
    const others =
      "sama sama, pasu pasu, sono sono, luse luse, sule sule, nasa nasa, masa masa, selu selu, soma soma, suna suna";
    expect(weigh("t > k", `${changing}, ${others}`).patterns).toMatchObject([
      { right: "i", places: 6, outOf: 6 },
    ]);
  });
});

describe("correspondences", () => {
  it("follow a sound through the laws, and part the regular from the irregular", () => {
    const { correspondences } = weigh("ʔ > ∅; k > ʔ; t > k", "ʔate ake, kutu ʔuku, motu motu");
    const of = (sound: string) => correspondences.filter(({ from }) => from === sound);
    expect(of("ʔ")).toMatchObject([{ to: "", regular: 1, laws: [0] }]);
    expect(of("t")).toMatchObject([
      { to: "k", regular: 2, irregular: 0, laws: [2] },
      { to: "t", regular: 0, irregular: 1, example: 2 },
    ]);
  });
});

describe("an edit", () => {
  it("is shown with the words that it mended and broke", () => {
    const list = "fale hale, tafi kafi, fatu hako, lima lima";
    expect(weigh("t > k; f > h", list, "t > k; l > l / _ e").comparison).toMatchObject({
      accuracy: 0.5,
      added: ["f > h"],
      removed: ["l > l / _ e"],
      reordered: false,
      words: [
        { word: 0, effect: "mended", before: "f a l e" },
        { word: 1, effect: "broken", before: "k a f i" },
        { word: 2, effect: "nearer" },
      ],
    });
  });

  it("may be only a new order", () => {
    expect(weigh("k > ʔ; t > k", "mata maka", "t > k; k > ʔ").comparison).toMatchObject({
      added: [],
      reordered: true,
      words: [{ effect: "mended" }],
    });
  });
});
