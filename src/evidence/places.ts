import type { Stem } from "../formats/pair.ts";
import { sharedCorpus } from "../objective/corpus.ts";
import type { Column } from "../phonology/alignment.ts";
import { MORPHEME_BOUNDARY, type Word } from "../phonology/word.ts";
import type { Derivations } from "./derivations.ts";
import type { History } from "./stages.ts";
import { continued, historiesOf } from "./stages.ts";

/** A row's sounds, each followed from the protoform through the laws to the reflex. */
export interface RowPlaces {
  /** For each place: the protoform's segment, that after each law that applies, and the reflex's. */
  readonly histories: readonly History[];
  /** What the reflex has added at its edges. */
  readonly prefix: Word;
  readonly suffix: Word;
  /** Whether the user has declared those. */
  readonly isMarked?: boolean;
  /** The end of the protoform, where the suffix has taken its place. It has no histories. */
  readonly replaces?: Word;
  /** A copy of the stem, or of a part of it. */
  readonly reduplicant?: Word;
}

/** The output against the reflex or its stem, aligned at costs that the list has taught. */
function lastColumns(derivations: Derivations, word: number): { columns: Column[]; stem?: Stem } {
  const { inventory, rows, pairs, reading } = derivations;
  const { output, distance, forms } = rows[word]!;
  const segments = inventory.decode(output);
  if (distance === 0) return { columns: segments.map((segment) => [segment, segment]) };
  const corpus = sharedCorpus(pairs, reading);
  const { reflex, links } = corpus.channel.match(
    corpus.wordOf[word]!,
    corpus.inventory.encode(inventory.decode(forms.at(-1)!)),
  );
  const attested = corpus.inventory.decode(reflex.form);
  let next = 0;
  const columns = links.map(
    ([at, reflexAt]): Column => [at < 0 ? null : segments[next++]!, attested[reflexAt] ?? null],
  );
  return { columns, stem: reflex.stem };
}

/** One sound is taken for an affix only where the user has marked it off. */
export function placesOf(derivations: Derivations, word: number): RowPlaces {
  const { forms, applied, pair } = derivations.rows[word]!;
  const { columns, stem } = lastColumns(derivations, word);
  const before = Math.max(
    0,
    columns.findIndex(([from]) => from !== null),
  );
  const after = columns.length - 1 - columns.findLastIndex(([from]) => from !== null);
  const isAffix = (length: number, next: number) =>
    length > 1 || pair.dividedReflex?.at(next) === MORPHEME_BOUNDARY;
  const start = isAffix(before, 1) ? before : 0;
  const end = columns.length - (isAffix(after, -2) && after < columns.length ? after : 0);
  const added = (part: readonly Column[]) => part.map(([, to]) => to!);
  const stages = [0, ...applied.map((law) => law + 1)].map((at) =>
    derivations.inventory.decode(derivations.shown(forms[at]!)),
  );
  const histories = continued(historiesOf(stages), columns.slice(start, end), stages.length);
  const inherited = [...histories.keys()].filter((at) => histories[at]![0] !== null);
  return {
    histories: stem?.replaces ? histories.slice(0, inherited.at(-stem.replaces.length)) : histories,
    prefix: [...(stem?.prefix ?? []), ...added(columns.slice(0, start))],
    suffix: [...added(columns.slice(end)), ...(stem?.suffix ?? [])],
    isMarked: stem !== undefined,
    replaces: stem?.replaces,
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
