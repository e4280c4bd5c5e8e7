import { describe, expect, it } from "vitest";
import { paradigm } from "../../../api/paradigm.ts";
import { applyCascade } from "../../../src/rules/cascade.ts";
import { parseRule } from "../../../src/rules/parse.ts";
import type { TraceEvent } from "../../../traces/events.ts";
import { DEVOICING, joined, tableFile } from "./tables.ts";

const solve = (table: string, options: Parameters<typeof paradigm>[1] = {}) =>
  paradigm(tableFile(table), { steps: 6, ...options });

describe("paradigm", { timeout: 120_000 }, () => {
  it("takes the voiced consonant as underlying where the reverse would have exceptions", async () => {
    const { rules, stems, affixes, stopReason } = await solve(DEVOICING);
    expect(rules).toEqual(["[-son] > [-voice] / _ #"]);
    expect(joined(stems).slice(0, 8)).toEqual(["xleb", "zub", "sad", "ɡod", "ɡlaz", "sneɡ", "sup", "brat"]);
    expect(affixes).toEqual([
      { prefix: "", suffix: "" },
      { prefix: "", suffix: "a" },
    ]);
    expect(stopReason).toBe("solved");
  });

  it("reaches a stem that surfaces whole in no form", async () => {
    // The second vowel is lost before a suffix, and the last consonant is devoiced without one.
    const { stems } =
      await solve(`bare plural; kitep kitbu; nizet nizdu; lemak lemɡu; fetas fetzu; talap talpu;
      sorot sortu; holom holmu; rikan riknu; mudok mudku`);
    expect(joined(stems)).toEqual("kiteb nized lemaɡ fetaz talap sorot holom rikan mudok".split(" "));
  });

  it("finds a prefix that takes the place of the stem's first consonant", async () => {
    const { rules, affixes } = await solve(`bare my; pala impala; bota imbota; tari intari; dumo indumo;
      kesi iŋkesi; ɡolu iŋɡolu; aso inaso; eli ineli; uru inuru`);
    expect(affixes[1]).toEqual({ prefix: "i n", suffix: "" });
    expect(rules).toHaveLength(1);
    expect(rules[0]).toContain("αplace");
  });

  it("finds harmony across neutral vowels, unless zero-or-more is taken away", async () => {
    const table = `bare in; talo talossa; kuva kuvassa; koti kotissa; tuoli tuolissa; paperi paperissa;
      kamelieli kamelielissa; kylæ kylæssæ; pøytæ pøytæssæ; tie tiessæ; kivi kivissæ; peili peilissæ;
      hæntæ hæntæssæ; æiti æitissæ; ensiteli ensitelissæ`;
    expect((await solve(table)).rules).toEqual(["æ > a / [+syl, +back] []* _"]);
    expect((await solve(table, { grammar: { star: false }, steps: 2 })).rules.join()).not.toContain("*");
  });

  it("orders a rule before the one that would destroy its cause", async () => {
    const { rules, stems } =
      await solve(`one many; lut lodi; vus vozi; ruk roɡi; bup bobi; kot koti; nos nosi;
      sok soki; snop snopi; trut trudi; ɡrus ɡruzi; klup klubi; trup trupi; wuk wuki; dom domi; ʒur ʒuri`);
    expect(joined(stems).slice(0, 4)).toEqual(["lod", "voz", "roɡ", "bob"]);
    expect(rules.map((rule) => rule.split(" / ")[0])).toEqual(["o > u", "[-son] > [-voice]"]);
  });

  it("lists a suppletive row, and buys no rule for it", async () => {
    const { rules, stems, unexplained } = await solve(`${DEVOICING}; t͡ʃelovek ludej`);
    expect(rules).toEqual(["[-son] > [-voice] / _ #"]);
    expect(stems.at(-1)).toBeNull();
    expect(unexplained.map(({ row }) => row)).toEqual([13]);
  });

  it("predicts empty cells, and gives a repeated row its stem again", async () => {
    const { stems, predictions } = await solve(`${DEVOICING}; _ ɡriba; xlep xleba`);
    expect(joined(stems).slice(-2)).toEqual(["ɡrib", "xleb"]);
    expect(predictions).toMatchObject([{ row: 13, column: 0, underlying: "ɡ r i b", output: "ɡ r i p" }]);
  });

  it("predicts no verb forms for nouns", async () => {
    const { predictions } = await solve(
      "noun nouns verb past; kat kats _ _; sok soks _ _; lip _ _ _; _ _ ran rani; _ _ mel meli",
      { steps: 0 },
    );
    expect(predictions).toMatchObject([{ row: 2, column: 1, output: "l i p s" }]);
  });

  it("takes what the rows of a single column share as its affixes", async () => {
    const { stems, affixes } = await solve("infinitive; kusoma; kulipa; kupenda; kuimba; kuona", {
      steps: 1,
    });
    expect(affixes).toEqual([{ prefix: "k u", suffix: "a" }]);
    expect(joined(stems)).toEqual(["som", "lip", "pend", "imb", "on"]);
  });

  it("reports derivations that the printed rules bear out", async () => {
    const { rules, derivations } = await solve(DEVOICING, { steps: 2 });
    expect(derivations).toHaveLength(26);
    for (const { underlying, attested, steps } of derivations) {
      const derived = applyCascade(
        rules.map((rule) => parseRule(rule)),
        underlying.split(" "),
      );
      expect(derived.filter((segment) => segment !== "+").join(" ")).toBe(attested);
      expect(steps.at(-1)?.form ?? underlying).toBe(derived.join(" "));
    }
  });

  it("names no feature when features are taken away", async () => {
    const { rules, stems } = await solve(DEVOICING, { grammar: { features: "none" } });
    expect(rules.length).toBeGreaterThan(1);
    expect(rules.join()).not.toMatch(/\[[+-]|\b[CV]\b/);
    expect(joined(stems)[0]).toBe("xleb");
  });

  it("keeps to a limit of rules", async () => {
    const { rules, unexplained } = await solve(DEVOICING, { maxRules: 0 });
    expect(rules).toEqual([]);
    expect(unexplained).toHaveLength(6);
  });

  it("solves by beam search too", async () => {
    const { rules } = await solve(DEVOICING, { strategy: "beam", beams: 2 });
    expect(rules).toEqual(["[-son] > [-voice] / _ #"]);
  });

  it("plans from batches of counterexamples, and traces the same search each time", async () => {
    const traced = async () => {
      const events: TraceEvent[] = [];
      await solve(DEVOICING, { steps: 3, onEvent: (event) => events.push(event) });
      return events;
    };
    const [first, second] = [await traced(), await traced()];
    const goals = first.flatMap((event) => (event.type === "goals" ? event.goals : []));
    const devoicing = goals.find(({ label }) => label.includes("[-voice]"));
    expect(goals.find(({ id }) => id === devoicing?.parent)?.label).toMatch(/^counterexamples in batch \d/);
    const nodes = (events: TraceEvent[]) =>
      events.flatMap((event) => (event.type === "node" ? { edits: event.edits, cost: event.cost } : []));
    expect(nodes(second)).toEqual(nodes(first));
  });
});
