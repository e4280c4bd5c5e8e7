import { InputError } from "../input-error.ts";
import { checkLimit } from "../limits.ts";
import { isMissing, visible } from "./cell.ts";
import { type HeadedTable, type Heading, headingOf } from "./header.ts";
import { isStarred, type Language, type Lexicon, type WrittenPair } from "./lexicon.ts";
import { listed, type Notices } from "./notices.ts";
import { checkShape } from "./wide-table.ts";

/** One word of one language. */
export interface Entry {
  readonly id: string;
  readonly line: number;
  readonly language: string;
  readonly concept: string;
  readonly form: string;
  /** Its segments with spaces between, or "" where the file gives none. */
  readonly segments: string;
  readonly cognateSets: readonly string[];
}

/** The sets to which a word is assigned. LingPy writes 0 for a word not yet judged, and less for a loan. */
const setsOf = ({ cognateSets }: Entry): string[] =>
  cognateSets.flatMap((typed) => {
    const set = typed.normalize("NFKC");
    if (isMissing(set) || /^(?:[0 ]*|nan)$/iu.test(set)) return [];
    // A spreadsheet or a data frame may have turned 7 into 7.0.
    if (!/^-?\d{1,9}(?:\.0+|(?:\.\d+)?E[+-]\d+)?$/iu.test(set)) return [set];
    return Number(set) > 0 ? [String(Number(set))] : [];
  });

/** Among segments, `ā/aː` is a spelling and the sound that it stands for. */
const formOf = ({ form, segments }: Entry) =>
  segments === "" ? form : segments.replace(/(?<=^|\s)[^\s/]+\/(?=\S)/gu, "");

function groupedBy(entries: readonly Entry[], keysOf: (entry: Entry) => readonly string[]) {
  const groups = new Map<string, Entry[]>();
  for (const entry of entries)
    for (const key of keysOf(entry)) {
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key)!.push(entry);
    }
  return groups;
}

function paired(ancestors: readonly Entry[], daughters: readonly Entry[], name: string, notices: Notices) {
  // Some databases number the sets from 1 again under each concept.
  const bySet = groupedBy(ancestors, setsOf);
  const concepts = new Set(
    ancestors.filter((entry) => setsOf(entry).length > 0).map(({ concept }) => concept),
  );
  const local = 2 * bySet.size < concepts.size;
  if (local) notices.add("Read the cognate sets as numbered anew under each concept");
  const keysOf = (entry: Entry) => setsOf(entry).map((set) => (local ? `${entry.concept}\t${set}` : set));
  const etyma = local ? groupedBy(ancestors, keysOf) : bySet;

  const partnered = new Set<Entry>();
  const pairs: WrittenPair[] = [];
  for (const word of daughters) {
    const cognates = [...new Set(keysOf(word).flatMap((key) => etyma.get(key) ?? []))];
    const synonyms = cognates.filter(({ concept }) => concept === word.concept);
    const sources = synonyms.length > 0 ? synonyms : cognates;
    if (sources.length === 0) continue;
    const forms = [...new Set(sources.map(formOf))];
    checkLimit("spellings", forms.length, `${name}, line ${word.line}: the cognate set`);
    for (const entry of [word, ...sources]) partnered.add(entry);
    pairs.push({ protoform: forms.join(", "), reflex: formOf(word), gloss: word.concept, line: word.line });
  }
  const alone = [...ancestors, ...daughters]
    .filter((entry) => !partnered.has(entry))
    .sort((a, b) => a.line - b.line);
  const ids = alone.every(({ id }) => /^\d+$/u.test(id)) ? ` (IDs ${listed(alone.map(({ id }) => id))})` : "";
  for (const { line } of alone) notices.add(`Skipped words with no partner in their cognate set${ids}`, line);
  return pairs;
}

/** Words paired by cognate set, and never by meaning. `names` gives languages a second name. */
export function cognateLexicon(
  name: string,
  entries: readonly Entry[],
  notices: Notices,
  names: ReadonlyMap<string, string> = new Map(),
): Lexicon {
  const typedAs = groupedBy(entries, ({ language }) =>
    language === "" ? [] : [language.normalize("NFKC").toLowerCase()],
  );
  const words = new Map([...typedAs.values()].map((own) => [own[0]!.language, own]));
  for (const { language, line } of entries)
    if (language === "") notices.add("Skipped rows with no language", line);
  const languages = [...words].map(([language, own]): Language => {
    const aliases = names.has(language) ? [names.get(language)!] : [];
    const reconstructed =
      [language, ...aliases].some((alias) => headingOf(alias) === "protoform") ||
      isStarred(own.map(({ form }) => form));
    return { name: language, aliases, role: reconstructed ? "ancestor" : undefined };
  });
  return {
    name,
    notices,
    languages,
    segmented: entries.every(({ segments, form }) => segments !== "" || isMissing(form)),
    formsOf: (language) =>
      words.get(language.name)!.map((entry) => ({ text: formOf(entry), line: entry.line })),
    pair: (from, to) => paired(words.get(from.name)!, words.get(to.name)!, name, notices),
  };
}

const columnFor = ({ header = [] }: HeadedTable, heading: Heading) =>
  header.findIndex((title) => title !== "" && headingOf(title) === heading);

export const isLong = (table: HeadedTable): boolean =>
  columnFor(table, "language") >= 0 &&
  (["segments", "form", "cognacy"] as const).some((heading) => columnFor(table, heading) >= 0) &&
  columnFor(table, "reflex") < 0;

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
    cognacy: preferring(/^cogid$/iu, "cognacy"),
  };
  if (at.form < 0 && at.segments < 0)
    throw new InputError(`${name} has a row for each word, but no column TOKENS, IPA or FORM.`);
  if (at.cognacy < 0)
    throw new InputError(
      `${name} has a row for each word, but no column of cognate sets (COGID or Cognacy). ` +
        "Words are never paired by meaning alone.",
    );
  checkShape(table, [at.language, at.form, at.segments, at.cognacy]);
  const entries = rows.map(({ line, cells }): Entry => {
    const cell = (column: number) => visible(cells[column] ?? "", notices.at(line));
    return {
      line,
      id: cell(at.id),
      language: cell(at.language),
      concept: cell(at.concept),
      form: cell(at.form),
      segments: cell(at.segments),
      cognateSets: cell(at.cognacy)
        .split(/[,;]/u)
        .map((set) => set.trim()),
    };
  });
  return cognateLexicon(name, entries, notices);
}
