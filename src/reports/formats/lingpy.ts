import { spelledForm } from "../../formats/reading.ts";
import { spaced } from "../../phonology/word.ts";
import type { Ancestry } from "../../problems/family/ancestry.ts";
import type { FamilyTable, Witness } from "../../problems/family/table.ts";
import { oneLine } from "../document.ts";
import { written } from "../wording.ts";
import { alignedTokens } from "./aligned-tokens.ts";

/** A cell keeps to its line, and a space keeps a spreadsheet from taking it for a formula. */
const cell = (text: string) => oneLine(text).replace(/^(?=[=+@]|-\S)/, " ");

const MARKS = ["loan", "analogy", "doubtful"];
const markOf = (witness?: Witness) => MARKS.find((mark) => mark === witness?.standing) ?? "";

/** The cognate sets as a word list for LingPy and EDICTOR, with their alignments, and with all the protoforms or only the user's. */
export function asLingPy(
  { etyma, nodes }: Ancestry,
  { daughters, sets }: FamilyTable,
  withAncestor: boolean,
): string {
  const hasMarks = sets.some(({ witnesses }) => witnesses?.some(markOf));
  let alone = etyma.length;
  const words = etyma.flatMap(({ alignment, gloss, protoform, given, row }, set) => {
    const { forms: compared, witnesses = [] } = sets[set]!;
    const forms = daughters.map(({ reading }, at) => {
      const form = compared[at] ?? witnesses[at]?.word;
      return form && spaced(spelledForm(form, reading));
    });
    const rows = alignedTokens(
      alignment,
      [protoform, ...forms].map((form) => (form ? form.split(" ") : [])),
    );
    return [(withAncestor || given) && protoform, ...forms].flatMap((tokens, at) => {
      if (!tokens) return [];
      const doculect = at === 0 ? nodes[0]!.name : daughters[at - 1]!.name;
      const aligned = rows[at]?.map((sound) => sound || "-").join(" ");
      return [
        [
          doculect,
          witnesses[at - 1]?.gloss ?? gloss ?? `row ${row + 1}`,
          // The asterisks show which language is the ancestor, when the file is read again.
          (at === 0 && !withAncestor ? "*" : "") + written(tokens),
          tokens,
          String(aligned ? set + 1 : ++alone),
          aligned ?? tokens,
          ...(hasMarks ? [markOf(witnesses[at - 1])] : []),
        ],
      ];
    });
  });
  const header = [
    "ID",
    "DOCULECT",
    "CONCEPT",
    "IPA",
    "TOKENS",
    "COGID",
    "ALIGNMENT",
    ...(hasMarks ? ["STATUS"] : []),
  ];
  return [header, ...words.map((cells, at) => [String(at + 1), ...cells.map(cell)])]
    .map((cells) => `${cells.join("\t")}\n`)
    .join("");
}
