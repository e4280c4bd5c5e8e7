import { spaced, type Word } from "../phonology/word.ts";
import type { Pair } from "./pair.ts";
import type { WordList } from "./pairs.ts";
import { readForm, shownForm } from "./reading.ts";

/** The rows with this protoform, or else with this reflex, or else with this gloss. */
export function rowsFor(text: string, { pairs, reading }: Pick<WordList, "pairs" | "reading">): Pair[] {
  const plain = (word: Word) => spaced(shownForm(word, { ...reading, ignoreStress: true }));
  const wanted = plain(readForm(text, reading));
  const among = (first: Word, others: readonly Word[] = []) => [first, ...others].map(plain).includes(wanted);
  const tests = [
    (pair: Pair) => among(pair.protoform, pair.otherProtoforms),
    (pair: Pair) => among(pair.reflex, pair.otherReflexes),
    (pair: Pair) => pair.gloss?.toLowerCase() === text.normalize("NFC").toLowerCase(),
  ];
  return tests.map((test) => pairs.filter(test)).find((rows) => rows.length > 0) ?? [];
}
