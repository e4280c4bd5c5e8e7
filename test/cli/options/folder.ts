import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { expect } from "vitest";
import { choices, refusal, type Seen, scriptedServer } from "../../agents/model/scripted-server.ts";
import { answer } from "../../agents/model/search.ts";
import { rowsXml, xlsx } from "../../formats/xlsx.ts";
import { SCRIPT, textOf } from "../../traces/scripted-run.ts";
import { scratch, verner } from "../verner.ts";

const lines = (...all: string[]) => `${all.join("\n")}\n`;
const rows = (text: string) => lines(...text.split(" ").map((row) => row.replaceAll(":", "\t")));
const changed = (words: string, ...changes: ((word: string) => string)[]) =>
  words.split(" ").map((word) => [word, ...changes.map((change) => change(word))].join("\t"));
const pairs = (words: string, change: (word: string) => string) =>
  lines("protoform\treflex", ...changed(words, change));
const swap = (from: string, to: string) => (word: string) =>
  word.replace(/./g, (s) => to[from.indexOf(s)] ?? s);

const WORDS = "mata tolu tai lima tahi nifo manu futu sina lotu tina moana fale afi lafo sele";
const SYMBOLS = ["SYMB,syl,cont,voi", "a,+,+,+", "p,-,-,-", "f,-,+,-", "b,-,-,+", "v,-,+,+"];

/** A table in which only Old and New have ð, and whose first word is spelt with `odd`. */
const oddTable = (odd: string, stress = "") => [
  ["Other", "Old", "Else", "New", "Gloss"],
  ...[
    `${odd}ðami`,
    "ðomu",
    "meða",
    "nuði",
    "ðilo",
    "laðu",
    "ðena",
    "sulðe",
    "niðas",
    "olðin",
    "emuð",
    "mauðel",
  ].map((word, row) => {
    const plain = word.replace("ð", "s");
    const forms = [plain, word, `${plain}n`, `${word}l`].map((form) => stress + form);
    return [...forms, row === 0 ? "first" : "another"];
  }),
];
const workbook = (table: string[][]) =>
  xlsx({
    First: rowsXml([
      ["A", "B"],
      ["pa", "pa"],
    ]),
    Second: rowsXml(table),
  });
const latin1 = (table: string[][]) => Buffer.from(lines(...table.map((cells) => cells.join("\t"))), "latin1");
const profile = (q: string) =>
  rows(`Grapheme:IPA q:${q} ${[..."ˈaeiouðlmns"].map((s) => `${s}:${s}`).join(" ")}`);

const FILES = {
  "words.tsv": pairs(WORDS, swap("tf", "kh")),
  "one.tsv": pairs("mata tolu tai lotu tina lima sol", swap("t", "k")),
  "chain.tsv": pairs("ta ka ata aka ti ki iti iki tu ku utu uku ma ni", swap("tk", "kʔ")),
  "voicing.tsv": pairs(
    [..."ptkfs"].flatMap((c) => [`a${c}a`, `mi${c}o`, `u${c}e`, `${c}an`, `no${c}`, `al${c}i`]).join(" "),
    (word) => word.replace(/(?<=[aeiou])[ptkfs](?=[aeiou])/g, swap("ptkfs", "bdɡvz")),
  ),
  "harmony.tsv": pairs(
    ["", "m", "t", "nt", "lm", "str", "nst", "rp", "mpl"]
      .flatMap((c) => [..."iou"].map((v) => `k${v}${c}a`))
      .join(" "),
    (word) => word.replace(/(?<=i[^aeiou]*)a/, "e"),
  ),
  "family.tsv": lines(
    "Proto\tWest\tEast\tNorth",
    ...changed(WORDS, swap("t", "k"), swap("l", "r"), swap("f", "h")),
  ),
  "daughters.tsv": lines("West\tEast\tNorth", ...changed(WORDS, swap("l", "r"), swap("f", "h"))),
  "nouns.tsv": rows("one:many hunt:hundi lant:landi bot:boti sal:sali"),
  "forms.txt": rows("ʃima aʃi ʃiki sake kase suna mes"),
  "many.tsv": pairs(
    [..."bdfhjlmnprsvwz"].flatMap((c) => [`${c}at`, `${c}ot`, `${c}it`]).join(" "),
    swap("t", "k"),
  ),
  "strings.tsv": rows("ab:cb"),
  "tasks.jsonl": lines('{"file": "one.tsv"}', '{"file": "words.tsv"}'),
  "strings.jsonl": lines('{"inputs": ["ab"], "outputs": ["cb"]}'),
  "laws.txt": lines("t > k", "@stage Late", "f > h"),
  "law.txt": lines("t > k"),
  "none.txt": lines("x > h"),
  "wrong.txt": lines("a > e"),
  "vowels.txt": lines("a > e / C _"),
  "voiced-1.txt": lines("p > b / V _ V"),
  "voiced-2.txt": lines("t > d / V _ V"),
  "changes.tsv": lines("from\tto", "s\th"),
  "affixes.txt": lines("-l"),
  "added.tsv": pairs("mata tolu tai lotu tina lima sol", (word) => `${word}l`),
  "added.jsonl": lines('{"file": "added.tsv"}'),
  "added-family.tsv": lines("West\tEast", ...changed(WORDS, (word) => `${word}l`)),
  "tree.nwk": lines("(West,East);"),
  "rare.txt": lines("aɮʷʲa"),
  "apa.txt": lines("apa"),
  "shifts.txt": lines("[+cons] > ∅ / __ #"),
  "spirants.txt": lines("[-syl] > [+cont] / [+syl] __"),
  "symbols.csv": lines(...SYMBOLS),
  "implications.txt": lines("+cont:+voi"),
  "mine.html": "mine",
  "mine.json": "mine",
  "mine.svg": "mine",
  "trace.jsonl": textOf(SCRIPT),
  "odd.xlsx": workbook(oddTable("qo", "ˈ")),
  "odd.tsv": latin1(oddTable("yo'o=o")),
  "plain.xlsx": workbook(oddTable("o")),
  "plain.tsv": latin1(oddTable("o")),
  "odd.xlsx.jsonl": lines('{"file": "odd.xlsx"}'),
  "odd.tsv.jsonl": lines('{"file": "odd.tsv"}'),
  "wanted.xlsx": workbook([
    ["West", "East", "Gloss"],
    ["lima", "?", "ð"],
  ]),
  "wanted.tsv": latin1([
    ["West", "East", "Gloss"],
    ["lima", "?", "ð"],
  ]),
  "old.prf": profile("χ"),
  "new.prf": profile("ɣ"),
  // Its thread is started with what the search was given.
  "spy.mjs": `
    import { writeFileSync } from "node:fs";
    import { workerData } from "node:worker_threads";
    import { z } from ${JSON.stringify(pathToFileURL(resolve("node_modules/zod/index.js")))};
    writeFileSync("given.json", JSON.stringify(workerData.problem));
    export default { name: "spy", description: "Does nothing.", schema: z.object({}), run: () => [] };`,
};

export const folder = scratch();

export async function fillFolder() {
  for (const [name, content] of Object.entries(FILES)) writeFileSync(join(folder, name), content);
  for (const line of [
    "induce words.tsv --out run",
    "induce words.tsv --max-rules 1 --out short",
    "induce many.tsv --out many",
    "induce many.tsv --max-rules 0 --out lawless",
    "prior voiced-1.txt voiced-2.txt --out voiced.json",
    "reconstruct daughters.tsv --jobs 1 --out family",
  ])
    expect(await verner(line.split(" "), { cwd: folder })).toMatchObject({ status: 0 });
}

/** What a command did. */
export interface Outcome {
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
  /** Its standard output, if that is JSON. */
  // biome-ignore lint/suspicious/noExplicitAny: each command has its own fields
  readonly json: any;
  readonly cwd: string;
  /** A file of its folder, or "" if there is none. */
  file(path: string): string;
  /** Its output, and the records of the runs that it made under out/. */
  readonly written: string;
  readonly url: string;
  /** What models were asked, as planners and as coders. */
  readonly plans: readonly Seen[];
  readonly questions: readonly Seen[];
  readonly mostAtOnce: number;
}

const attempt = <T>(act: () => T) => {
  try {
    return act();
  } catch {
    return undefined;
  }
};

/** Each model's name says how it answers. */
async function modelServer() {
  const load = { now: 0, most: 0 };
  const server = await scriptedServer({
    async coder({ body: { model, n = 1 } }, count) {
      load.most = Math.max(load.most, ++load.now);
      if (model.startsWith("slow")) await sleep(250);
      load.now--;
      if (model === "flaky" && count === 1) return refusal(503, "busy");
      if (model === "varied")
        return choices(["t > k", "t > k / _ a"].slice(0, n).map((law) => ({ content: answer(law) })));
      return answer(model === "wrong" ? "m > n" : "t > k");
    },
  });
  return { ...server, load };
}

/** Runs a command on copies of the files that it names. SERVER stands for the URL of a scripted server. */
export async function outcomeOf(line: string): Promise<Outcome> {
  const { url, of, load } = await modelServer();
  const cwd = scratch();
  const args = line.replaceAll("SERVER", url).split(" ").filter(Boolean);
  const mentioned = [
    ...args,
    ...args.filter((name) => name.endsWith(".jsonl")).map((name) => FILES[name]),
  ].join(" ");
  for (const name of readdirSync(folder))
    if (mentioned.split(/[ "=]/).includes(name))
      cpSync(join(folder, name), join(cwd, name), { recursive: true });

  const { status, stdout, stderr } = await verner(args, { cwd, env: { MADE_UP_KEY: "made-up" } });

  const file = (path: string) => attempt(() => readFileSync(join(cwd, path), "utf8")) ?? "";
  const made = attempt(() => readdirSync(join(cwd, "out"), { recursive: true }).map(String)) ?? [];
  const records = made.filter((path) => path.endsWith("run.json")).map((path) => file(join("out", path)));
  return {
    ...{ status, stdout, stderr, cwd, file, url },
    json: attempt(() => JSON.parse(stdout)),
    written: [stdout, ...records].join("\n"),
    plans: of("planner"),
    questions: of("coder"),
    mostAtOnce: load.most,
  };
}
