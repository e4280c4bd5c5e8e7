import type { Coded, Inventory } from "../phonology/inventory.ts";
import { MORPHEME_BOUNDARY } from "../phonology/word.ts";
import type { Context } from "./rule.ts";
import { isSound } from "./rule.ts";
import { SegmentTable, SoundTables } from "./segment-table.ts";

/**
 * One side of an environment, read outward from the target. Bit n of a state says that the n-th place
 * may come next, so all ways of matching are followed at once and no context ever backtracks.
 */
export class ContextMatcher {
  /** The places that each segment fits. */
  private readonly fits: SegmentTable;
  private readonly mark: SegmentTable;
  private readonly length: number;
  private readonly start: number;
  private edges = 0;
  private syllableEdges = 0;
  private readonly roles = { onset: 0, coda: 0 };
  private readonly readsSyllables: boolean;
  private stars = 0;
  private skippable = 0;

  constructor(
    contexts: readonly Context[],
    private readonly step: 1 | -1,
    private readonly inventory: Inventory,
  ) {
    const tables = SoundTables.of(inventory);
    let boundaries = 0;
    const places = (step === 1 ? contexts : contexts.toReversed()).map(({ anyOf, repeat, role }, place) => {
      const bit = 1 << place;
      for (const { kind } of anyOf) {
        if (kind === "edge") this.edges |= bit;
        else if (kind === "boundary") boundaries |= bit;
        else if (kind === "syllableEdge") this.syllableEdges |= bit;
      }
      if (role) this.roles[role] |= bit;
      if (repeat) this.skippable |= bit;
      if (repeat === "star") this.stars |= bit;
      return tables.anyOf(anyOf.filter(isSound));
    });
    this.mark = tables.mark;
    this.fits = new SegmentTable((code) => {
      if (this.mark.at(code)) return inventory.segments[code] === MORPHEME_BOUNDARY ? boundaries : 0;
      return places.reduce((bits, table, place) => bits | (table.at(code) << place), 0);
    });
    this.length = places.length;
    this.readsSyllables = (this.syllableEdges | this.roles.onset | this.roles.coda) !== 0;
    this.start = this.withSkips(1);
  }

  /** Whether the context stands in the word from index `from` outward. */
  matches(word: Coded, from: number, states = this.start): boolean {
    const done = 1 << this.length;
    for (let at = from, state = states; state !== 0; at += this.step) {
      if (state & this.syllableEdges && this.atSyllableEdge(word, at)) state = this.pastSyllableEdges(state);
      if (state & done) return true;
      if (at < 0 || at >= word.length) return (this.advance(state & this.edges) & done) !== 0;
      state = this.advance(state & this.fitting(word, at)) | (this.mark.at(word.charCodeAt(at)) ? state : 0);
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
      const takesNothing =
        this.skippable & bit || (this.syllableEdges & bit && this.atSyllableEdge(word, at));
      if (takesNothing && this.matches(word, at, this.withSkips(bit << 1))) {
        if (place++ === wanted) break;
        continue;
      }
      if (this.fitting(word, at) & bit && this.matches(word, at + this.step, this.advance(bit))) {
        if (place === wanted) return this.mark.at(word.charCodeAt(at)) ? -1 : at;
        if (!(this.stars & bit)) place++;
      }
      at += this.step;
    }
    return -1;
  }

  private fitting(word: Coded, at: number): number {
    const code = word.charCodeAt(at);
    if (!this.readsSyllables || this.mark.at(code)) return this.fits.at(code);
    const { onset, coda } = this.roles;
    const role = this.inventory.roleAt(word, at);
    return this.fits.at(code) & ~((role === "onset" ? 0 : onset) | (role === "coda" ? 0 : coda));
  }

  /** Whether a syllable's edge lies just on the target's side of an index. */
  private atSyllableEdge(word: Coded, at: number): boolean {
    return this.inventory.syllables(word).edges[this.step === 1 ? at : at + 1]!;
  }

  private pastSyllableEdges(state: number): number {
    const further = state | this.advance(state & this.syllableEdges);
    return further === state ? state : this.pastSyllableEdges(further);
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
