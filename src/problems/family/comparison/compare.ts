import { shownForm } from "../../../formats/reading.ts";
import type { Word } from "../../../phonology/word.ts";
import { FAMILY } from "../../../tuning.ts";
import type { FamilyTable } from "../table.ts";
import { alignRow, alignRows, oddsAmong } from "./multiple-alignment.ts";
import type { PairScores } from "./pair-scores.ts";
import { type Column, languagesIn, type Row, Sounds } from "./sounds.ts";
/** A family's table with its sounds numbered and its sets aligned. */
export interface ComparedTable {
  readonly sounds: Sounds;
  readonly scores: PairScores;
  /** The daughters' forms and, where the user gave any, the protoform last. */
  readonly rows: readonly Row[];
  readonly alignments: readonly (readonly Column[])[];
  /** For each set, the daughters whose forms do not seem to belong to it. They are left out of its alignment. */
  readonly strangers: readonly (readonly number[])[];
}

/** A form is a stranger if it is unlike the others, while they are like each other. */
function strangersIn(row: Row, scores: PairScores, daughters: number): number[] {
  const members = languagesIn(row);
  const odds = oddsAmong(row, scores);
  const nearest = (language: number) =>
    Math.max(...members.flatMap((other) => (other === language ? [] : odds[language]![other]!)));
  const isAmongKin = members.some((language) => nearest(language) > -FAMILY.stranger);
  return isAmongKin
    ? members.filter((language) => language < daughters && nearest(language) < FAMILY.stranger)
    : [];
}

/** `withStrangers` keeps every form in its set. */
export function compareTable(
  { sets, daughters, ancestor, reading }: FamilyTable,
  withStrangers = false,
): ComparedTable {
  const sounds = new Sounds();
  const encode = (form?: Word | null) => (form ? sounds.encode(shownForm(form, reading)) : undefined);
  const rows = sets.map(({ forms, protoform }) =>
    [...forms, ...(ancestor === undefined ? [] : [protoform])].map(encode),
  );
  const { alignments, scores } = alignRows(sounds, rows);
  const strangers = rows.map((row) => (withStrangers ? [] : strangersIn(row, scores, daughters.length)));
  const kept = rows.map((row, set) =>
    row.map((form, language) => (strangers[set]!.includes(language) ? undefined : form)),
  );
  return {
    sounds,
    scores,
    rows: kept,
    alignments: alignments.map((columns, set) =>
      strangers[set]!.length > 0 ? alignRow(kept[set]!, scores) : columns,
    ),
    strangers,
  };
}
