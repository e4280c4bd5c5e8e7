import { align } from "../../src/phonology/alignment.ts";
import { type Segment, spaced, type Word } from "../../src/phonology/word.ts";
import { weightedOrder } from "../../src/random.ts";

/** A word as a coder sees it. */
export interface PromptWord {
  readonly form: Word;
  readonly target: Word;
  /** Whether it bears on the coder's goal. */
  readonly marked?: boolean;
}

export interface Selection {
  /** The paper's inference-time example selection (ITES). */
  readonly selectExamples: boolean;
  /** The most words to show. */
  readonly examples: number;
  readonly seed: number;
}

export const differs = ({ form, target }: PromptWord) => spaced(form) !== spaced(target);

/** The segments that change in a word, and those beside which something is inserted. */
function triggersOf({ form, target }: PromptWord): Segment[] {
  let at = 0;
  return align(form, target).flatMap(([from, to]) => {
    if (from === null) return form.slice(Math.max(at - 1, 0), at + 1);
    at++;
    return from === to ? [] : from;
  });
}

/**
 * The words for a prompt, in the list's order. Where not all fit, at least half of the room goes to words
 * that must change, and the rest to those that show where the change must not happen.
 */
export function selectWords<W extends PromptWord>(words: readonly W[], selection: Selection): W[] {
  const { selectExamples, examples, seed } = selection;
  const focused = words.some((word) => word.marked);
  const isWanted = (word: W) => (focused ? word.marked : differs(word));
  const shuffled = weightedOrder(words, () => 1, seed);
  const changing = shuffled.filter(isWanted);
  let others = shuffled.filter((word) => !isWanted(word));
  if (selectExamples && changing.length > 0) {
    const triggers = new Set(changing.slice(0, examples).flatMap(triggersOf));
    others = others.filter(({ form }) => form.some((segment) => triggers.has(segment)));
  }
  const room = Math.max(Math.ceil(examples / 2), examples - others.length);
  const chosen = new Set([...changing.slice(0, room), ...others].slice(0, examples));
  return words.filter((word) => chosen.has(word));
}
