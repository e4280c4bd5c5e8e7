import { tally } from "../../../grouping.ts";
import { isVowel } from "../../../phonology/features.ts";
import { pairOdds } from "./multiple-alignment.ts";
import type { PairScores } from "./pair-scores.ts";
import { ABSENT, type Column, type Form, GAP, languagesIn, type Row, type Sounds } from "./sounds.ts";

/** A word that is seen with an ending fewer times may be a compound or a slip. */
const FEWEST = 4;

const endsWith = (form: Form, ending: Form) =>
  ending.every((sound, at) => sound === form.at(at - ending.length));

/** What a language has at the end of a set, past the last column that half of its sisters fill. */
function overhangOf(columns: readonly Column[], language: number): Form {
  const isShared = (column: Column) =>
    column.reduce(
      (lead, sound, other) =>
        other === language || sound === ABSENT ? lead : lead + (sound === GAP ? -1 : 1),
      0,
    ) >= 0;
  return columns
    .slice(columns.findLastIndex(isShared) + 1)
    .flatMap((column) => (column[language]! > GAP ? column[language]! : []));
}

/**
 * A language's endings, the longest first: syllables that its sisters lack, and that it has there more often than its
 * sounds make likely. Those that the sisters have worn away by a law are as various as the ends of any words.
 */
function endingsOf(
  language: number,
  rows: readonly Row[],
  alignments: readonly (readonly Column[])[],
  sounds: Sounds,
): Form[] {
  const forms = rows.flatMap((row) => (row[language] ? [row[language]] : []));
  const vocalic = sounds.segments.map(isVowel);
  const [counts, kinds] = [tally(forms.flat()), tally(forms.flat().map((sound) => vocalic[sound]))];
  const chanceOf = (form: Form) =>
    form.reduce((chance, sound) => (chance * counts.get(sound)!) / kinds.get(vocalic[sound])!, 1);
  const savingOf = (ending: Form, count: number) =>
    count * Math.log(count / (Math.E * forms.length * chanceOf(ending))) + Math.log(chanceOf(ending));
  const endings: Form[] = [];
  for (let overhangs = alignments.map((columns) => overhangOf(columns, language)); ; ) {
    const tails = overhangs.flatMap((form) => form.slice(1).map((_, at) => form.slice(at)));
    const [best] = [...tally(tails.filter((tail) => tail.some((sound) => vocalic[sound])).map(String))]
      .flatMap(([key, count]) => {
        const ending = key.split(",").map(Number);
        return count < FEWEST ? [] : { ending, saving: savingOf(ending, count) };
      })
      .sort((a, b) => b.saving - a.saving);
    if (!best || best.saving <= 0) return endings.sort((a, b) => b.length - a.length);
    endings.push(best.ending);
    overhangs = overhangs.filter((form) => !endsWith(form, best.ending));
  }
}

/** For each set and each daughter, how many sounds of its word are an ending that the daughter has added. */
export function endingLengths(
  rows: readonly Row[],
  alignments: readonly (readonly Column[])[],
  scores: PairScores,
  sounds: Sounds,
  daughters: number,
): number[][] {
  const endings = Array.from({ length: daughters }, (_, language) =>
    endingsOf(language, rows, alignments, sounds),
  );
  return rows.map((row) => {
    const possible = endings.map((own, language) => {
      const form = row[language] ?? [];
      return own.find((ending) => form.length > ending.length + 1 && endsWith(form, ending))?.length ?? 0;
    });
    // Two endings may be alike by chance, so a word is held against the user's protoform, or those that have none.
    return possible.map((length, language) => {
      if (length === 0) return 0;
      const others = languagesIn(row).filter((other) => other !== language);
      const bare = row[daughters] ? [daughters] : others.filter((other) => !possible[other]);
      const odds = (form: Form) =>
        (bare.length > 0 ? bare : others).reduce(
          (sum, other) => sum + pairOdds(language, form, other, row[other]!, scores),
          0,
        );
      return odds(row[language]!.slice(0, -length)) > odds(row[language]!) ? length : 0;
    });
  });
}
