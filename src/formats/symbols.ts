import { checkLimit } from "../limits.ts";
import { isKnown } from "../phonology/features.ts";
import { withoutStress } from "../phonology/stress.ts";
import { isMark, type Segment, type Word } from "../phonology/word.ts";
import type { ListOrigin } from "./language-readings.ts";
import { codePointOf } from "./notices.ts";
import type { Reading } from "./reading.ts";

/** Names the symbols that have no features, and refuses an inventory past the limit. */
export function surveySymbols(
  words: Iterable<{ readonly form: Word; readonly line?: number }>,
  { sounds }: Reading,
  { name, notices }: Omit<ListOrigin, "segmented">,
): void {
  /** The lines of each segment that is unknown. */
  const inventory = new Map<Segment, (number | undefined)[] | undefined>();
  for (const { form, line } of words)
    for (const segment of form) {
      if (!inventory.has(segment)) {
        inventory.set(
          segment,
          isKnown(segment) || isMark(segment) || sounds.includes(segment) ? undefined : [],
        );
        checkLimit("inventory", inventory.size, name);
      }
      inventory.get(segment)?.push(line);
    }
  const isLetter = (segment: Segment) => /^\p{L}/u.test(withoutStress(segment));
  const letters = [...inventory].flatMap(([segment, lines]) => (lines && isLetter(segment) ? segment : []));
  const named =
    letters.length > 20
      ? `${letters.slice(0, 20).join(" ")} and ${letters.length - 20} more`
      : letters.join(" ");
  for (const [segment, lines = []] of inventory) {
    const what = isLetter(segment)
      ? `No features are known for ${named}, so each is a sound of its own, in no class`
      : `Kept the stray character ${segment} (${codePointOf(segment)}) as a segment with no features`;
    for (const line of lines) notices.add(what, line);
  }
}
