import { FAMILY } from "../../../tuning.ts";
import { ABSENT, GAP } from "../comparison/sounds.ts";
import type { Layer } from "./aligned-sets.ts";
import { type Environments, FEWEST, GROUPS, placeOf, type Surroundings } from "./environments.ts";
import type { Prices } from "./prices.ts";

export interface Phonology {
  readonly prices: Prices;
  readonly environments: Environments;
}

/** What became of one sound at some places. */
interface Sightings {
  readonly places: number[];
  readonly outcomes: number[];
}

/** Two with the same key make the same kind of change in the same environment. */
interface Law {
  readonly key: string;
  readonly bits: number;
}

/** Taken from the count of each outcome, so that a change seen once is not its own evidence. */
export const DISCOUNT = 0.9;
/** How many tests an environment may have. */
const DEPTH = 3;

const LOGS = [0];
export function log2Factorial(n: number): number {
  for (let next = LOGS.length; next <= n; next++) LOGS.push(LOGS[next - 1]! + Math.log2(next));
  return LOGS[n]!;
}

/** The length of the list if it lacks the item. On lists this short it is much quicker than `indexOf`. */
function indexIn(list: readonly number[], item: number): number {
  let at = 0;
  while (at < list.length && list[at] !== item) at++;
  return at;
}

/** The outcomes of one sound on one branch, divided by environment where that shortens their description. */
export class Outcomes {
  /** The length of an adaptive code for them: each kind of change is paid for once, and then goes by its rate. */
  bits = 0;
  /** The outcomes, and how often each is seen. */
  readonly results: number[] = [];
  readonly counts: number[] = [];
  /** The commonest outcome, where more than one word shows it. */
  readonly usual: number;
  readonly total: number;
  split?: { readonly test: number; readonly sides: readonly [Outcomes, Outcomes] };
  private chances?: Float64Array;
  private stated?: Law[];

  constructor(
    private readonly phonology: Phonology,
    private readonly from: number,
    around: Surroundings,
    sightings: Sightings,
    depth = DEPTH,
  ) {
    const { results, counts } = this;
    const { prices } = phonology;
    const { outcomes } = sightings;
    for (let nth = 0; nth < outcomes.length; nth++) {
      const at = indexIn(results, outcomes[nth]!);
      if (at < results.length) counts[at]!++;
      else counts[results.push(outcomes[nth]!) - 1] = 1;
    }
    this.total = outcomes.length;
    let [usual, most, recurring] = [from, Math.max(1, this.countOf(from)), 0];
    for (let at = 0; at < results.length; at++) {
      const [to, count] = [results[at]!, counts[at]!];
      if (count > most) [usual, most] = [to, count];
      if (count >= FEWEST) recurring++;
      if (to === from) this.bits -= log2Factorial(count);
      else
        this.bits += prices.ofChange(from, to) + count * prices.ofPlace(from, to) - log2Factorial(count - 1);
    }
    this.usual = usual;
    // Sounds do not split without a cause, so a departure costs more than its rate says.
    this.bits += log2Factorial(this.total) + prices.irregular * Math.max(0, this.total - most);
    // A second outcome that recurs is no accident: it needs an environment, or a proto-sound of its own.
    for (let at = 0; at < results.length; at++)
      if (results[at] !== usual && counts[at]! >= Math.max(FEWEST, FAMILY.recurrent * this.total))
        this.bits += FAMILY.split;
    if (depth > 0 && recurring > 1) this.divide(around, sightings, depth);
  }

  /** Each regular change, with what it takes to state it. */
  get laws(): readonly Law[] {
    const { from, usual, split, phonology } = this;
    const { prices } = phonology;
    this.stated ??= split
      ? split.sides.flatMap(({ laws }, passes) =>
          passes
            ? laws.map(({ key, bits }) => ({ key: `${key} ${split.test}`, bits: bits + FAMILY.condition }))
            : laws,
        )
      : usual === from
        ? []
        : [{ key: prices.kindOf(from, usual), bits: prices.ofChange(from, usual) }];
    return this.stated;
  }

  countOf(to: number): number {
    const at = indexIn(this.results, to);
    return at < this.counts.length ? this.counts[at]! : 0;
  }

  where(around: Surroundings, place: number): Outcomes {
    const { split } = this;
    if (!split) return this;
    return split.sides[Number(this.phonology.environments.passes(around, place, split.test))]!.where(
      around,
      place,
    );
  }

  /** The tests that lead to a place's outcomes, and whether it passes each. */
  pathTo(around: Surroundings, place: number): { test: number; passes: boolean }[] {
    if (!this.split) return [];
    const { test, sides } = this.split;
    const passes = this.phonology.environments.passes(around, place, test);
    return [{ test, passes }, ...sides[Number(passes)]!.pathTo(around, place)];
  }

  /** Roughly what one place with this outcome adds to the bits. */
  shareOf(to: number): number {
    const {
      from,
      phonology: { prices },
    } = this;
    const count = this.countOf(to);
    const change = to === from ? 0 : prices.ofChange(from, to) / count + prices.ofPlace(from, to);
    return Math.log2(this.total / count) + change + (to === this.usual ? 0 : prices.irregular);
  }

  chanceOf(to: number): number {
    this.chances ??= new Float64Array(this.phonology.prices.rarities.length);
    this.chances[to] ||= this.estimate(to);
    return this.chances[to];
  }

  private estimate(to: number): number {
    const { from, phonology } = this;
    const { prices } = phonology;
    const expected = to === from ? 1 : 2 ** -prices.ofChange(from, to);
    const chance = (Math.max(0, this.countOf(to) - DISCOUNT) + expected) / (this.total + 1);
    return (
      chance *
      2 ** -((to === from ? 0 : prices.ofPlace(from, to)) + (to === this.usual ? 0 : prices.irregular))
    );
  }

  private divide(around: Surroundings, { places, outcomes }: Sightings, depth: number): void {
    const { phonology, from } = this;
    const { environments } = phonology;
    const commonest = this.results.toSorted((a, b) => this.countOf(b) - this.countOf(a)).slice(0, GROUPS - 1);
    const test = environments.bestTest(
      around,
      places,
      outcomes.map((to) => indexIn(commonest, to)),
    );
    if (test === undefined) return;
    const parts = [noSightings(), noSightings()];
    for (let at = 0; at < places.length; at++) {
      const part = parts[environments.passes(around, places[at]!, test) ? 1 : 0]!;
      part.places.push(places[at]!);
      part.outcomes.push(outcomes[at]!);
    }
    const sides = parts.map((part) => new Outcomes(phonology, from, around, part, depth - 1)) as [
      Outcomes,
      Outcomes,
    ];
    const bits = FAMILY.condition + sides[0].bits + sides[1].bits;
    if (bits < this.bits) [this.bits, this.split] = [bits, { test, sides }];
  }
}

const noSightings = (): Sightings => ({ places: [], outcomes: [] });

function sightingsOf(from: number, above: Layer, below: Layer): Sightings {
  const found = noSightings();
  for (let column = 0; column < below.length; column++)
    if (above[column] === from && below[column] !== ABSENT) {
      found.places.push(placeOf(column));
      found.outcomes.push(below[column]!);
    }
  return found;
}

/** Each sound that is gained, and each point between sounds where none is. */
function gainsIn(above: Layer, below: Layer): Sightings {
  const found = noSightings();
  for (let column = 0, hasGained = false; column < below.length; column++) {
    if (below[column] === ABSENT) continue;
    const isGap = above[column] === GAP;
    if (isGap ? below[column] !== GAP : !hasGained) {
      found.places.push(placeOf(column, !isGap));
      found.outcomes.push(isGap ? below[column]! : GAP);
    }
    hasGained = isGap && (hasGained || below[column] !== GAP);
  }
  return found;
}

/** What became of one sound between two layers, or with GAP what was gained. `around` may be of a layer like `above`. */
export const outcomesOf = (
  phonology: Phonology,
  from: number,
  above: Layer,
  below: Layer,
  around: Surroundings,
): Outcomes =>
  new Outcomes(
    phonology,
    from,
    around,
    from === GAP ? gainsIn(above, below) : sightingsOf(from, above, below),
  );

export interface Change {
  readonly from: number;
  readonly to: number;
  readonly columns: number[];
}

/** The commonest first. */
export function changesIn(above: Layer, below: Layer): Change[] {
  const found = new Map<number, Change>();
  for (let column = 0; column < below.length; column++) {
    const from = above[column]!;
    const to = below[column]!;
    if (to < GAP || to === from) continue;
    const key = (from << 14) | to;
    if (!found.get(key)?.columns.push(column)) found.set(key, { from, to, columns: [column] });
  }
  return [...found.values()].sort((a, b) => b.columns.length - a.columns.length);
}

/** What each sound saves where its change is one law with those of others. That law is stated once, and then its sounds. */
function savingsIn(outcomes: readonly (Outcomes | undefined)[]): number[] {
  const sounds = new Map<string, number>();
  for (const own of outcomes)
    for (const { key } of own?.laws ?? []) sounds.set(key, (sounds.get(key) ?? 0) + 1);
  return Array.from(outcomes, (own) =>
    (own?.laws ?? []).reduce(
      (sum, { key, bits }) => sum + Math.max(0, bits - FAMILY.member) * (1 - 1 / sounds.get(key)!),
      0,
    ),
  );
}

/** The changes on one branch, sound by sound. */
export class Changes {
  /** By the sound above. GAP has what is gained. */
  readonly outcomes: (Outcomes | undefined)[];
  readonly bits: number = 0;
  readonly around: Surroundings;
  private readonly savings: readonly number[];

  constructor(
    private readonly phonology: Phonology,
    readonly above: Layer,
    readonly below: Layer,
  ) {
    this.around = phonology.environments.around(above);
    const isThere = new Uint8Array(phonology.prices.rarities.length).fill(1, GAP, GAP + 1);
    for (let column = 0; column < above.length; column++)
      if (above[column]! > GAP) isThere[above[column]!] = 1;
    this.outcomes = Array.from(isThere, (there, from) =>
      there ? outcomesOf(phonology, from, above, below, this.around) : undefined,
    );
    this.savings = savingsIn(this.outcomes);
    for (const from of this.outcomes.keys()) this.bits += this.bitsOf(from);
  }

  bitsOf(from: number): number {
    return (this.outcomes[from]?.bits ?? 0) - this.savings[from]!;
  }

  /** What the branch would cost with other outcomes for some sounds. */
  bitsWith(others: ReadonlyMap<number, Outcomes>): number {
    const outcomes = this.outcomes.map((own, from) => others.get(from) ?? own);
    return savingsIn(outcomes).reduce((sum, saving, from) => sum + (outcomes[from]?.bits ?? 0) - saving, 0);
  }

  /** What a sound would be subject to in one column. */
  at(from: number, column: number, around = this.around): Outcomes {
    this.outcomes[from] ??= new Outcomes(this.phonology, from, around, noSightings());
    return this.outcomes[from].where(around, placeOf(column));
  }
}
