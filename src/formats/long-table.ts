import { InputError } from "../input-error.ts";
import { asideBeside, asidesIn, strongest } from "./asides.ts";
import { isMissing, visible } from "./cell.ts";
import { cognateLexicon } from "./cognate-lexicon.ts";
import type { Entry } from "./entry.ts";
import { type HeadedTable, type Heading, headingOf, nameKey } from "./header.ts";
import { entriesOf } from "./judgements.ts";
import type { Lexicon } from "./lexicon.ts";
import { strataIn } from "./stratum-names.ts";
import { checkShape } from "./wide-table.ts";

const columnFor = ({ header = [] }: HeadedTable, heading: Heading) =>
  header.findIndex((title) => title !== "" && headingOf(title) === heading);

export const isLong = (table: HeadedTable): boolean =>
  columnFor(table, "language") >= 0 &&
  (columnFor(table, "reflex") < 0
    ? (["segments", "form", "cognacy"] as const).some((heading) => columnFor(table, heading) >= 0)
    : new Set(table.rows.map(({ cells }) => cells[columnFor(table, "language")]?.trim())).size > 1);

const isPartial = (title: string) => /^(?:cogids|partialcognacy)$/u.test(nameKey(title));

/** The ancestor of a table that gives each word's protoform beside it. */
const ANCESTOR = "Proto";

/** A table with a row for each word, as LingPy and EDICTOR keep them. */
export function longLexicon(table: HeadedTable): Lexicon {
  const { name, header = [], rows, notices } = table;
  const preferring = (title: RegExp, heading: Heading) => {
    const at = header.findIndex((other) => title.test(other));
    return at >= 0 ? at : columnFor(table, heading);
  };
  const at = {
    id: columnFor(table, "id"),
    language: columnFor(table, "language"),
    concept: preferring(/^concept$/iu, "gloss"),
    form: preferring(header.some((title) => /^ipa$/iu.test(title)) ? /^ipa$/iu : /^form$/iu, "form"),
    segments: columnFor(table, "segments"),
    cognacy: header.some((title) => /^cogid$/iu.test(title))
      ? preferring(/^cogid$/iu, "cognacy")
      : header.findIndex((title) => title !== "" && headingOf(title) === "cognacy" && !isPartial(title)),
    partial: header.findIndex(isPartial),
    alignment: header.findIndex((title) => /^alignments?$/u.test(nameKey(title))),
    protoform: columnFor(table, "protoform"),
  };
  if (at.form < 0) at.form = columnFor(table, "reflex");
  if (at.protoform >= 0 && columnFor(table, "reflex") >= 0) at.cognacy = -1;
  if (at.form < 0 && at.segments < 0)
    throw new InputError(`${name} has a row for each word, but no column TOKENS, IPA or FORM.`);
  checkShape(table, [at.language, at.form, at.segments, at.cognacy]);
  const asideOf = asidesIn(header);
  const stratumOf = strataIn(header);
  const words = rows.map(({ line, cells }) => {
    const cell = (column: number) => visible(cells[column] ?? "", notices.at(line));
    const entry: Entry = {
      line,
      id: cell(at.id),
      language: cell(at.language),
      concept: cell(at.concept),
      form: cell(at.form),
      segments: cell(at.segments),
      cognateSets: [],
      aside: strongest(asideOf(cells), asideBeside(cell(at.form))),
      stratum: stratumOf(cells),
      alignment: cell(at.alignment) || undefined,
    };
    return { entry, whole: cell(at.cognacy), partial: cell(at.partial), protoform: cell(at.protoform) };
  });
  if (at.cognacy >= 0 || at.partial >= 0) return cognateLexicon(name, entriesOf(words, notices), notices);

  const etyma = new Set<string>();
  const entries = words.flatMap(({ entry, protoform }): Entry[] => {
    if (isMissing(protoform)) return [entry];
    const { id, line, concept } = entry;
    const cognateSets = [`${protoform}\t${concept}`];
    const etymon = { id, line, concept, language: ANCESTOR, form: protoform, segments: "", cognateSets };
    const isNew = etyma.size < etyma.add(cognateSets[0]!).size;
    return [...(isNew ? [etymon] : []), { ...entry, cognateSets }];
  });
  return cognateLexicon(name, entries, notices);
}
