import { join } from "node:path";
import type { RunResult } from "../graphs/result.ts";
import { oneLine } from "../src/reports/document.ts";
import { count, listed } from "../src/reports/wording.ts";

const LOANS_LISTED = 12;

const under = (title: string, lines: readonly string[]) =>
  lines.length > 0 ? ["", title, ...lines.map((line) => `  ${oneLine(line)}`)] : [];

/** What models said of the laws and the words, kept apart from the evidence. */
export function opinionsText({ remarks = [], loans = [], alternatives = [], run = "" }: RunResult): string[] {
  const said = (model: string) => [
    ...remarks
      .filter(({ by }) => by === model)
      .map(
        ({ law, name, reason, refitted }) =>
          `Law ${law + 1}${refitted ? ", since refitted" : ""}: ${[name, reason].filter(Boolean).join("; ")}`,
      ),
    ...loans
      .filter(({ by }) => by === model)
      .map(
        ({ forms, reason }) => `Loans: ${[listed(forms, LOANS_LISTED), reason].filter(Boolean).join("; ")}`,
      ),
  ];
  const models = new Set([...remarks, ...loans].map(({ by }) => by));
  return [
    ...[...models].flatMap((model) =>
      under(`What ${model} says, which is not checked and changes no grade:`, said(model)),
    ),
    ...under(
      "Alternatives, which derive more words at a higher cost:",
      alternatives.map(
        ({ name, by, moreWords, moreBits, file }) =>
          `“${name}”, by ${by}: ${count(moreWords, "more word")} for ${moreBits.toFixed(1)} more bits` +
          (file ? `, in ${join(run, file)}` : ""),
      ),
    ),
  ];
}
