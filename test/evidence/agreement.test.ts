import { describe, expect, test } from "vitest";
import { evidenceFor } from "../../src/evidence/full-evidence.ts";
import { DEFAULT_READING } from "../../src/formats/reading.ts";
import { remarksOn } from "../../src/reports/sections/laws.ts";
import { save, scratch, vernerJson } from "../cli/verner.ts";
import { pairsOf, rulesOf } from "./lists.ts";

const LIST = `tima sima, pati pasi, tilo silo, nuti nusi, tika sika, loti losi, tela sela, mate mase, tenu senu, kote kose,
  tama tama, patu patu, tolo tolo, nuta nuta`;
const LAW = "t > s / _ {i, e}";

/** The evidence for the first law of a search, beside the cascades of its chains. */
function judged(cascade: string, chains: string[], list = LIST) {
  const rules = rulesOf(cascade);
  return evidenceFor(rules, pairsOf(list), DEFAULT_READING, { found: rules, chains: chains.map(rulesOf) })
    .laws[0];
}

describe("a regular law", () => {
  test("is strong where the chains have it, whatever else they have", () => {
    const law = judged(LAW, [LAW, LAW, `p > f / _ #; ${LAW}`, LAW]);
    expect(law).toMatchObject({ strength: "strong", chains: { agree: 4, of: 4 } });
    expect(remarksOn(law).join()).not.toContain("chain");
  });

  test("stays strong where half of the chains miss it", () =>
    expect(judged(LAW, [LAW, LAW, "l > r", "t > s / _ i"]).strength).toBe("strong"));

  test("is only fair where a cascade without it costs little more", () => {
    const rules = rulesOf(LAW);
    const rivals = [{ rules: rulesOf("t > s / _ [-back, -low]"), margin: 3.14 }];
    const searched = { found: rules, chains: [rules], rivals };
    const [law] = evidenceFor(rules, pairsOf(LIST), DEFAULT_READING, searched).laws;
    expect(law.strength).toBe("fair");
    expect(remarksOn(law)).toContain(
      "is missing from a cascade that costs only 3.1 bits more. Its rival is t > s / _ [-back, -low].",
    );
  });

  test("is only fair where they differ, and their rival is shown", () => {
    const law = judged(LAW, [LAW, "t > s / _ i", "t > s / _ i", "l > r"]);
    expect(law).toMatchObject({ strength: "fair", chains: { agree: 1, of: 4, rival: "t > s / _ i" } });
    expect(remarksOn(law)).toContain("came again in 1 of 4 other chains. Its rival is t > s / _ i.");
  });

  test("has no rival in a law on other sounds", () =>
    expect(judged(LAW, ["l > r", "l > r"]).chains).toEqual({ agree: 0, of: 2 }));

  test("is not doubted by chains that lack the tool which proposed it", () => {
    const rules = rulesOf(LAW);
    const searched = { found: rules, proposed: rules, chains: [rulesOf("t > s / _ i")] };
    const [law] = evidenceFor(rules, pairsOf(LIST), DEFAULT_READING, searched).laws;
    expect([law.strength, law.chains]).toEqual(["strong", { agree: 0, of: 0 }]);
  });

  test("is graded by the words alone where no chain ran", () => {
    const law = judged(LAW, []);
    expect([law.strength, law.chains]).toEqual(["strong", undefined]);
  });
});

test("an insertion and a breaking that add the same sound are rivals", () =>
  expect(judged("e > e j", ["∅ > j / e _"], "pe pej, teka tejka").chains).toEqual({
    agree: 0,
    of: 1,
    rival: "∅ > j / e _",
  }));

test("the chains do not make a law strong that few words show", () =>
  expect(judged("t > s", ["t > s", "t > s"], "ta sa, ti si, tu su").strength).toBe("fair"));

test("a law that serves only to undo another is not strong, though the chains have it", () => {
  const rules = rulesOf("t > s; s > t / _ a");
  const list = pairsOf(
    [..."pkmnlrbdgw"].map((onset) => `${onset}uta ${onset}uta, ${onset}ati ${onset}asi`).join(", "),
  );
  const { laws } = evidenceFor(rules, list, DEFAULT_READING, { found: rules, chains: [rules, rules] });
  expect(laws[1]).toMatchObject({ strength: "none", chains: { agree: 2 } });
});

describe("from the command line", () => {
  const words = () => save("words.tsv", LIST.split(/,\s*/).join("\n").replaceAll(" ", "\t"));

  test("check says of a run's laws what its chains said, and of a bare rule file what the words say", async () => {
    const out = scratch();
    const { laws, ruleFile } = await vernerJson(["induce", words(), "--out", out]);
    expect(laws).toMatchObject([{ strength: "strong", chains: { of: expect.any(Number) } }]);
    expect((await vernerJson(["check", out])).laws[0].chains).toEqual(laws[0].chains);
    const [bare] = (await vernerJson(["check", save("laws.txt", ruleFile), words()])).laws;
    expect([bare.strength, bare.chains]).toEqual(["strong", undefined]);
  });

  test.each([
    ["a search without chains", () => ["--without", "chains"]],
    ["a search that is cut short", () => ["--steps", "1"]],
    ["the user's own law", () => ["--start", save("laws.txt", LAW), "--steps", "0"]],
  ])("%s is graded by the words alone", async (_, options) => {
    const [law] = (await vernerJson(["induce", words(), ...options()])).laws;
    expect([law.strength, law.chains]).toEqual(["strong", undefined]);
  });
});
