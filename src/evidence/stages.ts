import { align } from "../phonology/alignment.ts";
import { MORPHEME_BOUNDARY, type Segment, type Word } from "../phonology/word.ts";

/** What stands in one place of a word at each stage of its history; `null` where nothing does. */
export type History = (Segment | null)[];

/** Alignment passes over a boundary for nothing, so only under another name does one keep its column. */
const pinned = (word: Word) => word.map((segment) => (segment === MORPHEME_BOUNDARY ? "‖" : segment));

/** Aligns each stage of a word with the next, so that a segment can be followed down one column. */
export function historiesOf(stages: readonly Word[]): History[] {
  let histories = stages[0]!.map((segment): History => [segment]);
  for (let stage = 1; stage < stages.length; stage++) {
    const waiting = histories.toReversed();
    const isLost = () => waiting.at(-1)?.at(-1) === null;
    const segments = stages[stage]!.toReversed();
    histories = [];
    for (const [from, to] of align(pinned(stages[stage - 1]!), pinned(stages[stage]!))) {
      while (isLost()) histories.push([...waiting.pop()!, null]);
      histories.push([
        ...(from === null ? Array<null>(stage).fill(null) : waiting.pop()!),
        to && segments.pop()!,
      ]);
    }
    while (isLost()) histories.push([...waiting.pop()!, null]);
  }
  return histories;
}
