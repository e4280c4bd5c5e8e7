import { groupBy, tally } from "../../../grouping.ts";
import { isVowel, kindOfSegment } from "../../../phonology/features.ts";
import { MORPHOLOGY } from "../../../tuning.ts";
import { pairOdds } from "./multiple-alignment.ts";
import { affinity, PairScores } from "./pair-scores.ts";
import { ABSENT, type Column, type Form, GAP, languagesIn, type Row, type Sounds } from "./sounds.ts";

type Alignments = readonly (readonly Column[])[];

const endsWith = (form: Form, ending: Form) =>
  ending.every((sound, at) => sound === form.at(at - ending.length));
const tailsOf = (form: Form): Form[] => form.map((_, at) => form.slice(at));
const partOf = (columns: readonly Column[], language: number): Form =>
  columns.flatMap((column) => (column[language]! > GAP ? column[language]! : []));

/** The column of a language's last sound, or -1 if it has no word. */
const lastColumnOf = (columns: readonly Column[], language: number): number =>
  columns.findLastIndex((column) => column[language]! > GAP);

/** Whether something holds of more than half of the sisters that have a word. */
const holdsOfMost = (column: Column, language: number, holds: (sister: number) => boolean) =>
  column.reduce(
    (lead, sound, other) => (other === language || sound === ABSENT ? lead : lead + (holds(other) ? 1 : -1)),
    0,
  ) > 0;

/** What a language has at the end of a set, past the last column that half of its sisters fill. */
function overhangOf(columns: readonly Column[], language: number): Form {
  const isShared = (column: Column) => !holdsOfMost(column, language, (sister) => column[sister] === GAP);
  return partOf(columns.slice(columns.findLastIndex(isShared) + 1), language);
}

/**
 * The sets in which a language's last sound faces something in a sister that no law gives. Inside words the two do not
 * correspond. And either they are quite unlike, or each has its regular match in other words, after the same sounds.
 * Only a consonant, and only if it `replaces`, is held against a sound. Others are held against nothing.
 */
function lawlessEnds(
  language: number,
  sister: number,
  alignments: Alignments,
  inner: PairScores,
  replaces: boolean,
): Set<number> {
  const { segments } = inner.sounds;
  const ends = alignments.flatMap((columns, set) => {
    const column = columns[lastColumnOf(columns, language)];
    if (!column || column[sister] === ABSENT) return [];
    const [own, other] = [column[language]!, column[sister]!];
    const isRegular = inner.between(inner.slotOf(language, own), inner.slotOf(sister, other)) > 0;
    return { set, own, other, isRegular, before: partOf(columns, language).at(-2) ?? GAP };
  });
  const [regular, odd] = [
    ends.filter(({ isRegular }) => isRegular),
    ends.filter(({ isRegular }) => !isRegular),
  ];
  return new Set(
    [...groupBy(odd, ({ own, other }) => `${own} ${other}`).values()].flatMap((words) => {
      const { own, other } = words[0]!;
      const isVocalic = isVowel(segments[own]!);
      if (other !== GAP && (isVocalic || !replaces)) return [];
      const befores = new Set(
        [...tally(words.map(({ before }) => before))].flatMap(([sound, count]) =>
          count > Math.max(1, words.length / 20) ? sound : [],
        ),
      );
      const alike = regular.filter(({ before }) => befores.has(before));
      // Whether a vowel is lost often depends on the stress or the length of the word, so its matches prove nothing.
      // But where a stem can end in a vowel, it can in several. So one that stands there alone is no lost part of stems.
      const vowels = ends.filter((end) => befores.has(end.before) && isVowel(segments[end.own]!));
      const isAlone =
        vowels.filter((end) => end.own !== own).length < words.length / MORPHOLOGY.fewestEndings;
      if (isVocalic && !isAlone) return [];
      const matches = [
        isVocalic ? words : alike.filter((end) => end.own === own),
        other === GAP
          ? ends.filter((end) => befores.has(end.own))
          : alike.filter((end) => end.other === other),
      ];
      const isUnlike = other !== GAP && affinity(segments[own]!, segments[other]!) < 1;
      return isUnlike || matches.every(({ length }) => length > 1) ? words.map(({ set }) => set) : [];
    }),
  );
}

/**
 * Of the tails that some words of a language may have added, those that recur more often than its sounds make likely
 * in so many `words`. What sisters have worn away by a law is as various as the ends of any words.
 */
function recurrent(
  tails: readonly (readonly Form[])[],
  words: number,
  forms: readonly Form[],
  sounds: Sounds,
) {
  const vocalic = sounds.segments.map(isVowel);
  const [counts, kinds] = [tally(forms.flat()), tally(forms.flat().map((sound) => vocalic[sound]))];
  const chanceOf = (form: Form) =>
    form.reduce((chance, sound) => (chance * counts.get(sound)!) / kinds.get(vocalic[sound])!, 1);
  const savingOf = (ending: Form, count: number) =>
    count * Math.log(count / (Math.E * words * chanceOf(ending))) + Math.log(chanceOf(ending));
  const endings: Form[] = [];
  for (let left = tails; ; ) {
    const [best] = [...tally(left.flat().map(String))]
      .flatMap(([key, count]) => {
        const ending = key.split(",").map(Number);
        return count < MORPHOLOGY.fewestEndings ? [] : { ending, saving: savingOf(ending, count) };
      })
      .sort((a, b) => b.saving - a.saving);
    if (!best || best.saving <= 0) return endings;
    endings.push(best.ending);
    left = left.filter((own) => !own.some((tail) => endsWith(tail, best.ending)));
  }
}

/** The log odds that a word with some last sounds has them as an ending. Stems end so as often as words have them inside. */
function oddsOfEnding(ending: Form, forms: readonly Form[]): number {
  const beginnings = forms.flatMap((form) =>
    form.slice(ending.length).map((_, at) => form.slice(0, ending.length + at)),
  );
  const countIn = (all: readonly Form[]) => all.filter((form) => endsWith(form, ending)).length;
  const byChance = (1 + countIn(beginnings)) / beginnings.length;
  return Math.max(0, Math.log(countIn(forms) / forms.length / byChance));
}

/** Each daughter's endings with their odds, the longest first. */
function endingsIn(
  rows: readonly Row[],
  alignments: Alignments,
  sounds: Sounds,
  daughters: number,
  replaces: boolean,
): { ending: Form; odds: number }[][] {
  const inner = new PairScores(
    sounds,
    rows,
    alignments.map((columns) => columns.slice(0, -2)),
  );
  const kinds = sounds.segments.map(kindOfSegment);
  const languages = Array.from({ length: daughters }, (_, language) => {
    const forms = rows.flatMap((row) => (row[language] ? [row[language]] : []));
    const lawless = Array.from(rows[0] ?? [], (_, sister) =>
      lawlessEnds(language, sister, alignments, inner, replaces),
    );
    const syllables = alignments.map((columns) =>
      tailsOf(overhangOf(columns, language)).filter(
        (tail) => tail.length > 1 && tail.some((sound) => kinds[sound] === "vowels"),
      ),
    );
    const singles = alignments.map((columns, set) => {
      const column = columns[lastColumnOf(columns, language)];
      const isEnding =
        column &&
        kinds[column[language]!] !== "tones" &&
        holdsOfMost(column, language, (sister) => lawless[sister]!.has(set));
      return isEnding ? tailsOf(partOf(columns, language).slice(-1)) : [];
    });
    const long = recurrent(syllables, forms.length, forms, sounds);
    const rest = singles.map((own, set) =>
      long.some((ending) => endsWith(rows[set]![language] ?? [], ending)) ? [] : own,
    );
    // A single sound has been found lawless already, so less is asked of it, and least of a vowel, as vowels are few.
    const short = [false, true].flatMap((isVocalic) =>
      recurrent(
        rest.map((own) => own.filter(([sound]) => (kinds[sound!] === "vowels") === isVocalic)),
        forms.length * (isVocalic ? MORPHOLOGY.loneVowel : MORPHOLOGY.loneConsonant),
        forms,
        sounds,
      ),
    );
    const starts = alignments.map((columns, set) =>
      short.some((ending) => rest[set]!.some((tail) => endsWith(tail, ending)))
        ? lastColumnOf(columns, language)
        : columns.length,
    );
    return { forms, endings: [...long, ...short], starts };
  });
  // What a sister has in the place of an ending is an ending too, as infinitives are beside first persons.
  const places = alignments.flatMap((columns, set) => {
    const start = Math.min(...languages.map(({ starts }) => starts[set]!));
    return start < columns.length ? [columns.slice(start)] : [];
  });
  return languages.map(({ forms, endings }, language) => {
    const tails = places
      .filter(([first]) => first![language] !== ABSENT)
      .map((columns) => tailsOf(partOf(columns, language)));
    return [...endings, ...recurrent(tails, tails.length, forms, sounds)]
      .sort((a, b) => b.length - a.length)
      .map((ending) => ({ ending, odds: oddsOfEnding(ending, forms) }));
  });
}

/** For each set and each daughter, how many sounds of its word are an ending that the daughter has added. */
function endingLengths(
  rows: readonly Row[],
  alignments: Alignments,
  scores: PairScores,
  daughters: number,
  replaces: boolean,
): number[][] {
  const endings = endingsIn(rows, alignments, scores.sounds, daughters, replaces);
  return rows.map((row) => {
    const possible = endings.map((own, language) => {
      const form = row[language] ?? [];
      return own.find(({ ending }) => form.length > ending.length + 1 && endsWith(form, ending));
    });
    // A stem may end like an ending by chance, so a word is held against the user's protoform, or those that have none.
    const bare = row[daughters] ? [daughters] : languagesIn(row).filter((language) => !possible[language]);
    return possible.map((found, language) => {
      if (!found) return 0;
      const [form, { length }] = [row[language]!, found.ending];
      const oddsOf = (stem: Form) =>
        bare.reduce((sum, other) => sum + pairOdds(language, stem, other, row[other]!, scores), 0);
      return oddsOf(form.slice(0, -length)) + found.odds >= oddsOf(form) ? length : 0;
    });
  });
}

/** A word less its affixes, which may be empty. */
export interface Parts {
  readonly prefix: Form;
  readonly stem?: Form;
  readonly ending: Form;
}

/**
 * Each word in its parts. A prefix is an ending of the words read backwards, but never one that replaces another:
 * laws often change the first sound alone, and to something quite unlike.
 */
export function partsOf(
  rows: readonly Row[],
  alignments: Alignments,
  scores: PairScores,
  daughters: number,
): Parts[][] {
  const endings = endingLengths(rows, alignments, scores, daughters, true);
  const backwards = rows.map((row) => row.map((form) => form?.toReversed()));
  const turned = alignments.map((columns) => columns.toReversed());
  const prefixes = endingLengths(backwards, turned, scores, daughters, false);
  return rows.map((row, set) =>
    row.map((form, language) => {
      if (!form) return { prefix: [], ending: [] };
      const [length, end] = [prefixes[set]![language] ?? 0, form.length - (endings[set]![language] ?? 0)];
      const start = end > length + 1 ? length : 0;
      return { prefix: form.slice(0, start), stem: form.slice(start, end), ending: form.slice(end) };
    }),
  );
}

/** The parts of a row's words, with each word that the user has divided cut to the morphemes that the others share. */
export function withSharedMorphemes(
  row: Row,
  found: readonly Parts[],
  boundaries: readonly (readonly number[])[],
  scores: PairScores,
): Parts[] {
  const [parts, ancestor] = [[...found], boundaries.length];
  // The second time, each word is held against the others' stems.
  for (const language of [...boundaries.keys(), ...boundaries.keys()]) {
    const [form, marks] = [row[language], boundaries[language]!];
    if (!form || marks.length === 0) continue;
    const others = row[ancestor] ? [ancestor] : languagesIn(row).filter((other) => other !== language);
    let most = -Infinity;
    for (const start of [0, ...marks])
      for (const end of [form.length, ...marks.toReversed()].filter((end) => end > start)) {
        const stem = form.slice(start, end);
        const odds = others.reduce(
          (sum, other) => sum + pairOdds(language, stem, other, parts[other]!.stem!, scores),
          0,
        );
        if (odds > most + 1e-6)
          [most, parts[language]] = [odds, { prefix: form.slice(0, start), stem, ending: form.slice(end) }];
      }
  }
  return parts;
}
