import type { Column } from "../phonology/alignment.ts";
import { align } from "../phonology/alignment.ts";
import { MORPHEME_BOUNDARY, type Segment, type Word } from "../phonology/word.ts";

/** What stands in one place of a word at each stage of its history; `null` where nothing does. */
export type History = (Segment | null)[];

/** Alignment passes over a boundary for nothing, so only under another name does one keep its column. */
const PINNED = "‖";
const pinned = (word: Word) => word.map((segment) => (segment === MORPHEME_BOUNDARY ? PINNED : segment));
const unpinned = (segment: Segment | null) => (segment === PINNED ? MORPHEME_BOUNDARY : segment);

/**
 * Histories of so many stages, with one more. A sound that appears where another was lost takes that place, so that
 * a reflex which has kept what a law deletes stands against it.
 */
export function continued(
  histories: readonly History[],
  columns: readonly Column[],
  stages: number,
): History[] {
  const longer: History[] = [];
  let next = 0;
  const isLost = (at: number) => histories[at]?.at(-1) === null;
  const passTo = (end: number) => {
    for (; next < end; next++) longer.push([...histories[next]!, null]);
  };
  for (const [from, to] of columns) {
    let end = next;
    while (isLost(end)) end++;
    const same = histories.slice(next, end).findIndex((history) => history.includes(to));
    passTo(from === null ? next + Math.max(same, 0) : end);
    const isNew = from === null && !isLost(next);
    longer.push([...(isNew ? Array<null>(stages).fill(null) : histories[next++]!), to]);
  }
  passTo(histories.length);
  return longer;
}

/** A sound that is replaced keeps its place, however unlike its successor is. */
function columnsBetween(before: Word, after: Word): Column[] {
  const faults = (columns: readonly Column[]) => columns.filter(([from, to]) => from !== to).length;
  const inPlace =
    before.length === after.length ? before.map((from, at): Column => [from, after[at]!]) : undefined;
  if (inPlace && faults(inPlace) <= 1) return inPlace;
  const aligned = align(pinned(before), pinned(after)).map(
    ([from, to]): Column => [unpinned(from), unpinned(to)],
  );
  return inPlace && faults(inPlace) <= faults(aligned) ? inPlace : aligned;
}

/** Aligns each stage of a word with the next, so that a segment can be followed down one column. */
export function historiesOf(stages: readonly Word[]): History[] {
  let histories = stages[0]!.map((segment): History => [segment]);
  for (let stage = 1; stage < stages.length; stage++)
    histories = continued(histories, columnsBetween(stages[stage - 1]!, stages[stage]!), stage);
  return histories;
}
