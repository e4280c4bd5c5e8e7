import { groupBy } from "../grouping.ts";
import { strongest } from "./asides.ts";
import { isMissing } from "./cell.ts";
import { type Entry, formOf, morphemesOf, partOf } from "./entry.ts";
import type { Notices } from "./notices.ts";
import type { Aside } from "./pair.ts";

// The user's judgements of cognacy, as LingPy, Lexibank, the ABVD and Starling write them.

/** That a word belongs to a set, or is a loan of no set. */
export interface Judgement {
  readonly set?: string;
  readonly aside?: Aside;
}

const NUMBER = /^-?\d{1,9}(?:\.0+|(?:\.\d+)?E[+-]\d+)?$/iu;

/** `1?` is doubtful, `1,5` is in two sets, 0 and x are not judged, and a negative number is a loan. */
export function judgementsIn(cell: string): Judgement[] {
  const text = cell.normalize("NFKC").replaceAll("−", "-").replaceAll(" ?", "?");
  return text.split(/^[-\d?\s,;/]*$/u.test(text) ? /[\s,;/]+/u : /[,;]/u).flatMap((item): Judgement | [] => {
    const name = item.replaceAll("?", "").trim();
    if (isMissing(name) || /^(?:x|nan)$/iu.test(name)) return [];
    const aside = item.includes("?") ? "doubtful" : undefined;
    if (!NUMBER.test(name)) return { set: name, aside };
    // A spreadsheet or a data frame may have turned 7 into 7.0.
    const number = Number(name);
    return number > 0 ? { set: String(number), aside } : number < 0 ? { aside: "loan" } : [];
  });
}

/** A word with its sets. One that is sure in one set and doubtful in another stands twice. */
export function judged(entry: Entry, judgements: readonly Judgement[]): Entry[] {
  if (judgements.length === 0) return [entry];
  return [...groupBy(judgements, ({ aside }) => strongest(entry.aside, aside))].map(([aside, own]) => ({
    ...entry,
    aside,
    cognateSets: own.flatMap(({ set }) => set ?? []),
  }));
}

export const UNEVEN_PARTS = "Left unpaired a word whose morphemes and cognate sets differ in number";

/** A word with the cells that judge the whole of it, and each of its morphemes. */
export interface JudgedWord {
  readonly entry: Entry;
  readonly whole: string;
  readonly partial: string;
}

/** Words are divided into their judged morphemes, unless a cognate of theirs is judged only as a whole. */
export function entriesOf(words: readonly JudgedWord[], notices: Notices): Entry[] {
  const read = words.map(({ entry, whole, partial }) => {
    const ofParts = partial
      .split(/[\s+]+/u)
      .filter(Boolean)
      .map(judgementsIn);
    const parts = ofParts.length > 1 ? morphemesOf(entry) : [formOf(entry)];
    const isJudged = ofParts.flat().length > 0;
    return {
      entry,
      ofWhole: judgementsIn(whole),
      ofParts,
      parts,
      isJudged,
      fits: isJudged && parts.length === ofParts.length,
    };
  });
  const undivided = new Set(
    read.flatMap(({ fits, ofWhole }) => (fits ? [] : ofWhole.flatMap(({ set }) => set ?? []))),
  );
  return read.flatMap(({ entry, ofWhole, ofParts, parts, isJudged, fits }) => {
    if (isJudged && !fits && ofWhole.length === 0) notices.add(UNEVEN_PARTS, entry.line);
    if (!fits || ofWhole.some(({ set }) => set === undefined || undivided.has(set)))
      return judged(entry, ofWhole);
    // The two columns are numbered apart.
    const renamed = ({ set, aside }: Judgement) => ({
      set: set && undivided.size > 0 ? `part ${set}` : set,
      aside,
    });
    return parts.flatMap((text, at) => judged(partOf(entry, text), ofParts[at]!.map(renamed)));
  });
}

/** Some databases number the sets from 1 again under each concept, so that a language has many unlike words in one. */
export function areNumberedByConcept(entries: readonly Entry[]): boolean {
  const members = entries.flatMap((entry) => entry.cognateSets.map((set) => ({ entry, set })));
  const crowded = [...groupBy(members, ({ entry, set }) => `${entry.language}\t${set}`).values()].filter(
    (set) =>
      set.length > 1 &&
      new Set(set.map(({ entry }) => entry.concept)).size > 1 &&
      2 * new Set(set.map(({ entry }) => formOf(entry))).size > set.length,
  );
  const size = crowded.flat().length;
  return 2 * size > members.length && 2 * crowded.length < size;
}
