import type { Reading } from "../src/formats/reading.ts";
import { spelledForm } from "../src/formats/reading.ts";
import { spaced, type Word } from "../src/phonology/word.ts";
import { oneLine } from "../src/reports/document.ts";
import { written } from "../src/reports/wording.ts";
import { readRecord, savedResult } from "./run-folder.ts";

// Up to release 0.2.0 a run folder did not list what Verner wrote there. This works it out from the saved result, so
// the layouts here are those of that release, and must not follow later ones.

interface StoredFamily {
  readonly tree: string;
  readonly nodes: readonly { name: string }[];
  readonly etyma: readonly {
    row: number;
    gloss?: string;
    protoform: string;
    alignment: (string[] | null)[];
  }[];
}

interface StoredTable {
  readonly daughters: readonly { name: string; reading: Reading }[];
  readonly sets: readonly { forms: readonly (Word | null)[] }[];
}

function wordList({ etyma, nodes }: StoredFamily, { daughters, sets }: StoredTable, withAncestor: boolean) {
  const names = [nodes[0]!, ...daughters].map(({ name }) => name);
  const lines = ["ID\tDOCULECT\tCONCEPT\tIPA\tTOKENS\tCOGID\tALIGNMENT"];
  let alone = etyma.length;
  for (const [set, { alignment, gloss, protoform, row }] of etyma.entries()) {
    const forms = sets[set]!.forms.map(
      (form, at) => form && spaced(spelledForm(form, daughters[at]!.reading)),
    );
    for (const [at, tokens] of [withAncestor && protoform, ...forms].entries()) {
      if (!tokens) continue;
      const aligned = alignment[at]?.map((sound) => sound || "-").join(" ");
      const id = String(aligned ? set + 1 : ++alone);
      const cells = [names[at]!, gloss ?? `row ${row + 1}`, written(tokens), tokens, id, aligned ?? tokens];
      lines.push(
        [lines.length, ...cells.map((cell) => oneLine(cell).replace(/^(?=[=+@]|-\S)/, " "))].join("\t"),
      );
    }
  }
  return `${lines.join("\n")}\n`;
}

/** The texts of rules.txt, tree.nwk, wordlist.tsv and cognates.tsv as they were written. */
export function textsOfEarlierRelease(folder: string): string[] {
  const result = savedResult(folder);
  if (typeof result?.ruleFile !== "string") return [];
  if (result.kind !== "family") return [result.ruleFile];
  try {
    const [family, table] = [result, readRecord(folder).task.data] as unknown as [StoredFamily, StoredTable];
    return [
      result.ruleFile,
      `${family.tree}\n`,
      wordList(family, table, true),
      wordList(family, table, false),
    ];
  } catch {
    // The result is damaged, or not of that release. Files that cannot be told from an edit are kept.
    return [result.ruleFile];
  }
}
