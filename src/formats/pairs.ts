import { InputError } from "../input-error.ts";
import { checkLimit, LIMITS } from "../limits.ts";
import { onsetsOf } from "../phonology/syllables.ts";
import { MORPHEME_BOUNDARY, type Word } from "../phonology/word.ts";
import { type AffixOptions, AffixStripper, affixesOf, noteUnused } from "./affixes.ts";
import { spellingsIn, visible } from "./cell.ts";
import { isSegmented, stressMarking, withoutLabels } from "./conventions.ts";
import type { Grapheme } from "./graphemes.ts";
import type { ListOrigin, SpellingOptions } from "./language-readings.ts";
import { readingsOf } from "./language-readings.ts";
import type { WrittenForm, WrittenPair } from "./lexicon.ts";
import { Notices } from "./notices.ts";
import type { Pair } from "./pair.ts";
import { DEFAULT_READING, type Reading, readSpellings, shownForm } from "./reading.ts";
import { unifiedStrata } from "./stratum-names.ts";
import { surveySymbols } from "./symbols.ts";
import type { Transcription } from "./transcriptions.ts";

export interface WordList {
  /** Reflexes are as they are compared. Protoforms keep their stress and boundaries, which laws can test. */
  readonly pairs: readonly Pair[];
  readonly reading: Reading;
  /** The names of the ancestor and the daughter, where the file gives them. */
  readonly languages?: readonly [string, string];
  /** What was changed or skipped, with line numbers. */
  readonly notices: readonly string[];
}

export interface PairOptions extends SpellingOptions, AffixOptions {
  /** By default stress is compared only where the list marks it evenly. */
  readonly stress?: "compare" | "ignore";
  /** In place of `graphemes` and `transcription`, for reflexes that are written in a way of their own. */
  readonly reflexGraphemes?: readonly Grapheme[];
  readonly reflexTranscription?: Transcription;
}

function ignoresStress(pairs: readonly Pair[], { stress }: PairOptions, notices: Notices): boolean {
  if (stress !== undefined) return stress === "ignore";
  const before = stressMarking(pairs.map(({ protoform }) => protoform));
  const after = stressMarking(pairs.map(({ reflex }) => reflex));
  if (after === "even" && before !== "uneven") return false;
  const cause = {
    none: "the reflexes mark none",
    uneven: "the reflexes mark it unevenly",
    even: "the protoforms mark it unevenly",
  }[after];
  if (before !== "none" || after !== "none")
    notices.add(
      `Stress is ignored when comparing with the reflex, since ${cause}`,
      undefined,
      "Laws can still test a protoform's stress.",
    );
  return true;
}

/** A form as reports cite it: as it was typed, less its asterisk and its remarks. */
function citation(cell: string, { sounds }: Reading): string {
  const [first = ""] = spellingsIn(cell, sounds, () => {}, "A form");
  return (isSegmented([first]) ? first.replaceAll(" ", "") : first).normalize("NFC");
}

/** A caller without types may pass anything. */
function checkRows(rows: readonly WrittenPair[]): void {
  const example = '{ protoform: "mata", reflex: "maka" }';
  if (!Array.isArray(rows))
    throw new InputError(`The words must be a path, or a list of pairs such as ${example}.`);
  for (const [at, row] of rows.entries()) {
    if (typeof row !== "object" || row === null || Array.isArray(row))
      throw new InputError(`Pair ${at + 1} must be an object such as ${example}.`);
    const wrong = ["protoform", "reflex", ...["gloss", "stratum"].filter((key) => row[key] != null)].find(
      (key) => typeof row[key] !== "string",
    );
    if (wrong)
      throw new InputError(`The ${wrong} of pair ${at + 1} must be a string. For a missing form, give "".`);
  }
}

/** Reads pairs that are already in memory, exactly as those of a file are read. */
export function wordListOf(
  rows: readonly WrittenPair[],
  options: PairOptions = {},
  origin: ListOrigin = { name: "The word list", segmented: false, notices: new Notices() },
): WordList {
  const { name, notices } = origin;
  checkRows(rows);
  checkLimit("pairs", rows.length, name);
  const numbered = rows.map((row, i) => (row.line === undefined ? { ...row, line: i + 1 } : row));
  const where = (line?: number) => `${name}, line ${line}: a form`;
  // The long cells are tried first, so that one past a limit is refused before all the others are read.
  for (const { protoform, reflex, line } of numbered)
    for (const cell of [protoform, reflex])
      if (cell.length > LIMITS.wordLength) readSpellings(cell, DEFAULT_READING, undefined, where(line));
  const [protoforms, reflexes] = (["protoform", "reflex"] as const).map((side) =>
    withoutLabels(
      numbered.map((row) => ({ text: row[side], line: row.line! })),
      notices,
    ),
  ) as [WrittenForm[], WrittenForm[]];
  const daughter = {
    forms: reflexes,
    graphemes: options.reflexGraphemes,
    transcription: options.reflexTranscription,
  };
  const [ancestral, descended] = readingsOf([{ forms: protoforms }, daughter], options, origin) as [
    Reading,
    Reading,
  ];

  let size = 0;
  const read = (cell: string, reading: Reading, line?: number) => {
    const spellings = readSpellings(cell, reading, notices.at(line), where(line));
    for (const word of spellings) size += word.length;
    checkLimit("listSegments", size, name);
    return spellings;
  };
  const strata = unifiedStrata(rows.map(({ stratum }) => stratum));
  const written = numbered.flatMap(({ line, ...row }, at): Pair[] => {
    const [protoform, ...otherProtoforms] = read(protoforms[at]!.text, ancestral, line);
    const [reflex, ...otherReflexes] = read(reflexes[at]!.text, descended, line);
    if (!protoform || !reflex) {
      notices.add(`Skipped rows with no ${protoform ? "reflex" : "protoform"}`, line);
      return [];
    }
    const gloss = visible(row.gloss ?? "")
      .replace(/\s+/gu, " ")
      .normalize("NFC");
    const typed = {
      protoform: citation(row.spelled?.protoform || protoforms[at]!.text, ancestral),
      reflex: citation(row.spelled?.reflex || reflexes[at]!.text, descended),
    };
    const stratum = strata[at];
    // A loan whose layer is known has laws to obey.
    const aside = stratum && row.aside === "loan" ? undefined : row.aside;
    return [
      {
        protoform,
        reflex,
        ...((typed.protoform !== protoform.join("") || typed.reflex !== reflex.join("")) && { typed }),
        ...(reflex.includes(MORPHEME_BOUNDARY) && { dividedReflex: reflex }),
        ...(aside && { aside }),
        ...(stratum && { stratum }),
        ...(otherProtoforms.length > 0 && { otherProtoforms }),
        ...(otherReflexes.length > 0 && { otherReflexes }),
        ...(gloss !== "" && { gloss }),
        line,
      },
    ];
  });
  if (written.length === 0) throw new InputError(`${name} has no row with both a protoform and a reflex.`);

  const { spellings: _, ...ofAncestor } = ancestral;
  const reading: Reading = {
    ...ofAncestor,
    ...(descended.spellings && { spellings: descended.spellings }),
    ignoreStress: ignoresStress(written, options, notices),
    onsets: onsetsOf(written.map(({ protoform }) => protoform)),
  };
  const words = written.flatMap(({ protoform, reflex, otherProtoforms = [], otherReflexes = [], line }) =>
    [protoform, reflex, ...otherProtoforms, ...otherReflexes].map((form) => ({ form, line })),
  );
  surveySymbols(words, reading, origin);

  const shown = (word: Word) => shownForm(word, reading);
  const affixes = affixesOf(options.declaredAffixes ?? []);
  const stripper = new AffixStripper(affixes, descended, ancestral);
  const pairs = written.map((pair) => {
    const reflexes = affixes.length > 0 ? [pair.reflex, ...(pair.otherReflexes ?? [])] : [];
    const stems = reflexes.flatMap((reflex) => stripper.stemsOf(shown(reflex), pair.protoform));
    return {
      ...pair,
      reflex: shown(pair.reflex),
      ...(pair.otherReflexes && { otherReflexes: pair.otherReflexes.map(shown) }),
      ...(stems.length > 0 && { stems }),
    };
  });
  noteUnused(affixes, [stripper], notices);
  return { pairs, reading, notices: notices.sentences };
}
