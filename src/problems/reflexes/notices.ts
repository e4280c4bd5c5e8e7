import type { Pair } from "../../formats/pair.ts";
import type { Corpus } from "../../objective/corpus.ts";
import { count } from "../../wording.ts";

/** So many wrong pairs in a row are no accident. */
const LONG_RUN = 12;

/** What to tell the user of a list that is not what it should be. */
export function relatednessNotices(
  { related, shift, inherited, wordOf }: Corpus,
  pairs: readonly Pair[],
): string[] {
  if (shift !== undefined)
    return [
      `The reflexes seem to stand ${count(Math.abs(shift), "row")} ${shift > 0 ? "below" : "above"} their protoforms, ` +
        "so no laws were sought. Look for a cell that is missing from one column.",
    ];
  if (!related)
    return [
      "The two columns look unrelated: a protoform predicts its own reflex no better than another row's. " +
        "So no laws were sought. Check that each row holds one word and its descendant.",
    ];
  const marks = wordOf.map((word, row) => (inherited[word] || pairs[row]!.aside ? "+" : "-")).join("");
  return [...marks.matchAll(new RegExp(`-{${LONG_RUN},}`, "g"))].map(
    ({ 0: run, index }) =>
      `The pairs of lines ${pairs[index]!.line} to ${pairs[index + run.length - 1]!.line} all look unrelated. One column may have slipped by a row there.`,
  );
}
