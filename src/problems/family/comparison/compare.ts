import { shownForm } from "../../../formats/reading.ts";
import { MORPHEME_BOUNDARY, type Word } from "../../../phonology/word.ts";
import { FAMILY } from "../../../tuning.ts";
import type { FamilyTable } from "../table.ts";
import { averageLinkage, clustered } from "./clusters.ts";
import { type Parts, partsOf, withSharedMorphemes } from "./endings.ts";
import { alignRow, alignRows, oddsAmong, withProtoform } from "./multiple-alignment.ts";
import type { PairScores } from "./pair-scores.ts";
import { type Column, languagesIn, type Row, Sounds } from "./sounds.ts";

/** A family's table with its sounds numbered and its sets aligned. */
export interface ComparedTable {
  readonly sounds: Sounds;
  readonly scores: PairScores;
  /** The daughters' forms and, where the user gave any, the protoform last. */
  readonly rows: readonly Row[];
  readonly alignments: readonly (readonly Column[])[];
  /** The same with every form, and with its affixes. */
  readonly wholeAlignments: readonly (readonly Column[])[];
  /** For each set, the daughters whose forms do not seem to belong to it. They are left out of its alignment. */
  readonly strangers: readonly (readonly number[])[];
  /** For each set and each language, with the affixes that were cut off before the alignment. */
  readonly parts: readonly (readonly Parts[])[];
}

/**
 * The forms of a row that are unlike its largest group of like forms, or the group of the user's protoform. They may be
 * like each other, as where a subgroup has replaced the word. Aligned with the rest, they would give a protoform made of two words.
 */
function strangersIn(row: Row, scores: PairScores, daughters: number): number[] {
  const members = languagesIn(row);
  const odds = oddsAmong(row, scores);
  if (!odds.flat().some((each) => each > -FAMILY.stranger)) return [];
  const groups = clustered(
    members,
    averageLinkage((a, b) => odds[a]![b]),
    FAMILY.stranger,
  );
  const kin = groups.find((group) => group.length > 1 && group.includes(daughters)) ?? groups[0]!;
  return members.filter((language) => language < daughters && !kin.includes(language));
}

/** Strangers are left out of their sets unless `withStrangers`, and affixes are cut off only `withoutAffixes`. */
export function compareTable(
  { sets, daughters, ancestor, reading }: FamilyTable,
  { withStrangers = false, withoutAffixes = false } = {},
): ComparedTable {
  const sounds = new Sounds();
  const encode = (form?: Word | null) => (form ? sounds.encode(shownForm(form, reading)) : undefined);
  const whole = sets.map(({ forms, protoform }) =>
    [...forms, ...(ancestor === undefined ? [] : [protoform])].map(encode),
  );
  const first = alignRows(sounds, whole);
  const { scores } = first;
  const boundariesOf = (form: Word | null) =>
    form?.flatMap((segment, at) =>
      segment === MORPHEME_BOUNDARY ? shownForm(form.slice(0, at), reading).length : [],
    ) ?? [];
  const parts = withoutAffixes
    ? partsOf(whole, first.alignments, scores, daughters.length).map((found, set) =>
        withSharedMorphemes(whole[set]!, found, sets[set]!.forms.map(boundariesOf), scores),
      )
    : whole.map((row) => row.map((stem) => ({ prefix: [], stem, ending: [] })));
  const rows = parts.map((row) => row.map(({ stem }) => stem));
  const strangers = rows.map((row) => (withStrangers ? [] : strangersIn(row, scores, daughters.length)));
  const kept = rows.map((row, set) =>
    row.map((form, language) => (strangers[set]!.includes(language) ? undefined : form)),
  );
  return {
    sounds,
    scores,
    rows: kept,
    alignments: kept.map((row, set) => {
      const isCut = row.some((form, at) => form?.length !== whole[set]![at]?.length);
      const columns = isCut ? alignRow(row, scores) : first.alignments[set]!;
      const protoform = row[daughters.length];
      return protoform ? withProtoform(columns, daughters.length, protoform, scores) : columns;
    }),
    wholeAlignments: first.alignments,
    strangers,
    parts,
  };
}
