import { featureDistance, hasFeatures, isKnown, isVowel } from "./features.ts";
import { withoutStress } from "./stress.ts";
import { isTone } from "./tones.ts";
import { MORPHEME_BOUNDARY, type Segment, type Word } from "./word.ts";

/** A segment of each word, or null where one has a gap. */
export type Column = [Segment | null, Segment | null];

type Price = (from: Segment | null, to: Segment | null) => number;

const GAP = 0.75;
/** More than two gaps, so that such segments never share a column. */
const NEVER = 4;
/** Words gain and lose sounds at their edges more than inside. */
const AT_EDGE = 0.9;

const isGlide = (segment: Segment) => hasFeatures(segment, { syl: false, cons: false, son: true });

/** What a column costs before anything is known of the language. */
export function phoneticPrice(from: Segment | null, to: Segment | null): number {
  if (from === null || to === null) return (from ?? to) === MORPHEME_BOUNDARY ? 0 : GAP;
  if (withoutStress(from) === withoutStress(to)) return 0;
  if (from === MORPHEME_BOUNDARY || to === MORPHEME_BOUNDARY || isTone(from) !== isTone(to)) return NEVER;
  if (!isKnown(from) || !isKnown(to)) return isVowel(from) || isVowel(to) ? 1.3 : 0.9;
  const distance = featureDistance(from, to);
  if (isVowel(from) === isVowel(to)) return 0.35 + 0.9 * distance;
  return isGlide(from) || isGlide(to) ? 0.4 + 1.2 * distance : 1 + 0.8 * distance;
}

/** The price of each column, worked out once for each pair of segments. Number 0 is the gap. */
export class AlignmentCosts {
  private readonly ids = new Map<Segment, number>();
  private readonly segments: (Segment | null)[] = [null];
  private readonly rows: number[][] = [[]];
  private readonly price: Price;

  constructor(price: Price) {
    this.price = price;
  }

  id(segment: Segment): number {
    let id = this.ids.get(segment);
    if (id === undefined) {
      id = this.segments.push(segment) - 1;
      this.ids.set(segment, id);
      this.rows.push([]);
    }
    return id;
  }

  between(from: number, to: number): number {
    const row = this.rows[from]!;
    while (row.length <= to) row.push(-1);
    // Whole numbers, so that equally good alignments tie exactly and the tie is always broken alike.
    if (row[to]! < 0) row[to] = Math.round(100 * this.price(this.segments[from]!, this.segments[to]!)) * 10;
    return row[to]!;
  }
}

const PHONETIC = new AlignmentCosts(phoneticPrice);

const [BOTH, LOST, GAINED] = [0, 1, 2];
let totals = new Int32Array(1024);
let moves = new Uint8Array(1024);

/** The cheapest alignment. Of two like segments where the other word has one, the second is left over. */
export function align(a: Word, b: Word, costs: AlignmentCosts = PHONETIC): Column[] {
  const [height, width] = [a.length + 1, b.length + 1];
  if (totals.length < height * width) {
    totals = new Int32Array(height * width);
    moves = new Uint8Array(height * width);
  }
  const ys = b.map((segment) => costs.id(segment));
  const gains = ys.map((y) => costs.between(0, y));
  totals[0] = 0;
  for (let j = 1; j < width; j++) {
    totals[j] = totals[j - 1]! + Math.round(AT_EDGE * gains[j - 1]!);
    moves[j] = GAINED;
  }
  for (let i = 1; i < height; i++) {
    const x = costs.id(a[i - 1]!);
    const loss = costs.between(x, 0);
    const edgeLoss = Math.round(AT_EDGE * loss);
    let at = i * width;
    totals[at] = totals[at - width]! + edgeLoss;
    moves[at] = LOST;
    for (let j = 1; j < width; j++) {
      at++;
      const both = totals[at - width - 1]! + costs.between(x, ys[j - 1]!);
      const lost = totals[at - width]! + (j === width - 1 ? edgeLoss : loss);
      const gained =
        totals[at - 1]! + (i === height - 1 ? Math.round(AT_EDGE * gains[j - 1]!) : gains[j - 1]!);
      const least = Math.min(both, lost, gained);
      totals[at] = least;
      moves[at] = lost === least ? LOST : gained === least ? GAINED : BOTH;
    }
  }
  const columns: Column[] = [];
  for (let i = a.length, j = b.length; i > 0 || j > 0; ) {
    const move = moves[i * width + j];
    columns.push([move === GAINED ? null : a[--i]!, move === LOST ? null : b[--j]!]);
  }
  return columns.reverse();
}

const ROUNDS = 2;
const ENOUGH_PAIRS = 1000;
/** The share of its phonetic price that a wholly regular correspondence is let off. */
const DISCOUNT = 0.75;

function priceFrom(alignments: readonly Column[][]): Price {
  const counts = new Map<Segment | null, Map<Segment | null, number>>();
  const [sources, results] = [new Map<Segment | null, number>(), new Map<Segment | null, number>()];
  const add = <Key>(tally: Map<Key, number>, key: Key) => tally.set(key, (tally.get(key) ?? 0) + 1);
  for (const columns of alignments)
    for (const [from, to] of columns) {
      if (!counts.has(from)) counts.set(from, new Map());
      add(counts.get(from)!, to);
      add(sources, from);
      add(results, to);
    }
  return (from, to) => {
    // The first sighting is left out, or every alignment would be its own evidence.
    const seen = Math.max(0, (counts.get(from)?.get(to) ?? 0) - 1);
    const chances = (from === null ? results.get(to) : sources.get(from)) ?? 0;
    return phoneticPrice(from, to) * (1 - DISCOUNT * Math.sqrt(seen / (chances + 2)));
  };
}

/** Costs under which the list's own regular correspondences are cheap, however unlike their sounds. */
export function learnAlignmentCosts(pairs: readonly (readonly [Word, Word])[]): AlignmentCosts {
  const stride = Math.ceil(pairs.length / ENOUGH_PAIRS);
  const sample = pairs.filter((_, i) => i % stride === 0);
  let costs = PHONETIC;
  for (let round = 0; round < ROUNDS; round++)
    costs = new AlignmentCosts(priceFrom(sample.map(([a, b]) => align(a, b, costs))));
  return costs;
}
