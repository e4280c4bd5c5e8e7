import { isMark, type Word } from "../../phonology/word.ts";

type Cells = readonly string[];

/**
 * The rows of an alignment of sounds, filled with the words' own tokens: their stress, boundaries and dots too.
 * A row less its gaps is then its word, as LingRex demands. Marks that can share a column do.
 */
export function alignedTokens(rows: readonly (Cells | null)[], words: readonly Word[]): (string[] | null)[] {
  const aligned = rows.map(
    (cells, at) => cells && { cells, tokens: [...words[at]!], filled: [] as string[] },
  );
  const present = aligned.filter((row) => row !== null);
  const width = present[0]?.cells.length ?? 0;
  const markDue = ({ tokens }: (typeof present)[number]) => (isMark(tokens[0] ?? "") ? tokens[0] : undefined);
  for (let column = 0; column <= width; column++) {
    // A mark waits as long as its row has gaps, in case another row has the same one further on.
    const lastChance = () =>
      present
        .filter(({ cells }) => cells[column] !== "")
        .map(markDue)
        .find(Boolean);
    for (let mark = lastChance(); mark; mark = lastChance())
      for (const row of present) row.filled.push(markDue(row) === mark ? row.tokens.shift()! : "");
    if (column < width)
      for (const row of present) row.filled.push(row.cells[column] ? row.tokens.shift()! : "");
  }
  return aligned.map((row) => row?.filled ?? null);
}
