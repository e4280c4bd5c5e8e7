import type { Stem } from "../formats/pair.ts";
import { tally } from "../grouping.ts";
import type { Coded, Inventory } from "../phonology/inventory.ts";
import { PRIMARY_STRESS, stressMarkOf, withoutStress } from "../phonology/stress.ts";
import { isTone } from "../phonology/tones.ts";
import type { Segment } from "../phonology/word.ts";
import type { ChangePrices } from "../prior/change-prices.ts";
import { ALIGNMENT } from "../tuning.ts";
import { sporadicBits } from "./sporadic-prices.ts";

/** A segment of a form by its index, and one of its reflex. -1 is a gap. */
export type Link = readonly [at: number, reflexAt: number];

/** A reflex, with what it costs to take each beginning and each end of it for an affix. */
export interface Reflex {
  readonly form: Coded;
  readonly prefixes: Int32Array;
  readonly suffixes: Int32Array;
  /** Set where it is only the stem of the word. */
  readonly stem?: Stem;
}

/** A form as it is compared: without boundaries, and without stress where that is ignored. */
export type Shown = (form: Coded) => Coded;

/** Costs are whole numbers of these, so that equally good alignments tie exactly. */
export const UNITS_PER_BIT = 16;
const units = (bits: number) => Math.round(bits * UNITS_PER_BIT);

const NEVER = units(40);

const NO_AFFIXES: (Omit<Reflex, "form"> | undefined)[] = [];
const [BOTH, LOST, GAINED] = [0, 1, 2];
let totals = new Int32Array(1024);
let moves = new Uint8Array(1024);

/** How often each sound of some aligned pairs became each other, and which affixes they have. */
export class Tallies {
  private readonly counts = new Map<string, number>();

  constructor(aligned: readonly { form: Coded; reflex: Coded; links: readonly Link[] }[] = []) {
    const add = (key: string) => this.counts.set(key, this.of(key) + 1);
    for (const { form, reflex, links } of aligned) {
      const [first, last] = [links.findIndex(([at]) => at >= 0), links.findLastIndex(([at]) => at >= 0)];
      add("words");
      add(`prefix ${reflex.slice(0, Math.max(first, 0))}`);
      add(`suffix ${reflex.slice(reflex.length - (links.length - 1 - last))}`);
      for (const [at, reflexAt] of links.slice(first, last + 1)) {
        add(`${form[at] ?? ""}>${reflex[reflexAt] ?? ""}`);
        add(at < 0 ? "insertions" : `from ${form[at]}`);
        add("places");
      }
    }
  }

  of(key: string): number {
    return this.counts.get(key) ?? 0;
  }
}

/** What the aligners of one list share. */
export interface Alphabet {
  readonly inventory: Inventory;
  readonly shown: Shown;
  /** The bits to name what a reflex has in place of a sound. Either may be NO_SOUND. */
  readonly bitsOf: (from: Segment, to: Segment) => number;
  /** By code, the bits to name each segment of the reflexes by its frequency there. */
  readonly segmentBits: readonly (number | undefined)[];
}

/** Aligns forms with reflexes, at costs under which a list's own correspondences and affixes are cheap. */
export class Aligner {
  /** For each segment, the cost of each outcome, and last that of its loss. Null if it is not compared. */
  private rows: (Int32Array | null | undefined)[] = [];
  private insertions = new Int32Array(0);
  private end = 0;

  /** With `derived`, the forms have been through laws, and otherwise the costs are probabilities. */
  constructor(
    private readonly alphabet: Alphabet,
    private readonly tallies: Tallies,
    private readonly derived: boolean,
  ) {}

  /** A derived form as the target of its protoform. It has no affixes. */
  plain(form: Coded): Reflex {
    if (form.length >= NO_AFFIXES.length)
      NO_AFFIXES.push(...Array.from({ length: form.length + 1 - NO_AFFIXES.length }, () => undefined));
    const length = form.length + 1;
    NO_AFFIXES[form.length] ??= {
      prefixes: Int32Array.from({ length }, (_, cut) => cut * units(8)),
      suffixes: Int32Array.from({ length }, (_, cut) => (form.length - cut) * units(8)),
    };
    return { form, ...NO_AFFIXES[form.length]! };
  }

  /** `cuts` are where the user divided it into morphemes. */
  reflex(form: Coded, cuts: readonly number[] = []): Reflex {
    const affix = (side: string, text: Coded, cut: number) => {
      if (text === "") return 0;
      let spelled = 0;
      for (let at = 0; at < text.length; at++)
        spelled += this.alphabet.segmentBits[text.charCodeAt(at)]! + 0.5;
      const bits = this.bits(`${side} ${text}`, "words", ALIGNMENT.affixed * 2 ** -spelled, 50);
      return units(
        cuts.includes(cut)
          ? ALIGNMENT.leastChangeBits
          : Math.max(bits, ALIGNMENT.leastChangeBits * text.length),
      );
    };
    const length = form.length + 1;
    return {
      form,
      prefixes: Int32Array.from({ length }, (_, cut) => affix("prefix", form.slice(0, cut), cut)),
      suffixes: Int32Array.from({ length }, (_, cut) => affix("suffix", form.slice(cut), cut)),
    };
  }

  /** The cost of the cheapest alignment. */
  cost(form: Coded, { form: reflex, prefixes, suffixes }: Reflex): number {
    const width = reflex.length + 1;
    if (totals.length < (form.length + 1) * width) {
      totals = new Int32Array((form.length + 1) * width);
      moves = new Uint8Array(totals.length);
    }
    const { segments } = this.alphabet.inventory;
    // Laws may have made new sounds.
    for (let j = 0; j < reflex.length; j++) {
      if (reflex.charCodeAt(j) < this.insertions.length) continue;
      this.rows = [];
      this.insertions = Int32Array.from(segments, (_, code) =>
        units(
          this.bits(
            `>${String.fromCharCode(code)}`,
            "places",
            ALIGNMENT.inserted * 2 ** -(this.alphabet.segmentBits[code] ?? 8),
            50,
          ),
        ),
      );
    }
    const { insertions } = this;
    for (let j = 0; j < width; j++) totals[j] = prefixes[j]!;
    let at = width;
    for (let i = 0; i < form.length; i++) {
      const row = this.rowOf(form.charCodeAt(i));
      if (row === null) continue;
      const loss = row[insertions.length]!;
      totals[at] = totals[at - width]! + loss;
      moves[at++] = LOST;
      for (let j = 1; j < width; j++, at++) {
        const to = reflex.charCodeAt(j - 1);
        if (row[to]! < 0) row[to] = this.costOf(form.charCodeAt(i), to);
        const both = totals[at - width - 1]! + row[to]!;
        const lost = totals[at - width]! + loss;
        const gained = totals[at - 1]! + insertions[to]!;
        const least = Math.min(both, lost, gained);
        totals[at] = least;
        moves[at] = lost === least ? LOST : gained === least ? GAINED : BOTH;
      }
    }
    let least = Infinity;
    for (let j = width - 1; j >= 0; j--) {
      const total = totals[at - width + j]! + suffixes[j]!;
      if (total >= least) continue;
      least = total;
      this.end = at - width + j;
    }
    return least;
  }

  /** Of two like segments where the other word has one, the second is left over. */
  align(form: Coded, reflex: Reflex): { links: Link[]; bits: number } {
    const bits = this.cost(form, reflex) / UNITS_PER_BIT;
    const width = reflex.form.length + 1;
    const links: Link[] = [];
    let [cell, i, j] = [this.end, form.length, reflex.form.length];
    while (j > cell % width) links.push([-1, --j]);
    while (cell >= width) {
      const move = moves[cell];
      if (move !== GAINED) while (this.rowOf(form.charCodeAt(--i)) === null);
      links.push([move === GAINED ? -1 : i, move === LOST ? -1 : --j]);
      cell -= move === GAINED ? 1 : move === LOST ? width : width + 1;
    }
    while (j > 0) links.push([-1, --j]);
    return { links: links.reverse(), bits };
  }

  /** The first sighting is left out, or every alignment would be its own evidence. */
  private bits(key: string, among: string, prior: number, weight = ALIGNMENT.weight): number {
    const seen = Math.max(0, this.tallies.of(key) - 1);
    return -Math.log2((seen + weight * prior) / (this.tallies.of(among) + weight));
  }

  private rowOf(code: number): Int32Array | null {
    const known = this.rows[code];
    if (known !== undefined) return known;
    const row =
      this.alphabet.shown(String.fromCharCode(code)) === ""
        ? null
        : new Int32Array(this.insertions.length + 1).fill(-1);
    if (row) row[this.insertions.length] = this.costOf(code, undefined);
    this.rows[code] = row;
    return row;
  }

  private costOf(code: number, to: number | undefined): number {
    const { inventory, shown, bitsOf } = this.alphabet;
    const source = String.fromCharCode(code);
    const from = inventory.segments[shown(source).charCodeAt(0)]!;
    const bits = (prior: number) =>
      this.bits(`${source}>${to === undefined ? "" : String.fromCharCode(to)}`, `from ${source}`, prior);
    const changed = (prior: number) =>
      units(this.derived ? Math.max(bits(prior), ALIGNMENT.leastChangeBits) : bits(prior));
    if (to === undefined)
      return changed(
        stressMarkOf(inventory.segments[code]!) === PRIMARY_STRESS
          ? ALIGNMENT.lostUnderStress
          : ALIGNMENT.lost,
      );
    const segment = inventory.segments[to]!;
    if (isTone(from) !== isTone(segment)) return NEVER;
    if (segment === from)
      return units(
        this.derived ? Math.min(bits(ALIGNMENT.kept), ALIGNMENT.mostKeptBits) : bits(ALIGNMENT.kept),
      );
    return changed(ALIGNMENT.changed * 2 ** -bitsOf(from, segment));
  }
}

export function alphabetOf(
  inventory: Inventory,
  reflexes: readonly Coded[],
  shown: Shown,
  changes: ChangePrices,
): Alphabet {
  const counts = tally(reflexes.flatMap((reflex) => reflex.split("")));
  const total = reflexes.reduce((sum, { length }) => sum + length, 0);
  const segmentBits = inventory.segments.map((_, code) => {
    const count = counts.get(String.fromCharCode(code));
    return count && Math.log2(total / count);
  });
  const bitsOf = (from: Segment, to: Segment) =>
    sporadicBits(changes, withoutStress(from), withoutStress(to), counts.size + 1);
  return { inventory, shown, bitsOf, segmentBits };
}

const ROUNDS = 3;

/** Aligns pairs again and again, each time at the costs that the last alignments give. */
export function alignedPairs(alphabet: Alphabet, pairs: readonly { form: Coded; reflex: Coded }[]) {
  let aligned: ConstructorParameters<typeof Tallies>[0] & {} = [];
  for (let round = 0; round < ROUNDS; round++) {
    const aligner = new Aligner(alphabet, new Tallies(aligned), false);
    aligned = pairs.map(({ form, reflex }) => ({
      form,
      reflex,
      links: aligner.align(form, aligner.reflex(reflex)).links,
    }));
  }
  return aligned;
}
