import { groupBy, tally } from "../grouping.ts";
import { InputError } from "../input-error.ts";
import { checkLimit } from "../limits.ts";
import { isMissing } from "./cell.ts";
import { type Entry, formOf, withoutBracketed } from "./entry.ts";
import { headingOf } from "./header.ts";
import { areNumberedByConcept } from "./judgements.ts";
import {
  isCompared,
  isStarred,
  type Language,
  type Lexicon,
  type WrittenPair,
  type WrittenSet,
} from "./lexicon.ts";
import { listed, type Notices } from "./notices.ts";

/** The sets of a word, by names that no other set has. */
type SetsOf = (entry: Entry) => readonly string[];

function groupedBy<Item>(items: readonly Item[], keysOf: (item: Item) => readonly string[]) {
  const groups = new Map<string, Item[]>();
  for (const item of items)
    for (const key of new Set(keysOf(item))) if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  return groups;
}

function paired(
  ancestors: readonly Entry[],
  daughters: readonly Entry[],
  setsOf: SetsOf,
  name: string,
  notices: Notices,
) {
  const etyma = groupedBy(ancestors, setsOf);
  const partnered = new Set<Entry>();
  const pairs: WrittenPair[] = [];
  for (const word of daughters) {
    const cognates = [...new Set(setsOf(word).flatMap((key) => etyma.get(key) ?? []))];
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
      aside: word.aside ?? (sources.every(({ aside }) => aside === "doubtful") ? "doubtful" : undefined),
      stratum: word.stratum,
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

const commonest = (texts: readonly string[]) =>
  [...tally(texts)].sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1))[0]![0];

/** `columns` has the words of each language. With `byMeaning`, those that are not judged are gathered by their concepts. */
function setsAmong(
  columns: readonly (readonly Entry[])[],
  setsOf: SetsOf,
  byMeaning: boolean,
  notices: Notices,
): WrittenSet[] {
  const words = columns
    .flatMap((entries, language) =>
      entries.flatMap((entry) => (isMissing(formOf(entry)) ? [] : { entry, language })),
    )
    .sort((a, b) => a.entry.line - b.entry.line);
  const keysOf = ({ entry }: (typeof words)[number]) =>
    setsOf(entry).length > 0 ? setsOf(entry) : byMeaning ? [`\n${entry.concept}`] : [];
  for (const word of words)
    if (keysOf(word).length === 0)
      notices.add(
        word.entry.aside === "loan" ? "Left out loans" : "Left out words that are in no cognate set",
        word.entry.line,
        word.entry.aside === "loan" ? undefined : "--by-meaning judges them.",
      );
  // Only another inherited word for the same concept shows that a language has lost one.
  const meanings = columns.map(
    (entries) =>
      new Set(
        entries.flatMap((entry) => (setsOf(entry).length > 0 && isCompared(entry) ? entry.concept : [])),
      ),
  );
  return [...groupedBy(words, keysOf)].map(([key, members], row) => {
    const concepts = members.map(({ entry }) => entry.concept);
    return {
      row,
      line: members[0]!.entry.line,
      gloss: commonest(concepts),
      isUndivided: key.startsWith("\n"),
      words: members.map(({ entry, language }) => {
        const { line, aside, whole, alignment, concept } = entry;
        return { language, text: formOf(entry), line, aside, whole, alignment, gloss: concept };
      }),
      unasked: [...columns.keys()].filter(
        (language) => !concepts.some((concept) => meanings[language]!.has(concept)),
      ),
    };
  });
}

/** Words paired by cognate set, and never by meaning. `aliases` gives languages other names. */
export function cognateLexicon(
  name: string,
  written: readonly Entry[],
  notices: Notices,
  aliases: ReadonlyMap<string, readonly string[]> = new Map(),
): Lexicon {
  const entries = written.map((entry) => withoutBracketed(entry, notices));
  const typedAs = groupBy(entries, ({ language }) =>
    language.normalize("NFKC").toLowerCase().replace(/\.$/u, ""),
  );
  for (const { line } of typedAs.get("") ?? []) notices.add("Skipped rows with no language", line);
  typedAs.delete("");
  const words = new Map(
    [...typedAs.values()].map((own) => [commonest(own.map(({ language }) => language)), own]),
  );
  const languages = [...words].map(([language, own]): Language => {
    const others = aliases.get(language) ?? [];
    const reconstructed =
      [language, ...others].some((alias) => headingOf(alias) === "protoform") ||
      isStarred(own.map(({ form }) => form));
    return { name: language, aliases: others, role: reconstructed ? "ancestor" : undefined };
  });
  const hasSets = entries.some(({ cognateSets }) => cognateSets.length > 0);
  const isLocal = areNumberedByConcept(entries);
  if (isLocal) notices.add("Read the cognate sets as numbered anew under each concept");
  const setsOf: SetsOf = ({ cognateSets, concept }) =>
    isLocal ? cognateSets.map((set) => `${concept}\t${set}`) : cognateSets;
  return {
    name,
    notices,
    languages,
    entries,
    segmented: entries.every(({ segments, form }) => segments !== "" || isMissing(form)),
    formsOf: (language) =>
      words.get(language.name)!.map((entry) => ({
        text: formOf(entry),
        line: entry.line,
        gloss: entry.concept,
        aside: entry.aside,
        stratum: entry.stratum,
      })),
    pair(from, to) {
      if (hasSets) return paired(words.get(from.name)!, words.get(to.name)!, setsOf, name, notices);
      throw new InputError(
        `${name} has a row for each word, but no cognate judgements (COGID or Cognacy) and no protoforms. ` +
          "Words are never paired by meaning alone. verner reconstruct can judge them.",
      );
    },
    setsOf(chosen, byMeaning) {
      if (!hasSets && entries.every(({ concept }) => concept === ""))
        throw new InputError(
          `${name} has neither cognate sets nor meanings, so its words cannot be compared. Add a column CONCEPT.`,
        );
      if (hasSets && byMeaning)
        notices.add("Kept the file's cognate sets, and judged only the words that are in none");
      const columns = chosen.map((language) => words.get(language.name)!);
      const sets = setsAmong(columns, setsOf, byMeaning || !hasSets, notices);
      return { sets, rows: sets.length };
    },
  };
}
