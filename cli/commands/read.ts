import type { Command } from "commander";
import type { WordListOptions } from "../../host/word-files.ts";
import type { Pair } from "../../src/formats/pair.ts";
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
  const { shownForm } = await import("../../src/formats/reading.ts");
  const { pairs, reading, notices } = await readWordList(file, options);
  printNotices(notices);
  if (json) {
    const shown = (word: Word) => spaced(shownForm(word, reading));
    const asJson = ({ protoform, reflex, otherProtoforms, otherReflexes, gloss, line }: Pair) => ({
      protoform: shown(protoform),
      reflex: spaced(reflex),
      input: spaced(protoform) === shown(protoform) ? undefined : spaced(protoform),
      otherProtoforms: otherProtoforms?.map(shown),
      otherReflexes: otherReflexes?.map(spaced),
      gloss,
      line,
    });
    return console.log(JSON.stringify({ pairs: pairs.map(asJson), notices, reading }));
  }
  const spellings = (first: Word, others: readonly Word[] = []) => [first, ...others].map(spaced).join(" ~ ");
  const rows = pairs.map((pair) => [
    String(pair.line),
    spellings(pair.protoform, pair.otherProtoforms),
    spellings(pair.reflex, pair.otherReflexes),
    pair.gloss ?? "",
  ]);
  const { columns } = await import("../../src/reports/formats/columns.ts");
  const header = ["Line", "Protoform", "Reflex", pairs.some(({ gloss }) => gloss) ? "Gloss" : ""];
  const inventory = (words: readonly Word[]) =>
    [...new Set(words.flat())].sort(new Intl.Collator("en").compare).join(" ");
  console.log(
    [
      ...columns([header, ...rows], [true]),
      "",
      count(pairs.length, "pair"),
      `Segments of the protoforms: ${inventory(pairs.map(({ protoform }) => protoform))}`,
      `Segments of the reflexes: ${inventory(pairs.map(({ reflex }) => reflex))}`,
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
