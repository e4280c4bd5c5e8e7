import { oneLine } from "../../src/reports/document.ts";
import { columns } from "../../src/reports/formats/columns.ts";
import { glossed, written } from "../../src/reports/wording.ts";
import type { DerivationReport } from "../../traces/reports/word-report.ts";

/** A short query can name much of a list. JSON has them all. */
const SHOWN = 5;

function derivationLines(word: DerivationReport): string[] {
  const rows = word.stages.map(({ kind, at, law, cells }) => [
    ...cells.map((cell) => cell ?? "·"),
    at === undefined ? `  ${law ?? kind}` : `  ${at + 1}. ${law}`,
  ]);
  const name = glossed(`${written(word.input)} > ${written(word.target)}`, word);
  return [
    "",
    oneLine(`${name}: ${word.derived ? "derived" : `comes out as ${written(word.output)}`}`),
    ...columns(rows.map((row) => row.map(oneLine))).map((line) => `  ${line}`),
  ];
}

export function derivationsLines(words: readonly DerivationReport[] | undefined): string[] {
  if (words?.length === 0) return ["", "No word has that form or gloss."];
  const more = (words?.length ?? 0) - SHOWN;
  return [
    ...(words ?? []).slice(0, SHOWN).flatMap(derivationLines),
    ...(more > 0 ? [`… and ${more} more.`] : []),
  ];
}
