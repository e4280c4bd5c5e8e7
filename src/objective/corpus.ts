import { distance } from "fastest-levenshtein";
import type { Pair } from "../formats/pair.ts";
import type { Reading } from "../formats/reading.ts";
import type { Coded } from "../phonology/inventory.ts";
import { Inventory } from "../phonology/inventory.ts";
import type { Word } from "../phonology/word.ts";
import { isMark, MORPHEME_BOUNDARY } from "../phonology/word.ts";
import type { Reflex, Shown } from "./aligner.ts";
import { Aligner, alphabetOf } from "./aligner.ts";
import { boundEdges } from "./bound-additions.ts";
import { Channel } from "./channel.ts";
import { relatednessOf, shiftOf } from "./relatedness.ts";
import { shownIn } from "./shown.ts";
/** A word list as the search and the evidence work on it. */
export interface Corpus {
  readonly inventory: Inventory;
  readonly shown: Shown;
  /** Of each row's spellings, the one that is nearest to its reflex. */
  readonly inputs: readonly Coded[];
  readonly reflexes: readonly (readonly Coded[])[];
  readonly channel: Channel;
  /** Whether a row may be inherited: it is not marked as a loan, and does not look like a wrong pair. */
  readonly inherited: readonly boolean[];
  /** The same, but false for a row that repeats another, which is no further evidence. */
  readonly counted: readonly boolean[];
  readonly related: boolean;
  /** False for a list that is too short to tell a wrong pair in, so that all pairs pass. */
  readonly judged: boolean;
  /** For a list that looks unrelated, by how many rows its reflexes seem to have slipped down. */
  readonly shift?: number;
}

/** Where the boundaries stand in a divided form, counted in its sounds. */
const cutsOf = (divided: Word = []) =>
  divided.flatMap((segment, at) =>
    segment === MORPHEME_BOUNDARY ? divided.slice(0, at).filter((other) => !isMark(other)).length : [],
  );

export function corpusOf(pairs: readonly Pair[], reading: Reading): Corpus {
  const inventory = new Inventory(reading);
  const shown = shownIn(inventory, reading);
  const reflexes = pairs.map(({ reflex, otherReflexes = [] }) =>
    [reflex, ...otherReflexes].map((word) => shown(inventory.encode(word))),
  );
  const alphabet = alphabetOf(inventory, reflexes.flat(), shown);
  const nearest = pairs.map(({ protoform, otherProtoforms = [] }, row) => {
    const choices = [protoform, ...otherProtoforms].flatMap((word) =>
      reflexes[row]!.map((reflex) => ({ form: inventory.encode(word), reflex })),
    );
    const gap = ({ form, reflex }: { form: Coded; reflex: Coded }) => distance(shown(form), reflex);
    return choices.reduce((best, other) => (gap(other) < gap(best) ? other : best));
  });
  const keys = nearest.map(({ form, reflex }) => `${form}\uffff${reflex}`);
  const firsts = new Map(
    pairs.flatMap(({ aside }, row) => (aside ? [] : [[keys[row]!, row] as const])).reverse(),
  );
  const rows = [...firsts.values()].sort((a, b) => a - b);
  const distinct = rows.map((row) => nearest[row]!);
  const { inherited, related, judged, tallies } = relatednessOf(alphabet, distinct);
  const kept = new Set(rows.filter((_, at) => inherited[at]));
  const aligner = new Aligner(alphabet, tallies, true);
  const alignedAt = (row: number, reflex: Reflex) => ({
    reflex: reflex.form,
    links: aligner.align(nearest[row]!.form, reflex).links,
  });
  const boundIn = boundEdges([...kept].map((row) => alignedAt(row, aligner.reflex(nearest[row]!.reflex))));
  const targets = reflexes.map((forms, row) =>
    forms.map((form, at) => {
      const reflex = aligner.reflex(form, at === 0 ? cutsOf(pairs[row]!.dividedReflex) : []);
      return { ...reflex, bound: boundIn(alignedAt(row, reflex)) };
    }),
  );
  return {
    inventory,
    shown,
    inputs: nearest.map(({ form }) => form),
    reflexes,
    channel: new Channel(alphabet, aligner, targets),
    inherited: pairs.map(({ aside }, row) => !aside && kept.has(firsts.get(keys[row]!)!)),
    counted: pairs.map((_, row) => kept.has(row)),
    related,
    judged,
    shift: related ? undefined : shiftOf(alphabet, distinct),
  };
}

const corpora = new WeakMap<readonly Pair[], Map<Reading, Corpus>>();

/** A search and the evidence for its result share one corpus. */
export function sharedCorpus(pairs: readonly Pair[], reading: Reading): Corpus {
  const known = corpora.get(pairs) ?? new Map<Reading, Corpus>();
  corpora.set(pairs, known);
  if (!known.has(reading)) known.set(reading, corpusOf(pairs, reading));
  return known.get(reading)!;
}

/** The edit distance of the paper's reward. */
export function distanceIn(
  { shown, reflexes }: Pick<Corpus, "shown" | "reflexes">,
  word: number,
  form: Coded,
): number {
  const compared = shown(form);
  let least = Infinity;
  for (const reflex of reflexes[word]!) least = Math.min(least, distance(compared, reflex));
  return least;
}
