import { distance } from "fastest-levenshtein";
import type { Pair } from "../formats/pair.ts";
import type { Reading } from "../formats/reading.ts";
import { groupBy } from "../grouping.ts";
import type { Coded } from "../phonology/inventory.ts";
import { Inventory } from "../phonology/inventory.ts";
import type { Word } from "../phonology/word.ts";
import { isMark, MORPHEME_BOUNDARY } from "../phonology/word.ts";
import { Grammar } from "../prior/grammar.ts";
import { languageOfPairs } from "../prior/language.ts";
import { PriceList } from "../prior/price.ts";
import type { Shown } from "./aligner.ts";
import { Aligner, alphabetOf } from "./aligner.ts";
import { Channel } from "./channel.ts";
import { relatednessOf, shiftOf } from "./relatedness.ts";
import { shownIn } from "./shown.ts";

/**
 * A word list as the search and the evidence work on it. Its words are the distinct pairs, in an order that follows
 * from the pairs alone, so nothing that is found depends on the order of the rows.
 */
export interface Corpus {
  readonly inventory: Inventory;
  readonly shown: Shown;
  readonly prices: PriceList;
  readonly channel: Channel;
  /** For each row its word, and for each word its rows. */
  readonly wordOf: readonly number[];
  readonly rowsOf: readonly (readonly number[])[];
  /** Of each word's spellings, the one that is nearest to its reflex. */
  readonly inputs: readonly Coded[];
  /** Whether a word may be inherited: it is not marked as a loan, and does not look like a wrong pair. */
  readonly inherited: readonly boolean[];
  /** The layer that the user gave each word, if any. */
  readonly strata: readonly (string | undefined)[];
  readonly related: boolean;
  /** False for a list that is too short to tell a wrong pair in, so that all pairs pass. */
  readonly judged: boolean;
  /** For a list that looks unrelated, by how many rows its reflexes seem to have slipped down. */
  readonly shift?: number;
}

const protoformsOf = ({ protoform, otherProtoforms = [] }: Pair) => [protoform, ...otherProtoforms];
const reflexesOf = ({ reflex, otherReflexes = [], stems = [] }: Pair) => [
  reflex,
  ...otherReflexes,
  ...stems.map(({ stem }) => stem),
];

const keyOf = (pair: Pair) =>
  [
    protoformsOf(pair),
    reflexesOf(pair),
    [pair.dividedReflex ?? []],
    [[pair.aside ?? "", ...(pair.stratum ? [pair.stratum] : [])]],
  ]
    .map((words) => words.map((word) => word.join(" ")).join("\v"))
    .join("\t");

/** Where the boundaries stand in a divided form, counted in its sounds. */
const cutsOf = (divided: Word = []) =>
  divided.flatMap((segment, at) =>
    segment === MORPHEME_BOUNDARY ? divided.slice(0, at).filter((other) => !isMark(other)).length : [],
  );

/** The prices of laws between the two languages of some pairs. */
export function pricesFor(pairs: readonly Pair[], grammar: Grammar): PriceList {
  const { segments, ends } = languageOfPairs(pairs);
  return new PriceList(grammar, segments, ends);
}

const DEFAULT_GRAMMAR = Grammar.parse({});

/** `unpaired` are other words of the daughter, which its channel must be able to spell. */
export function corpusOf(
  rows: readonly Pair[],
  reading: Reading,
  grammar = DEFAULT_GRAMMAR,
  unpaired: readonly Word[] = [],
): Corpus {
  const rowsOf = [...groupBy([...rows.keys()], (row) => keyOf(rows[row]!))]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, alike]) => alike);
  const wordOf: number[] = [];
  for (const [word, alike] of rowsOf.entries()) for (const row of alike) wordOf[row] = word;
  const pairs = rowsOf.map(([row]) => rows[row!]!);

  const inventory = new Inventory(reading);
  const shown = shownIn(inventory, reading);
  const prices = pricesFor(pairs, grammar);
  const reflexes = pairs.map((pair) => reflexesOf(pair).map((word) => shown(inventory.encode(word))));
  const spoken = [...reflexes.flat(), ...unpaired.map((word) => shown(inventory.encode(word)))];
  const alphabet = alphabetOf(inventory, spoken, shown, prices.changes);
  const nearest = pairs.map((pair, word) => {
    const choices = protoformsOf(pair).flatMap((spelling) =>
      reflexes[word]!.map((reflex) => ({ form: inventory.encode(spelling), reflex })),
    );
    const gap = ({ form, reflex }: { form: Coded; reflex: Coded }) => distance(shown(form), reflex);
    return choices.reduce((best, other) => (gap(other) < gap(best) ? other : best));
  });
  const unmarked = [...pairs.keys()].filter((word) => !pairs[word]!.aside);
  const { inherited, related, judged, tallies } = relatednessOf(
    alphabet,
    unmarked.map((word) => nearest[word]!),
  );
  const kept = new Set(unmarked.filter((_, at) => inherited[at]));
  const aligner = new Aligner(alphabet, tallies, true);
  const targets = reflexes.map((forms, word) =>
    forms.map((form, at) => ({
      ...aligner.reflex(form, at === 0 ? cutsOf(pairs[word]!.dividedReflex) : []),
      stem: pairs[word]!.stems?.at(at - forms.length),
    })),
  );
  const inputs = nearest.map(({ form }) => form);
  return {
    inventory,
    shown,
    prices,
    channel: new Channel(alphabet, aligner, targets, inputs),
    wordOf,
    rowsOf,
    inputs,
    inherited: pairs.map((_, word) => kept.has(word)),
    strata: pairs.map(({ stratum }) => stratum),
    related,
    judged,
    shift: related
      ? undefined
      : shiftOf(
          alphabet,
          wordOf.flatMap((word) => (pairs[word]!.aside ? [] : nearest[word]!)),
        ),
  };
}

const corpora = new WeakMap<readonly Pair[], Map<Reading, Corpus>>();

/** A search and the evidence for its result share one corpus, unless the search has a grammar of its own. */
export function sharedCorpus(pairs: readonly Pair[], reading: Reading, grammar = DEFAULT_GRAMMAR): Corpus {
  if (JSON.stringify(grammar) !== JSON.stringify(DEFAULT_GRAMMAR)) return corpusOf(pairs, reading, grammar);
  const known = corpora.get(pairs) ?? new Map<Reading, Corpus>();
  corpora.set(pairs, known);
  if (!known.has(reading)) known.set(reading, corpusOf(pairs, reading, grammar));
  return known.get(reading)!;
}
