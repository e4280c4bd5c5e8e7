import { EDGE, type Pattern, type Place } from "./conditions.ts";

/** A point in a pattern. That between its left context and its target has no place. */
interface Item {
  readonly id: number;
  readonly place?: Place;
  readonly next?: Item;
}

/** The end of every pattern. */
const MATCHED: Item = { id: 0 };

/** That a site begins at some point, or that none does: one of `where` matches there, and none of `unless`. */
export interface Claim {
  readonly isSite: boolean;
  readonly where: readonly Pattern[];
  readonly unless: readonly Pattern[];
}

/** A claim that waits on the rest of the word. */
interface Obligation {
  readonly isSite: boolean;
  readonly where: readonly Item[];
  readonly unless: readonly Item[];
}

/** All that the beginning of a word means for the sites of a law after it. */
export interface TrackerState {
  readonly id: number;
  /** The left contexts that are partly or wholly matched. */
  readonly left: readonly Item[];
  readonly obligations: readonly Obligation[];
  /** Whether this gap has had its insertion. The two sides of a boundary are one gap. */
  readonly inserted: boolean;
}

/** With the items that are reached by skipping optional places, in the order of their ids. */
function closure(items: readonly Item[]): Item[] {
  const all = new Set(items);
  for (const { place, next } of all) if (place?.repeat) all.add(next!);
  return all.has(MATCHED) ? [MATCHED] : [...all].sort((a, b) => a.id - b.id);
}

const idsOf = (items: readonly Item[]) => items.map(({ id }) => id).join();

/**
 * Reads a word from left to right, and holds it to claims about where the sites of a law begin. A method gives
 * undefined once a claim has proved false.
 */
export class SiteTracker {
  readonly start: TrackerState;
  /** A left context may begin anywhere, so these belong to every state. */
  private readonly beginnings: readonly Item[];
  /** For each list of patterns, the points at which their left contexts end. */
  private readonly sites = new Map<readonly Pattern[], Set<Item>>();
  private readonly states = new Map<string, TrackerState>();
  private items = 1;

  constructor(
    claims: readonly Claim[],
    private readonly marks: readonly number[],
  ) {
    const chain = (places: readonly Place[], end: Item) =>
      places.reduceRight((next, place): Item => ({ id: this.items++, place, next }), end);
    const beginnings: Item[] = [];
    for (const patterns of new Set(claims.flatMap(({ where, unless }) => [where, unless]))) {
      const sites = patterns.map(({ left, target, right }) => {
        const site = { next: chain([...target, ...right], MATCHED), id: this.items++ };
        beginnings.push(chain(left, site));
        return site;
      });
      this.sites.set(patterns, new Set(sites));
    }
    this.beginnings = closure(beginnings);
    this.start = this.read(this.state([], [], false)!, EDGE)!;
  }

  claim(state: TrackerState, claims: readonly Claim[], inserts = false): TrackerState | undefined {
    const left = [...this.beginnings, ...state.left];
    const ahead = (patterns: readonly Pattern[]) =>
      closure(left.filter((item) => this.sites.get(patterns)!.has(item)).map(({ next }) => next!));
    const added = claims.map(({ isSite, where, unless }) => ({
      isSite,
      where: ahead(where),
      unless: ahead(unless),
    }));
    return this.state(state.left, [...state.obligations, ...added], inserts || state.inserted);
  }

  read(state: TrackerState, code: number): TrackerState | undefined {
    const isMark = this.marks.includes(code);
    const advanced = (items: readonly Item[]) =>
      closure(
        items.flatMap((item) => {
          const { place, next } = item;
          const stays = isMark || item === MATCHED ? [item] : [];
          return place?.codes.includes(code) ? [...stays, place.repeat === "star" ? item : next!] : stays;
        }),
      );
    return this.state(
      advanced([...this.beginnings, ...state.left]),
      state.obligations.map(({ isSite, where, unless }) => ({
        isSite,
        where: advanced(where),
        unless: advanced(unless),
      })),
      isMark && state.inserted,
    );
  }

  /** Whether every claim holds if the word ends here. */
  canEnd(state: TrackerState): boolean {
    const last = this.read(state, EDGE);
    return (
      last?.obligations.every(
        ({ isSite, where, unless }) => isSite === (where[0] === MATCHED && unless[0] !== MATCHED),
      ) ?? false
    );
  }

  private state(
    left: readonly Item[],
    all: readonly Obligation[],
    inserted: boolean,
  ): TrackerState | undefined {
    const open = new Map<string, Obligation>();
    for (const obligation of all) {
      const { isSite, where, unless } = obligation;
      const fails = where.length === 0 || unless[0] === MATCHED;
      const holds = where[0] === MATCHED && unless.length === 0;
      if (!fails && !holds) open.set(`${isSite} ${idsOf(where)} ${idsOf(unless)}`, obligation);
      else if (isSite !== holds) return undefined;
    }
    const key = [inserted, idsOf(left), ...[...open.keys()].sort()].join(";");
    if (!this.states.has(key))
      this.states.set(key, { id: this.states.size, left, obligations: [...open.values()], inserted });
    return this.states.get(key);
  }
}
