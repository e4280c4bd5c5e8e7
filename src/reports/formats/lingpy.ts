import { spelledForm } from "../../formats/reading.ts";
import { spaced } from "../../phonology/word.ts";
import type { Ancestry } from "../../problems/family/ancestry.ts";
import type { FamilyTable, Witness } from "../../problems/family/table.ts";
import { oneLine } from "../document.ts";
import { written } from "../wording.ts";
import { alignedTokens } from "./aligned-tokens.ts";

/** A cell keeps to its line, and a space keeps a spreadsheet from taking it for a formula. */
export const cell = (text: string) => oneLine(text).replace(/^(?=[=+@]|-\S)/, " ");

const MARKS = ["loan", "analogy", "doubtful"];
const markOf = (witness?: Witness) => MARKS.find((mark) => mark === witness?.standing) ?? "";

/** Each word with its set and its alignment, and all the protoforms or only the user's. The ancestor is language 0. */
export function listedWords({ etyma }: Ancestry, { daughters, sets }: FamilyTable, withAncestor: boolean) {
  return etyma.flatMap(({ alignment, gloss, protoform, given, row }, set) => {
    const { forms: compared, witnesses = [] } = sets[set]!;
    const forms = daughters.map(({ reading }, at) => {
      const form = compared[at] ?? witnesses[at]?.word;
      return form && spaced(spelledForm(form, reading));
    });
    const rows = alignedTokens(
      alignment,
      [protoform, ...forms].map((form) => (form ? form.split(" ") : [])),
    );
    return [(withAncestor || given) && protoform, ...forms].flatMap((tokens, language) =>
      tokens
        ? {
            language,
            set,
            concept: witnesses[language - 1]?.gloss ?? gloss ?? `row ${row + 1}`,
            // The asterisks show which language is the ancestor, when the file is read again.
            form: (language === 0 && !withAncestor ? "*" : "") + written(tokens),
            tokens,
            aligned: rows[language]?.map((sound) => sound || "-").join(" "),
            mark: markOf(witnesses[language - 1]),
          }
        : [],
    );
  });
}

/** The cognate sets as a word list for LingPy and EDICTOR. */
export function asLingPy(found: Ancestry, table: FamilyTable, withAncestor: boolean): string {
  const hasMarks = table.sets.some(({ witnesses }) => witnesses?.some(markOf));
  const names = [found.nodes[0]!, ...table.daughters].map(({ name }) => name);
  let alone = found.etyma.length;
  const header = ["ID", "DOCULECT", "CONCEPT", "IPA", "TOKENS", "COGID", "ALIGNMENT", "STATUS"];
  const words = listedWords(found, table, withAncestor).map(
    ({ language, set, concept, form, tokens, aligned, mark }, at) =>
      [
        `${at + 1}`,
        names[language]!,
        concept,
        form,
        tokens,
        `${aligned ? set + 1 : ++alone}`,
        aligned ?? tokens,
        mark,
      ].map(cell),
  );
  return [header, ...words]
    .map((cells) => `${(hasMarks ? cells : cells.slice(0, -1)).join("\t")}\n`)
    .join("");
}
