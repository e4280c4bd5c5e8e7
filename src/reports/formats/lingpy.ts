import { spelledForm } from "../../formats/reading.ts";
import { spaced } from "../../phonology/word.ts";
import type { Ancestry } from "../../problems/family/ancestry.ts";
import type { FamilyTable } from "../../problems/family/table.ts";
import { oneLine } from "../document.ts";
import { written } from "../wording.ts";
import { alignedTokens } from "./aligned-tokens.ts";

/** A cell keeps to its line, and a space keeps a spreadsheet from taking it for a formula. */
const cell = (text: string) => oneLine(text).replace(/^(?=[=+@]|-\S)/, " ");

/** The cognate sets as a word list for LingPy and EDICTOR, with their alignments, and with the protoforms or without. */
export function asLingPy(
  { etyma, nodes }: Ancestry,
  { daughters, sets }: FamilyTable,
  withAncestor: boolean,
): string {
  let alone = etyma.length;
  const words = etyma.flatMap(({ alignment, gloss, protoform, row }, set) => {
    const forms = daughters.map(
      ({ reading }, at) => sets[set]!.forms[at] && spaced(spelledForm(sets[set]!.forms[at], reading)),
    );
    const rows = alignedTokens(
      alignment,
      [protoform, ...forms].map((form) => (form ? form.split(" ") : [])),
    );
    return [withAncestor && protoform, ...forms].flatMap((tokens, at) => {
      if (!tokens) return [];
      const doculect = at === 0 ? nodes[0]!.name : daughters[at - 1]!.name;
      const aligned = rows[at]?.map((sound) => sound || "-").join(" ");
      return [
        [
          doculect,
          gloss ?? `row ${row + 1}`,
          written(tokens),
          tokens,
          String(aligned ? set + 1 : ++alone),
          aligned ?? tokens,
        ],
      ];
    });
  });
  const header = ["ID", "DOCULECT", "CONCEPT", "IPA", "TOKENS", "COGID", "ALIGNMENT"];
  return [header, ...words.map((cells, at) => [String(at + 1), ...cells.map(cell)])]
    .map((cells) => `${cells.join("\t")}\n`)
    .join("");
}
