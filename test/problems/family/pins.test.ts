import { join } from "node:path";
import { compareReconstructions, compareTrees, reconstruct } from "verner";
import { describe, expect, test } from "vitest";
import { save, scratch, verner, vernerJson } from "../../cli/verner.ts";
import { HEADER, SETS, tsv } from "./coast.ts";
import { descended, groupsOf, tableOf } from "./invented.ts";

const COAST = save("coast.tsv", tsv([HEADER, ...SETS]));
const run = (options: object) => reconstruct(COAST, { jobs: 1, ...options });
const lawsOn = ({ branches }, wanted: string) =>
  branches.find(({ name }) => name === wanted).laws.map(({ rule }) => rule);
const protoformsWith = (from: string, to: string) =>
  SETS.map(([, form]) => [...form!.replaceAll(from, to)].join(" "));

describe("the user's word", () => {
  test("gives a correspondence its proto-sound, even one that no daughter has", async () => {
    const found = await run({ pins: ["*ʃ = atoll: s, Bay: h"] });
    expect(found.protoforms).toEqual(protoformsWith("s", "ʃ"));
    expect(found.daughters.map(({ accuracy }) => accuracy)).toEqual([1, 1, 1, 1]);
  });

  test("keeps a law on its branch, and the protoforms follow it", async () => {
    const found = await run({ keep: { "Dune+Atoll+Cape": ["h > s"] } });
    expect(groupsOf(found)).toContain("Atoll + Cape + Dune");
    expect(lawsOn(found, "Atoll + Cape + Dune")).toEqual(["h > s"]);
    expect(found.protoforms).toEqual(protoformsWith("s", "h"));
  });

  test("keeps a law off the branches above its own, though a sister has it too", async () => {
    const found = await run({ keep: { Cape: ["k > ʔ"] } });
    expect(groupsOf(found)).toEqual([]);
    expect(found.branches.find(({ name }) => name === "Cape").laws).toEqual([
      { rule: "k > ʔ", strength: "strong" },
    ]);
    expect(found.daughters.map(({ accuracy }) => accuracy)).toEqual([1, 1, 1, 1]);
  });

  test("stands where one daughter alone keeps the last sound of a protoform", async () => {
    const { etyma } = await reconstruct("examples/polynesian.csv", {
      from: "Proto-Polynesian",
      maxRules: 0,
      jobs: 1,
    });
    const { alignment, instead } = etyma.find(({ gloss }) => gloss === "star")!;
    expect(alignment[1]).toEqual(alignment[0]);
    expect(instead).toBeUndefined();
  });

  test("lets the search revise a law that it only starts from, also after a stop", async () => {
    const [laws, out] = [save("laws.txt", "m > b\n"), join(scratch(), "run")];
    const args = ["--start", `Bay=${laws}`, "--keep", `Atoll=${laws}`, "--jobs", "1"];
    expect(
      lawsOn(await vernerJson(["reconstruct", COAST, ...args, "--steps", "0", "--out", out]), "Bay"),
    ).toEqual(["m > b"]);
    const found = await vernerJson(["resume", out, "--steps", "6", "--jobs", "1"]);
    expect(lawsOn(found, "Bay")).toEqual(["s > h"]);
    expect(lawsOn(found, "Atoll")).toContain("m > b");
  });

  test.each([
    [{ pins: ["s"] }, "Cannot read the pin"],
    [{ pins: ["s=Reef:h"] }, "No one daughter is called Reef"],
    [{ pins: ["s=Atoll:s,Bay:m"] }, "No cognate set has"],
    [{ keep: { Bay: ["s > h"] }, start: { bay: ["s > h"] } }, "laws twice"],
    [{ keep: { "Atoll+Bay": ["s > h"], "Bay+Cape": ["s > h"] } }, "No one tree"],
    [{ keep: { "Atoll+Bay": ["s > h"] }, tree: "((Atoll,Cape),(Bay,Dune));" }, "must be a subgroup"],
    [{ keep: { "Atoll+Bay+Cape+Dune": ["s > h"] } }, "whole family"],
  ])("is refused where it cannot hold: %j", (options, message) =>
    expect(run(options)).rejects.toThrow(message),
  );
});

describe("compare", () => {
  test("weighs two reconstructions, and names the sound and the changes that part them", async () => {
    const [found, pinned] = [join(scratch(), "run"), join(scratch(), "run")];
    await run({ out: found, steps: 0 });
    const turned = save("turned.tsv", tsv([HEADER, ...SETS.toReversed()].map((cells) => cells.toReversed())));
    await reconstruct(turned, { out: pinned, pins: ["h=Bay:h"], steps: 0, jobs: 1 });
    const rivalry = await compareReconstructions(found, pinned);
    expect(rivalry.gap).toBeGreaterThan(10);
    expect(rivalry.shared).toBe(SETS.length);
    expect(rivalry.sounds.reduce((sum, { gap }) => sum + gap, 0)).toBeCloseTo(rivalry.gap, -0.7);
    expect(rivalry.changes[0]).toMatchObject([{ branch: "Bay", from: "s", to: "h" }]);
    expect(rivalry.sets[0]!.protoforms[1]).toContain("h");
    expect((await verner(["compare", pinned, found])).stdout).toMatch(/B explains the words.*could be luck/s);
    expect(await compareReconstructions(found, found)).toMatchObject({ gap: 0, chance: 1, sets: [] });
  });

  test("prices a reconstruction as its own search did, though one daughter alone keeps a final sound", async () => {
    const out = join(scratch(), "run");
    const { cost } = await reconstruct("examples/daughters.csv", { out, maxRules: 0, jobs: 1 });
    expect((await compareReconstructions(out, out)).bits[0]).toBeCloseTo(cost, -1);
  });

  test("finds that a tree against many shared changes is not worse by luck", async () => {
    const [north, south] = [
      ["s > h", "q > k", "o > u", "p > f"],
      ["r > l", "v > b", "e > i", "ɡ > ɣ"],
    ];
    const words = tableOf(
      descended({ Ash: north, Birch: [...north, "x > h"], Cedar: south, Deal: [...south, "d > t"] }),
    );
    const { gap, chance } = await compareTrees(
      words,
      "((Ash,Cedar),(Birch,Deal));",
      "((Ash,Birch),(Cedar,Deal));",
    );
    expect(gap).toBeLessThan(0);
    expect(chance).toBeLessThan(0.05);
  });
});
