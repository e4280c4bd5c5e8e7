import { describe, expect, test } from "vitest";
import { DEFAULT_READING } from "../../src/formats/reading.ts";
import { createTask } from "../../src/problems/reflexes/task.ts";
import { printRule } from "../../src/rules/print.ts";
import { leavesOf } from "../../src/search/goal.ts";
import { applyEdits } from "../../src/search/hypothesis.ts";
import { SearchSettings } from "../../src/search/settings.ts";
import { pairsOf, rulesOf } from "../evidence/lists.ts";

/** The cascades that one move drafts from some laws, over all its goals, the cheapest first. */
function drafted(name: string, list: string, cascade = ""): string[] {
  const laws = cascade === "" ? [] : rulesOf(cascade).map((rule) => ({ rule, author: "symbolic" }));
  const task = createTask({ pairs: pairsOf(list), reading: DEFAULT_READING, laws }, SearchSettings.parse({}));
  const move = task.moves.find((each) => each.name === name);
  return leavesOf(move.goals(task.start))
    .flatMap((goal) => move.draft(task.start, { goal, appendOnly: false, seed: 0 }))
    .map((edits) => applyEdits(task.start, edits, "symbolic"))
    .sort((a, b) => task.assess(a).cost - task.assess(b).cost)
    .map((hypothesis) => hypothesis.laws.map(({ rule }) => printRule(rule)).join("; "));
}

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

  test("is no patch that undoes part of an earlier one", () =>
    expect(drafted("environments", BEFORE_I, "t > s")).toEqual([]));
});

describe("a law that is drafted again", () => {
  test("is narrowed where it goes too far", () =>
    expect(drafted("refit_law", BEFORE_I, "t > s")[0]).toBe("t > s / _ i"));

  test("is widened where it does not go far enough", () =>
    expect(drafted("refit_law", BEFORE_I, "t > s / # _ i")[0]).toBe("t > s / _ i"));
});

test("two laws that are alike are merged", () =>
  expect(
    drafted(
      "merge_laws",
      "lab lap, sub sup, rib rip, mad mat, nod not, sid sit, baba baba, dodo dodo, sabe sabe, lida lida, sal sal",
      "b > p / _ #; d > t / _ #",
    )[0],
  ).toMatch(/^[^;]+ \/ _ #$/));

test("a law and its patch become one narrower law", () =>
  expect(drafted("merge_laws", BEFORE_I.replace(", sapo sapo", ""), "t > s; s > t / _ {a, e, o, u}")[0]).toBe(
    "t > s / _ i",
  ));

test("a member of a set is split off where it has an environment of its own", () =>
  expect(
    drafted(
      "split_law",
      `fama hama, lafo laho, nifu nihu, femo hemo, mofa moha, sima hima, lasi lahi, nosi nohi, silu hilu, mesi mehi,
      sama sama, laso laso, nisu nisu, selo selo, mosa mosa`,
      "{f, s} > h",
    )[0]?.split("; "),
  ).toEqual(expect.arrayContaining(["f > h", "s > h / _ i"])));

test("a law is moved to where it does most good", () =>
  expect(drafted("reorder_law", CHAIN, "t > k; k > ʔ")[0]).toBe("k > ʔ; t > k"));

test("a law that does not pay is removed", () =>
  expect(drafted("remove_laws", BEFORE_I, "t > s / _ i; p > f / _ e")[0]).toBe("t > s / _ i"));

test("a retraction takes a suspect law out with the one built on it, and leaves the others", () =>
  expect(
    drafted("retract_laws", `${BEFORE_I}, rama lama, nora nola`, "r > l; t > s; s > t / _ {a, o}"),
  ).toContain("r > l"));
