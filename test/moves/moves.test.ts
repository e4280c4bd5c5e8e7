import { describe, expect, test } from "vitest";
import { runSearch } from "../../host/run.ts";
import { DEFAULT_READING } from "../../src/formats/reading.ts";
import { createTask, reflexesSpec } from "../../src/problems/reflexes/task.ts";
import { printRule } from "../../src/rules/print.ts";
import { leavesOf } from "../../src/search/goal.ts";
import { applyEdits } from "../../src/search/hypothesis.ts";
import { finished } from "../../src/search/move.ts";
import { SearchSettings } from "../../src/search/settings.ts";
import { pairsOf, rulesOf } from "../evidence/lists.ts";

/** A list with laws that a search might have come to. A law that begins with `!` is fixed. */
const dataOf = (list: string, cascade: string) => ({
  pairs: pairsOf(list),
  reading: DEFAULT_READING,
  laws: (cascade === "" ? [] : cascade.split("; ")).map((law) => ({
    rule: rulesOf(law.replace("!", ""))[0],
    author: "symbolic",
    fixed: law.startsWith("!"),
  })),
});

/** The cascades that one move drafts from some laws, over all its goals or just one, the cheapest first. */
function drafted(name: string, list: string, cascade = "", only?: string): string[] {
  const task = createTask(dataOf(list, cascade), SearchSettings.parse({}));
  const move = task.moves.find((each) => each.name === name);
  return leavesOf(move.goals(task.start))
    .filter(({ id }) => id === (only ?? id))
    .flatMap((goal, seed) => finished(move.draft(task.start, { goal, appendOnly: false, seed })))
    .map((edits) => applyEdits(task.start, edits, "symbolic"))
    .sort((a, b) => task.assess(a).cost - task.assess(b).cost)
    .map((hypothesis) => hypothesis.laws.map(({ rule }) => printRule(rule)).join("; "));
}

/** The laws that a whole search ends with, from some laws. */
const searched = async (list: string, cascade: string) =>
  (await runSearch(reflexesSpec(dataOf(list, cascade)), { without: ["chains"] })).rules;

const BEFORE_I = `tima sima, pati pasi, tilo silo, nuti nusi, tika sika, loti losi,
  tama tama, patu patu, tolo tolo, nuta nuta, teku teku, mate mate, sapo sapo`;

const CHAIN = `kana ʔana, lika liʔa, moku moʔu, kelo ʔelo, puka puʔa,
  tama kama, nitu niku, lota loka, tepu kepu, mati maki, ʔuli ʔuli`;

describe("a new law", () => {
  test("gets the environment that parts the changed sounds from the others", () =>
    expect(drafted("environments", BEFORE_I)[0]).toBe("t > s / _ i"));

  test("goes before the law that hides its environment", () =>
    expect(
      drafted(
        "environments",
        `pati pas, nuti nus, loti los, meti mes, kuti kus, lati las,
        patu pat, nuta nut, lotu lot, meta met, kuto kut, lata lat, mate mat, kute kut, sapo sap`,
        "V > ∅ / _ #",
      )[0],
    ).toBe("t > s / _ i; V > ∅ / _ #"));

  test("goes before the law that would feed it", () =>
    expect(drafted("environments", CHAIN, "t > k")[0]).toBe("k > ʔ; t > k"));

  test("gets a place between two laws that were found in the other order", () =>
    expect(
      drafted("environments", CHAIN.replace("ʔuli ʔuli", "ʔuli uli, maʔo mao, ʔena ena"), "t > k; ʔ > ∅")[0],
    ).toBe("ʔ > ∅; k > ʔ; t > k"));

  test("does not delete the sound that survives, though that too brings the words nearer", () => {
    const list = `lupum lupo, katum kato, sekum seko, pilum pilo, tarum taro, nasum naso, ropum ropo, tilum tilo,
      mata mata, kupi kupi, lemo lemo, sapu sapu`;
    const { lawless, corpus } = createTask(dataOf(list, ""), SearchSettings.parse({}));
    const gainOf = (form: string) =>
      lawless.residual.effectOf(corpus.wordOf[0], corpus.inventory.encode([...form])).gain;
    expect(gainOf("lupu")).toBeGreaterThan(0);
    expect(gainOf("lupm")).toBe(0);
  });
});

describe("a law that is drafted again", () => {
  test("is narrowed where it goes too far", () =>
    expect(drafted("refit_law", BEFORE_I, "t > s")[0]).toBe("t > s / _ i"));

  test("is widened where it does not go far enough", () =>
    expect(drafted("refit_law", BEFORE_I, "t > s / # _ i")[0]).toBe("t > s / _ i"));

  test("is moved to where it does most good", () =>
    expect(drafted("refit_law", CHAIN, "t > k; k > ʔ")[0]).toBe("k > ʔ; t > k"));

  test("is removed if it does not pay", () =>
    expect(drafted("refit_law", BEFORE_I, "t > s / _ i; p > f / _ e")[0]).toBe("t > s / _ i"));
});

test("two laws that are alike are merged", () =>
  expect(
    drafted(
      "merge_laws",
      "lab lap, sub sup, rib rip, mad mat, nod not, sid sit, baba baba, dodo dodo, sabe sabe, lida lida, sal sal",
      "b > p / _ #; d > t / _ #",
    )[0],
  ).toMatch(/^[^;]+ \/ _ #$/));

describe("a rebuilding", () => {
  test("splits off a member of a set that has an environment of its own", () =>
    expect(
      drafted(
        "rebuild_laws",
        `fama hama, lafo laho, nifu nihu, femo hemo, mofa moha, sima hima, lasi lahi, nosi nohi, silu hilu, mesi mehi,
        sama sama, laso laso, nisu nisu, selo selo, mosa mosa`,
        "{f, s} > h",
      )[0]
        .split("; ")
        .toSorted(),
    ).toEqual(["f > h", "s > h / _ i"]));

  test("takes out a law with the one that was built on it, and leaves the others", () =>
    expect(
      drafted("rebuild_laws", `${BEFORE_I}, rama lama, nora nola`, "r > l; t > s; s > t / _ {a, e, o, u}")[0]
        .split("; ")
        .toSorted(),
    ).toEqual(["r > l", "t > s / _ i"]));

  test("makes room for a law that needs two others in the opposite order", () =>
    expect(
      drafted(
        "rebuild_laws",
        `${CHAIN.replace("ʔuli ʔuli", "ʔuli huli")}, ʔaʔa haha, niʔo niho`,
        "t > k; ʔ > h",
      )[0],
    ).toBe("ʔ > h; k > ʔ; t > k"));

  describe("of the rough laws", () => {
    const list = `${BEFORE_I}, rama lama, puro pulo, nure nule, pana pan, kuna kun, mena men`;
    const rebuilt = (cascade: string) =>
      drafted("rebuild_laws", list, cascade, "rebuild the laws with many exceptions (1)");

    test("finds them all afresh", () =>
      expect(rebuilt("t > s; a > ∅ / _ #; r > l").map((laws) => laws.split("; ").sort())).toEqual([
        ["a > ∅ / n _", "r > l", "t > s / _ i"],
      ]));

    test("drafts nothing where they are regular or fixed", () =>
      expect(rebuilt("!t > s; r > l")).toEqual([]));
  });

  test("never touches a fixed law", () => {
    const cascades = drafted("rebuild_laws", BEFORE_I, "!t > s; s > t / _ {a, o}");
    expect(cascades).not.toEqual([]);
    for (const cascade of cascades) expect(cascade.split("; ")).toContain("t > s");
  });
});

describe("a search ends with one narrow law", () => {
  test("and no patch, from a law that goes too far", async () =>
    expect(await searched(BEFORE_I, "t > s")).toEqual(["t > s / _ i"]));

  test("from a law and its patch, though they derive every word", async () =>
    expect(await searched(BEFORE_I.replace(", sapo sapo", ""), "t > s; s > t / _ {a, e, o, u}")).toEqual([
      "t > s / _ i",
    ]));
});
