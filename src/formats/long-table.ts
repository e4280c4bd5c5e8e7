import { InputError } from "../input-error.ts";
import { checkLimit } from "../limits.ts";
import { asidesIn } from "./asides.ts";
import { isMissing, visible } from "./cell.ts";
import { type HeadedTable, type Heading, headingOf, nameKey } from "./header.ts";
import type { Entry } from "./lexicon.ts";
import { isStarred, type Language, type Lexicon, type WrittenPair } from "./lexicon.ts";
import { listed, type Notices } from "./notices.ts";
import { checkShape } from "./wide-table.ts";

const setsOf = ({ cognateSets }: Entry) => cognateSets;

/** The set that a cell names, if any. LingPy writes 0 for a word not yet judged, and less for a loan. */
export function setNamed(typed: string): string[] {
  const set = typed.trim().normalize("NFKC");
  if (isMissing(set) || /^(?:[0 ]*|nan)$/iu.test(set)) return [];
  // A spreadsheet or a data frame may have turned 7 into 7.0.
  if (!/^-?\d{1,9}(?:\.0+|(?:\.\d+)?E[+-]\d+)?$/iu.test(set)) return [set];
  return Number(set) > 0 ? [String(Number(set))] : [];
}

export const formOf = ({ form, segments }: Entry): string => (segments === "" ? form : segments);

export const morphemesOf = (entry: Entry): string[] =>
  formOf(entry)
    .split(entry.segments === "" ? /[-+_# ]/u : /(?<=^| )[+_#](?= |$)/u)
    .map((morpheme) => morpheme.trim())
    .filter(Boolean);

/** A part of a word as an entry of its own. */
export const partOf = (entry: Entry, text: string, cognateSets: readonly string[]): Entry =>
  text === formOf(entry)
    ? { ...entry, cognateSets }
    : { ...entry, cognateSets, ...(entry.segments === "" ? { form: text } : { form: "", segments: text }) };

/** A word with a cognate set for each morpheme, as those morphemes. */
export function dividedBySets(entry: Entry, sets: string, notices: Notices): Entry[] {
  const [names, morphemes] = [sets.split(/[\s+]+/u).filter(Boolean), morphemesOf(entry)];
  if (names.length <= 1) return [{ ...entry, cognateSets: names.flatMap(setNamed) }];
  if (names.length === morphemes.length)
    return morphemes.map((text, at) => partOf(entry, text, setNamed(names[at]!)));
  notices.add("Left unpaired a word whose morphemes and cognate sets differ in number", entry.line);
  return [{ ...entry, cognateSets: [] }];
}

/** Some databases number the sets from 1 again under each concept, so that one number has many unlike words. */
export function areNumberedByConcept(entries: readonly Entry[]): boolean {
  const judged = entries.filter((entry) => setsOf(entry).length > 0);
  const crowded = [...groupedBy(judged, setsOf).values()].filter(
    (set) => new Set(set.map(({ concept }) => concept)).size > 1 && new Set(set.map(formOf)).size > 1,
  );
  return 2 * crowded.flat().length > judged.length && 2 * crowded.length < crowded.flat().length;
}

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
  const local = areNumberedByConcept(ancestors);
  if (local) notices.add("Read the cognate sets as numbered anew under each concept");
  const keysOf = (entry: Entry) => setsOf(entry).map((set) => (local ? `${entry.concept}\t${set}` : set));
  const etyma = groupedBy(ancestors, keysOf);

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
    pairs.push({
      protoform: forms.join(", "),
      reflex: formOf(word),
      spelled: { protoform: sources[0]!.form, reflex: word.form },
      aside: word.aside,
      gloss: word.concept,
      line: word.line,
    });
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
    entries,
    segmented: entries.every(({ segments, form }) => segments !== "" || isMissing(form)),
    formsOf: (language) =>
      words.get(language.name)!.map((entry) => ({ text: formOf(entry), line: entry.line })),
    pair(from, to) {
      if (entries.some(({ cognateSets }) => cognateSets.length > 0))
        return paired(words.get(from.name)!, words.get(to.name)!, name, notices);
      throw new InputError(
        `${name} has a row for each word, but no cognate judgements (COGID or Cognacy) and no protoforms. ` +
          "Words are never paired by meaning alone. verner reconstruct can judge them.",
      );
    },
  };
}

const columnFor = ({ header = [] }: HeadedTable, heading: Heading) =>
  header.findIndex((title) => title !== "" && headingOf(title) === heading);

export const isLong = (table: HeadedTable): boolean =>
  columnFor(table, "language") >= 0 &&
  (columnFor(table, "reflex") < 0
    ? (["segments", "form", "cognacy"] as const).some((heading) => columnFor(table, heading) >= 0)
    : new Set(table.rows.map(({ cells }) => cells[columnFor(table, "language")]?.trim())).size > 1);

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
    cognacy: preferring(/^cogid$/iu, "cognacy"),
    partial: header.findIndex((title) => /^(?:cogids|partialcognacy)$/u.test(nameKey(title))),
    protoform: columnFor(table, "protoform"),
  };
  if (at.form < 0) at.form = columnFor(table, "reflex");
  if (at.protoform >= 0 && columnFor(table, "reflex") >= 0) at.cognacy = -1;
  if (at.form < 0 && at.segments < 0)
    throw new InputError(`${name} has a row for each word, but no column TOKENS, IPA or FORM.`);
  checkShape(table, [at.language, at.form, at.segments, at.cognacy]);
  const asideOf = asidesIn(header);
  const etyma = new Set<string>();
  const entries = rows.flatMap(({ line, cells }): Entry[] => {
    const cell = (column: number) => visible(cells[column] ?? "", notices.at(line));
    const entry: Entry = {
      line,
      id: cell(at.id),
      language: cell(at.language),
      concept: cell(at.concept),
      form: cell(at.form),
      segments: cell(at.segments),
      cognateSets: cell(at.cognacy).split(/[,;]/u).flatMap(setNamed),
      aside: asideOf(cells),
    };
    if (cell(at.partial) !== "") return dividedBySets(entry, cell(at.partial), notices);
    if (at.cognacy >= 0 || isMissing(cell(at.protoform))) return [entry];
    const cognateSets = [`${cell(at.protoform)}\t${entry.concept}`];
    const etymon = {
      ...entry,
      language: ANCESTOR,
      form: cell(at.protoform),
      segments: "",
      cognateSets,
      aside: undefined,
    };
    const isNew = etyma.size < etyma.add(cognateSets[0]!).size;
    return [...(isNew ? [etymon] : []), { ...entry, cognateSets }];
  });
  return cognateLexicon(name, entries, notices);
}
