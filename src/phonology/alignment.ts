import { featureDistance, hasFeatures, isKnown, isVowel } from "./features.ts";
import { withoutStress } from "./stress.ts";
import { isTone } from "./tones.ts";
import { MORPHEME_BOUNDARY, type Segment, type Word } from "./word.ts";

/** A segment of each word, or null where one has a gap. */
export type Column = [Segment | null, Segment | null];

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
class AlignmentCosts {
  private readonly ids = new Map<Segment, number>();
  private readonly segments: (Segment | null)[] = [null];
  private readonly rows: number[][] = [[]];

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
    if (row[to]! < 0)
      row[to] = Math.round(100 * phoneticPrice(this.segments[from]!, this.segments[to]!)) * 10;
    return row[to]!;
  }
}

const costs = new AlignmentCosts();

const [BOTH, LOST, GAINED] = [0, 1, 2];
let totals = new Int32Array(1024);
let moves = new Uint8Array(1024);

/** The cheapest alignment. Of two like segments where the other word has one, the second is left over. */
export function align(a: Word, b: Word): Column[] {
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
