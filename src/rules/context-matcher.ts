import type { Coded } from "../phonology/inventory.ts";
import type { Context, Sound } from "./rule.ts";
import { SegmentTable, type SoundTables } from "./segment-table.ts";

/**
 * One side of an environment, read outward from the target. Bit n of a state says that the n-th place
 * may come next, so all ways of matching are followed at once and no context ever backtracks.
 */
export class ContextMatcher {
  /** The places that each segment fits. */
  private readonly fits: SegmentTable;
  private readonly boundary: SegmentTable;
  private readonly length: number;
  private readonly start: number;
  private edges = 0;
  private stars = 0;
  private skippable = 0;

  constructor(
    contexts: readonly Context[],
    private readonly step: 1 | -1,
    tables: SoundTables,
  ) {
    let boundaries = 0;
    const places = (step === 1 ? contexts : contexts.toReversed()).map(({ anyOf, repeat }, place) => {
      const bit = 1 << place;
      const sounds: Sound[] = [];
      for (const neighbour of anyOf) {
        if (neighbour.kind === "edge") this.edges |= bit;
        else if (neighbour.kind === "boundary") boundaries |= bit;
        else sounds.push(neighbour);
      }
      if (repeat) this.skippable |= bit;
      if (repeat === "star") this.stars |= bit;
      return tables.anyOf(sounds);
    });
    this.boundary = tables.boundary;
    this.fits = new SegmentTable((code) =>
      this.boundary.at(code)
        ? boundaries
        : places.reduce((bits, table, place) => bits | (table.at(code) << place), 0),
    );
    this.length = places.length;
    this.start = this.withSkips(1);
  }

  /** Whether the context stands in the word from index `from` outward. */
  matches(word: Coded, from: number, states = this.start): boolean {
    const done = 1 << this.length;
    for (let at = from, state = states; state !== 0; at += this.step) {
      if (state & done) return true;
      if (at < 0 || at >= word.length) return (this.advance(state & this.edges) & done) !== 0;
      const code = word.charCodeAt(at);
      state = this.advance(state & this.fits.at(code)) | (this.boundary.at(code) ? state : 0);
    }
    return false;
  }

  /**
   * In a context that matches, the index of the segment at a place (counted as written), or -1 if the place
   * holds an edge or a boundary. Each repeat takes as little as it can, so the nearest segment is found.
   */
  locate(word: Coded, from: number, written: number): number {
    const wanted = this.step === 1 ? written : this.length - 1 - written;
    for (let at = from, place = 0; at >= 0 && at < word.length; ) {
      const bit = 1 << place;
      if (this.skippable & bit && this.matches(word, at, this.withSkips(bit << 1))) {
        if (place++ === wanted) break;
        continue;
      }
      const code = word.charCodeAt(at);
      if (this.fits.at(code) & bit && this.matches(word, at + this.step, this.advance(bit))) {
        if (place === wanted) return this.boundary.at(code) ? -1 : at;
        if (!(this.stars & bit)) place++;
      }
      at += this.step;
    }
    return -1;
  }

  private advance(matched: number): number {
    return this.withSkips(((matched & ~this.stars) << 1) | (matched & this.stars));
  }

  private withSkips(state: number): number {
    let reached = state;
    for (let more = state & this.skippable; more !== 0; more = (more << 1) & this.skippable)
      reached |= more << 1;
    return reached;
  }
}
