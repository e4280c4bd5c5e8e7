import type { FamilyList, ListedWord } from "../../../formats/family-list.ts";
import type { ListOrigin } from "../../../formats/language-readings.ts";
import { isCompared } from "../../../formats/lexicon.ts";
import type { Notices } from "../../../formats/notices.ts";
import { shownForm } from "../../../formats/reading.ts";
import { InputError } from "../../../input-error.ts";
import { spaced } from "../../../phonology/word.ts";
import type { CognateSet, FamilyTable, Witness } from "../table.ts";
import { cognateSetsIn, relatedAmong } from "./cognates.ts";
import { Sounds } from "./sounds.ts";

// What Verner judges before it reconstructs: which languages are related, and which words of a meaning are cognate.

/** The list less the languages that have no forms, or that look unrelated to the others. */
export function withoutUnrelated(list: FamilyList, { name, notices }: ListOrigin): FamilyList {
  const { daughters, sets, reading } = list;
  const sounds = new Sounds();
  const rows = sets.map(({ words }) =>
    daughters.map((_, at) => {
      const first = words.find((word) => word.language === at && isCompared(word));
      return first && sounds.encode(shownForm(first.form, reading));
    }),
  );
  const attested = [...daughters.keys()].filter((at) => rows.some((row) => row[at]));
  if (attested.length < 2) throw new InputError(`${name} has forms of fewer than two languages.`);
  const related = relatedAmong(rows, sounds).filter((at) => attested.includes(at));
  if (related.length < 2)
    throw new InputError(
      `The languages of ${name} look unrelated: the words of a row are no more alike than those of different rows. ` +
        "So nothing is reconstructed. Check that each language has a column, and that none has slipped by a row.",
    );
  for (const [at, language] of daughters.entries())
    if (!related.includes(at))
      notices.add(
        `Left out ${language.name}, which ${attested.includes(at) ? "looks unrelated to the others" : "has no forms"}`,
      );
  const kept = [...related, daughters.length];
  return {
    ...list,
    daughters: related.map((at) => daughters[at]!),
    sets: sets.map((set) => ({
      ...set,
      words: set.words.flatMap((word) =>
        kept.includes(word.language) ? { ...word, language: kept.indexOf(word.language) } : [],
      ),
      unasked: set.unasked.flatMap((language) => (kept.includes(language) ? kept.indexOf(language) : [])),
    })),
  };
}

/** The words of each of the list's sets, or for a meaning those of each set that it is divided into. */
function divided({ sets, daughters, ancestor, reading }: FamilyList): (readonly ListedWord[])[][] {
  const meanings = sets.filter(({ isUndivided }) => isUndivided);
  const isJudged = (word: ListedWord) => word.language === daughters.length || isCompared(word);
  const sounds = new Sounds();
  const compared = meanings.map(({ words }) => words.filter(isJudged));
  const coded = compared.map((words) =>
    words.map(({ language, form }) => ({ language, form: sounds.encode(shownForm(form, reading)) })),
  );
  const groups =
    coded.flat().length > 0
      ? cognateSetsIn(coded, sounds, daughters.length + Number(ancestor !== undefined))
      : [];
  let next = -1;
  return sets.map(({ words, isUndivided }) => {
    if (!isUndivided) return [words];
    next++;
    const found = (groups[next] ?? []).map((group) => group.map((at) => compared[next]![at]!));
    return [...found, ...words.filter((word) => !isJudged(word)).map((word) => [word])];
  });
}

/** A cognate set for each of the user's, and for each that the words of a meaning fall into. */
export function cognateTableOf(list: FamilyList, notices: Notices): FamilyTable {
  const { daughters, ancestor, reading, rows } = list;
  const root = daughters.length;
  const sets = divided(list).flatMap((groups, at) => {
    const { row, gloss, line, unasked, isUndivided, words: all } = list.sets[at]!;
    const hasReplaced = (language: number) =>
      isUndivided
        ? all.some((word) => word.language === language && isCompared(word))
        : !unasked.includes(language);
    return groups.map((words): CognateSet => {
      const firsts = [...daughters.keys(), root].map((language) =>
        words.find((word) => word.language === language),
      );
      for (const { language, form, line } of words)
        if (spaced(form) !== spaced(firsts[language]!.form))
          notices.add("Took the surest and shortest of a language's words in one cognate set", line);
      const witnesses = firsts.slice(0, root).map((word, language): Witness => {
        if (!word) return { standing: hasReplaced(language) ? "absent" : "unasked" };
        const { aside, form, whole = isCompared(word) ? undefined : form, alignment } = word;
        return {
          standing: aside ?? "cognate",
          ...(whole && { word: whole }),
          ...(alignment && { alignment }),
          ...(word.gloss && word.gloss !== gloss && { gloss: word.gloss }),
        };
      });
      return {
        forms: firsts.slice(0, root).map((word) => (word && isCompared(word) ? word.form : null)),
        witnesses,
        ...(firsts[root] && { protoform: firsts[root].form }),
        row,
        gloss: gloss || undefined,
        line,
        lines: firsts.map((word) => word?.line ?? null),
      };
    });
  });
  const judged = list.sets.some(({ isUndivided, words }) => isUndivided && words.some(isCompared));
  return {
    daughters: daughters.map(({ name, reading }) => ({ name, reading })),
    ancestor,
    reading,
    sets,
    rows,
    ...(judged && { judged }),
  };
}
