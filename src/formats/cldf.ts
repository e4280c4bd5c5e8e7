import { groupBy } from "../grouping.ts";
import { asideUnder, strongest } from "./asides.ts";
import { type CldfRow, cldfTables } from "./cldf-tables.ts";
import { cognateLexicon } from "./cognate-lexicon.ts";
import { type Entry, formOf, morphemesOf, partOf } from "./entry.ts";
import { entriesOf, judged, UNEVEN_PARTS } from "./judgements.ts";
import type { Lexicon } from "./lexicon.ts";
import { Notices } from "./notices.ts";
import type { Source } from "./source.ts";
import { stratumIn } from "./stratum-names.ts";

const sliceOf = ({ get }: CldfRow) => get("segmentSlice");
const indexOf = ({ get }: CldfRow) => get("Morpheme_Index");

/** The items at some positions from 1, written as `2` or `1:3`, with spaces between several. */
const sliced = (items: readonly string[], slices: string) =>
  slices.split(" ").flatMap((slice) => {
    const [first, last = first] = slice.split(":").map(Number);
    return items.slice(first! - 1, last);
  });

interface Cognate {
  readonly entry: Entry;
  readonly rows: readonly CldfRow[];
}

/** The part of its word that a row of the table of cognates judges, or "" if the word has no such part. */
function partFinder(words: readonly Cognate[], notices: Notices): (word: Cognate, row: CldfRow) => string {
  // The standard counts segments, but datasets made with pylexibank often give a morpheme's number.
  const slicesCountMorphemes = words.every(({ rows }) => rows.every((row) => /^\d*$/u.test(sliceOf(row))));
  const numberOf = (row: CldfRow) => indexOf(row) || (slicesCountMorphemes ? sliceOf(row) : "");
  const numbers = words.flatMap(({ entry, rows }) =>
    rows.filter(numberOf).map((row) => ({ number: Number(numberOf(row)), most: morphemesOf(entry).length })),
  );
  const runsThrough = 2 * numbers.filter(({ number, most }) => number > most).length > numbers.length;
  const countsFromZero = numbers.some(({ number }) => number === 0);
  if (runsThrough)
    notices.add(
      "The morphemes are numbered through the whole dataset, so those of a word were taken in their order",
    );

  return ({ entry, rows }, row) => {
    if (!numberOf(row))
      return sliceOf(row) && entry.segments
        ? sliced(entry.segments.split(/ +/u), sliceOf(row)).join(" ")
        : formOf(entry);
    const [morphemes, number] = [morphemesOf(entry), Number(numberOf(row))];
    if (!runsThrough)
      return countsFromZero ? (morphemes[number] ?? "") : sliced(morphemes, numberOf(row)).join(" + ");
    const own = [...new Set(rows.map((other) => Number(numberOf(other))))].sort((a, b) => a - b);
    if (own.length === morphemes.length) return morphemes[own.indexOf(number)]!;
    return own.length === 1 ? formOf(entry) : "";
  };
}

/** Each word as the parts of it that the table of cognates judges. */
function judgedParts(words: readonly Cognate[], notices: Notices): Entry[] {
  const partFor = partFinder(words, notices);
  return words.flatMap((word) => {
    const parts = groupBy(word.rows, (row) => partFor(word, row));
    if (parts.delete("") && formOf(word.entry) !== "") notices.add(UNEVEN_PARTS, word.entry.line);
    if (parts.size === 0) return word.entry;
    return [...parts].flatMap(([text, rows]) => {
      const alignment = rows.map(({ get }) => get("alignment")).find(Boolean) ?? word.entry.alignment;
      const judgements = rows.map(({ get }) => ({
        set: get("cognatesetReference") || undefined,
        aside: asideUnder("Doubt", get("doubt")),
      }));
      return judged(partOf({ ...word.entry, alignment }, text), judgements);
    });
  });
}

/** A CLDF word list, from its metadata or from its table of forms. */
export async function cldfLexicon(source: Source): Promise<Lexicon> {
  const { name, rowsOf } = await cldfTables(source);
  const cognates = await rowsOf("CognateTable");
  const concepts = new Map((await rowsOf("ParameterTable")).map(({ get }) => [get("id"), get("name")]));
  const borrowed = new Set((await rowsOf("BorrowingTable")).map(({ get }) => get("targetFormReference")));
  const words = (await rowsOf("FormTable")).map(({ line, get }) => {
    const entry: Entry = {
      line,
      id: get("id"),
      language: get("languageReference"),
      concept: concepts.get(get("parameterReference")) || get("parameterReference"),
      form: get("form"),
      segments: get("segments"),
      cognateSets: [],
      aside: strongest(
        borrowed.has(get("id")) ? "loan" : undefined,
        ...["Loan", "Borrowed", "Doubt"].map((heading) => asideUnder(heading, get(heading))),
      ),
      stratum: stratumIn(get("Stratum")),
      alignment: get("alignment") || undefined,
    };
    return { entry, whole: get("cognatesetReference") || get("Cognacy"), partial: get("Partial_Cognacy") };
  });
  const notices = new Notices();
  const judgements = groupBy(cognates, ({ get }) => get("formReference"));
  const hasSlices = cognates.some((row) => sliceOf(row) || indexOf(row));
  const usesTable =
    cognates.length > 0 && (hasSlices || !words.some(({ partial }) => /[1-9]/u.test(partial)));
  const setsOf = (id: string) =>
    (judgements.get(id) ?? []).map(({ get }) => get("cognatesetReference")).join(";");
  const entries = usesTable
    ? judgedParts(
        words.map(({ entry }) => ({ entry, rows: judgements.get(entry.id) ?? [] })),
        notices,
      )
    : entriesOf(
        words.map((word) => ({ ...word, whole: word.whole || setsOf(word.entry.id) })),
        notices,
      );
  const languages = await rowsOf("LanguageTable");
  const aliases = languages.map(
    ({ get }) => [get("id"), [get("name") || get("id"), get("glottocode")].filter(Boolean)] as const,
  );
  return cognateLexicon(name, entries, notices, new Map(aliases));
}
