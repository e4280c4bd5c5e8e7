import { sharedCorpus } from "../objective/corpus.ts";
import type { Column } from "../phonology/alignment.ts";
import type { Word } from "../phonology/word.ts";
import type { Derivations } from "./derivations.ts";
import type { History } from "./stages.ts";
import { continued, historiesOf } from "./stages.ts";

/** A row's sounds, each followed from the protoform through the laws to the reflex. */
export interface RowPlaces {
  /** For each place: the protoform's segment, that after each law that applies, and the reflex's. */
  readonly histories: readonly History[];
  /** What the reflex has added at its edges, where that is more than one sound. */
  readonly prefix: Word;
  readonly suffix: Word;
}

/** The output against the reflex, aligned at costs that the list has taught. */
function lastColumns(derivations: Derivations, word: number): Column[] {
  const { inventory, rows, pairs, reading } = derivations;
  const { output, distance, forms } = rows[word]!;
  const segments = inventory.decode(output);
  if (distance === 0) return segments.map((segment) => [segment, segment]);
  const corpus = sharedCorpus(pairs, reading);
  const { reflex, links } = corpus.channel.match(
    corpus.wordOf[word]!,
    corpus.inventory.encode(inventory.decode(forms.at(-1)!)),
  );
  const attested = corpus.inventory.decode(reflex.form);
  let next = 0;
  return links.map(([at, reflexAt]) => [at < 0 ? null : segments[next++]!, attested[reflexAt] ?? null]);
}

export function placesOf(derivations: Derivations, word: number): RowPlaces {
  const { forms, applied } = derivations.rows[word]!;
  const columns = lastColumns(derivations, word);
  const before = Math.max(
    0,
    columns.findIndex(([from]) => from !== null),
  );
  const after = columns.length - 1 - columns.findLastIndex(([from]) => from !== null);
  const isEmpty = after === columns.length;
  const [start, end] = [before > 1 ? before : 0, columns.length - (after > 1 && !isEmpty ? after : 0)];
  const added = (part: readonly Column[]) => part.map(([, to]) => to!);
  const stages = [0, ...applied.map((law) => law + 1)].map((at) =>
    derivations.inventory.decode(derivations.shown(forms[at]!)),
  );
  return {
    histories: continued(historiesOf(stages), columns.slice(start, end), stages.length),
    prefix: added(columns.slice(0, start)),
    suffix: added(columns.slice(end)),
  };
}

/** The last step of a row's histories: what the laws give, against what the reflex has. */
export const outcomeColumns = ({ histories }: RowPlaces): Column[] =>
  histories.map((history): Column => [history.at(-2)!, history.at(-1)!]).filter(([from, to]) => from ?? to);

/**
 * The same, as far as the reflex has something new. Where it keeps what a law would have changed, it is an exception
 * to that law and has made no change of its own.
 */
export const innovationColumns = ({ histories }: RowPlaces): Column[] =>
  histories
    .map((history): Column => {
      const reflex = history.at(-1)!;
      return [history.slice(0, -1).includes(reflex) ? reflex : history.at(-2)!, reflex];
    })
    .filter(([from, to]) => from ?? to);
