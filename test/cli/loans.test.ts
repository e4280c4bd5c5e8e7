import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { LAYERED_LAWS, LAYERED_WORDS, rowsOf, tableOf } from "../layered.ts";
import { save, scratch, verner, vernerJson } from "./verner.ts";

const laws = save("laws.txt", `@stage Early\n${LAYERED_LAWS.replace("s > ʃ", "@stage Late\ns > ʃ")}`);
const words = save("words.tsv", tableOf(LAYERED_WORDS));
const withRows = (rows: string) => save("more.tsv", tableOf(`${LAYERED_WORDS}, ${rows}`));
const output = async (...args: string[]) => (await verner(args)).stdout;

describe("a column stratum", () => {
  const strataIn = async (text: string, ...options: string[]) => {
    const { pairs, notices } = await vernerJson(["read", save("list.csv", text), ...options]);
    expect(notices.join()).not.toMatch(/column/);
    return pairs.map(({ stratum, aside }: Record<string, string>) => [stratum, aside].filter(Boolean).join());
  };

  it("is read for some rows, and a loan with a layer is not set aside", async () => {
    const rows = ["pa,ba,,yes", "ta,da, Old  Norse,yes", "ka,ga,INHERITED,", "sa,za,?,", "ma,ma,old norse,"];
    expect(await strataIn(["protoform,reflex,Stratum,loan", ...rows].join("\n"))).toEqual([
      "loan",
      "old norse",
      "inherited",
      "",
      "old norse",
    ]);
  });

  it("is no language, and is read in a table with a row for each word", async () => {
    expect(await strataIn("Latin,Layer,Spanish\npata,learned,pata\nlupu,,lobo", "--from", "Latin")).toEqual([
      "learned",
      "",
    ]);
    const long = "doculect,ipa,cogid,stratum\nLatin,pata,1,\nSpanish,pata,1,learned";
    expect(await strataIn(long, "--from", "Latin", "--to", "Spanish")).toEqual(["learned"]);
  });
});

describe("check", () => {
  it("prints each layer, the words that fit two, and the orders that only a layer shows", async () => {
    const text = await output("check", laws, words);
    expect(text).toContain("13 of 13 words derived (100%), 5 of them through a layer of loans");
    expect(text).toContain("Layer learned: 5 words, which entered after law 2");
    expect(text).toContain("Counted as inherited, but fit this layer as well (1): *kana > hana.");
    expect(text).toMatch(/learned +1, 2 before 3, 4/);
    expect(text).not.toContain("can stand anywhere");
  });

  it("lets a word enter at a stage", async () => {
    const { strata, accuracy } = await vernerJson(["check", laws, withRows("kasi kaʃi late")]);
    expect(accuracy).toBe(1);
    expect(strata[1]).toMatchObject({ name: "Late", rows: [13], entersAfter: 3 });
  });

  it.each([
    ["lipa leba popular, mapa maba popular", []],
    ["lipa lipa norse, mapa mapa norse", [/no stratum norse.*lines 15 and 16/]],
    ["lipa leba popular, mapa maba norse", [/no stratum popular/, /no stratum norse/]],
  ])("names a layer that the laws lack, unless it is the inherited one: %s", async (rows, notices) => {
    expect((await vernerJson(["check", laws, withRows(rows)])).notices).toEqual(
      notices.map((notice) => expect.stringMatching(notice)),
    );
  });

  it("compares with an earlier cascade through that one's layers", async () => {
    const plain = save("plain.txt", LAYERED_LAWS.replace(/^@.*\n/gm, ""));
    const { comparison } = await vernerJson(["check", plain, words, "--against", laws]);
    expect(comparison.words.map(({ effect }: { effect: string }) => effect)).toEqual(Array(5).fill("broken"));
  });
});

it.each(["md", "html", "tex", "csv"])("a report in %s shows the layers and the odd words", async (ending) => {
  const out = join(scratch(), `report.${ending}`);
  const { content } = await (await import("../../api/review/report.ts")).report(laws, withRows("kipi kipi"), {
    out,
  });
  expect(content).toContain(ending === "csv" ? "hapito,,learned" : "Layer learned: 6 words");
  expect(content).toContain("(adapted) kapito");
  expect(content).toContain("fits a loan after law 3");
});

describe("explain", () => {
  it("follows a loan from its entry", async () => {
    const text = await output("explain", laws, "kapitu", "--in", words, "--law", "1");
    expect(text).toMatch(/k +a +p +i +t +o +adapted by u > o \/ _ #/);
    expect(text).toContain("layer learned, which entered after law 2. Laws 1, 2 would have changed it.");
    expect(text).toContain("Law 1 was over before the word entered.");
    expect(text).not.toContain("Early");
  });

  it.each([
    [[], "h e b u"],
    [["--enter", "learned"], "h i p o"],
    [["--enter", "Late"], "k i p u"],
    [["--reflex", "hipo"], "h i p o"],
    [["--reflex", "hipo", "--enter", "inherited"], "h e b u"],
  ])("derives a new word with %j", async (options, form) => {
    expect((await vernerJson(["explain", laws, "kipu", ...options])).words[0].output).toBe(form);
  });
});

describe("apply", () => {
  const forms = save("forms.tsv", "protoform\tstratum\nkisu\t\nkisu\tLearned\nkisu\tLate\nkisu\tnorse\n");

  it("takes each row through its layer, and names one that the laws lack", async () => {
    const applied = await vernerJson(["apply", laws, forms, "--join", "--stages"]);
    expect(applied.forms).toEqual(["heʃu", "hiʃo", "kiʃu", "heʃu"]);
    expect(applied.stages).toEqual([
      { name: "Early", forms: ["kisu", "", "", "kisu"] },
      { name: "Late", forms: ["hesu", "hiso", "kisu", "hesu"] },
    ]);
    expect(applied.notices).toEqual([expect.stringMatching(/no stratum norse.*line 5/)]);
  });

  it("gives what check derives", async () => {
    const applied = await vernerJson(["apply", laws, words, "--join", "--enter", "learned"]);
    expect(applied.forms.slice(8)).toEqual(
      rowsOf(LAYERED_WORDS)
        .slice(8)
        .map(({ reflex }) => reflex),
    );
  });

  it("refuses a name that the rule file lacks, and says which it has", async () => {
    const { status, stderr } = await verner(["apply", laws, forms, "--enter", "norse"]);
    expect([status, stderr]).toEqual([2, expect.stringContaining("It has learned, Early and Late.")]);
  });
});

it.each(["foma", "lexurgy", "brassica", "basic-action"])("%s gets the cascade of a layer", async (format) => {
  const exported = (...args: string[]) =>
    vernerJson(["export", ...args, "--format", format, "--forms", words]);
  const own = save(
    "own.txt",
    "@segments l u p a k s i t n m o b e\nu > o / _ #\nk > h / # _\n@stage Late\ns > ʃ",
  );
  const { text } = await exported(laws, "--enter", "learned");
  expect(text).toContain('enter with "learned"');
  expect(text.replace(/.*(enter with|left out).*\n/g, "")).toBe((await exported(own)).text);
  expect((await exported(laws)).notices).toEqual([expect.stringContaining("the inherited words")]);
});

describe("ancestors", () => {
  const protoformsOf = async (rules: string, table: string, ...options: string[]) => {
    const args = ["ancestors", rules, save("words.tsv", table), "--protoforms", words, ...options];
    const { candidates } = await vernerJson(args);
    return candidates.map((all: { protoform: string }[]) => all.map(({ protoform }) => protoform).sort());
  };

  it("points to the layers when no inherited word could be the source", async () => {
    const noticesOn = async (word: string, ...options: string[]) =>
      (await vernerJson(["ancestors", laws, save("word.txt", word), ...options])).notices;
    expect(await noticesOn("hipo")).toEqual([expect.stringContaining("--enter learned")]);
    expect([await noticesOn("haba"), await noticesOn("kipo", "--enter", "learned")]).toEqual([[], []]);
  });

  it("does not take the glosses of a list without a header for its words", async () => {
    const glossed = "haba\tancestor\nluba\teye\ntena\tthree";
    await expect(protoformsOf(laws, glossed)).rejects.toThrow("no header");
    expect(await protoformsOf(laws, glossed, "--to", "1")).toHaveLength(3);
  });

  it("undoes only what a word's layer went through", async () => {
    expect(await protoformsOf(laws, "form\tstratum\nhipo\t\nhipo\tlearned")).toEqual([
      [],
      ["k i p o", "k i p u"],
    ]);
  });

  it("allows a word that enters at a stage the sounds of that stage", async () => {
    expect(await protoformsOf(laws, "beʃa", "--enter", "Late")).toEqual([["b e s a"]]);
  });
});

it("a run that starts from layers keeps them, agrees with check, and its trace derives a loan through its layer", async () => {
  const run = join(scratch(), "run");
  const induced = await vernerJson(["induce", words, "--start", laws, "--steps", "0", "--out", run]);
  expect(induced.strata).toMatchObject([{ name: "learned", rows: [8, 9, 10, 11, 12], entersAfter: 2 }]);
  expect((await vernerJson(["check", run])).strata).toEqual(induced.strata);
  const traced = await output("trace", run, "--word", "kapitu");
  expect(traced).toMatch(/k +a +p +i +t +o +enters after law 2, with the layer learned, adapted by u > o/);
  expect(traced).toMatch(/h +a +p +i +t +o +3\. k > h/);
});
