import type { Command } from "commander";
import type { WordListOptions } from "../../host/word-files.ts";
import type { Pair, Stem } from "../../src/formats/pair.ts";
import { spaced, type Word } from "../../src/phonology/word.ts";
import { count } from "../../src/reports/wording.ts";
import { addInputOptions, printNotices } from "../input-options.ts";

const EXAMPLES = `
Examples:
  verner read examples/hawaiian.tsv
  verner read family.xlsx --from Proto --to Maori --profile orthography.tsv
  verner read cldf/ --to Hawaiian --json
  echo "*taŋata > kanaka" | verner read -`;

async function show(file: string, { json, ...options }: WordListOptions & { json?: boolean }) {
  const { readWordList } = await import("../../host/word-files.ts");
  const { shownForm, letteredForm } = await import("../../src/formats/reading.ts");
  const { pairs, reading, notices } = await readWordList(file, options);
  printNotices(notices);
  // Lookalikes are shown as the signs that they were read as.
  const ofDaughter = reading.spellings?.filter(([written]) =>
    reading.letters?.some(([other]) => other === written),
  );
  const ancestral = (word: Word) => spaced(letteredForm(word, reading));
  const descended = (word: Word) => spaced(letteredForm(word, { ...reading, letters: ofDaughter }));
  const divided = ({ prefix, stem, suffix }: Stem) =>
    [prefix, stem, suffix].map(descended).filter(Boolean).join(" + ");
  if (json) {
    const shown = (word: Word) => ancestral(shownForm(word, reading));
    const asJson = ({
      protoform,
      reflex,
      dividedReflex,
      otherProtoforms,
      otherReflexes,
      stems,
      aside,
      stratum,
      gloss,
      line,
    }: Pair) => ({
      protoform: shown(protoform),
      reflex: descended(reflex),
      input: ancestral(protoform) === shown(protoform) ? undefined : ancestral(protoform),
      morphemes: dividedReflex && descended(dividedReflex),
      aside,
      stratum,
      otherProtoforms: otherProtoforms?.map(shown),
      otherReflexes: otherReflexes?.map(descended),
      stems: stems?.map(divided),
      gloss,
      line,
    });
    return console.log(JSON.stringify({ pairs: pairs.map(asJson), notices, reading }));
  }
  const rows = pairs.map((pair) => [
    String(pair.line),
    [pair.protoform, ...(pair.otherProtoforms ?? [])].map(ancestral).join(" ~ "),
    [pair.dividedReflex ?? pair.reflex, ...(pair.otherReflexes ?? [])]
      .map(descended)
      .concat(pair.stems?.map(divided) ?? [])
      .join(" ~ "),
    [pair.gloss, pair.aside && `(${pair.aside})`, pair.stratum && `(layer: ${pair.stratum})`]
      .filter(Boolean)
      .join(" "),
  ]);
  const { columns } = await import("../../src/reports/formats/columns.ts");
  const header = ["Line", "Protoform", "Reflex", pairs.some(({ gloss }) => gloss) ? "Gloss" : ""];
  const inventory = (words: readonly Word[]) =>
    [...new Set(words.flat())].sort(new Intl.Collator("en").compare);
  console.log(
    [
      ...columns([header, ...rows], [true]),
      "",
      count(pairs.length, "pair"),
      `Segments of the protoforms: ${ancestral(inventory(pairs.map(({ protoform }) => protoform)))}`,
      `Segments of the reflexes: ${descended(inventory(pairs.map(({ reflex }) => reflex)))}`,
    ].join("\n"),
  );
}

export function register(program: Command): void {
  addInputOptions(
    program
      .command("read")
      .summary("show what is read from a word list, and how it is segmented")
      .argument("<file>", "a word list, a CLDF dataset, or - for standard input"),
  )
    .option("--json", "print the result as JSON")
    .addHelpText("after", EXAMPLES)
    .action(show);
}
