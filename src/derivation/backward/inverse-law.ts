import { groupBy } from "../../grouping.ts";
import type { Inventory } from "../../phonology/inventory.ts";
import type { Rule } from "../../rules/rule.ts";
import { Conditions } from "./conditions.ts";
import {
  type Arc,
  follow,
  Lattice,
  LatticeBuilder,
  LatticeTooLarge,
  MAX_NODES,
  type Node,
} from "./lattice.ts";
import { type Rewriting, tabulate } from "./rewritings.ts";
import { type Claim, SiteTracker, type TrackerState } from "./site-tracker.ts";

/** The forms that could have led to others. */
export interface Preimage {
  readonly lattice: Lattice;
  /** Whether no such form was left out. */
  readonly complete: boolean;
}

/** One way in which a law can have written a segment, or nothing: from what, and the state after it. */
interface Move extends Pick<Rewriting, "read" | "written"> {
  readonly to: TrackerState;
}

const NOTHING = -1;
const firstOf = (written: string) => (written === "" ? NOTHING : written.charCodeAt(0));
const codesOf = (segments: string) => segments.split("").map((unit) => unit.charCodeAt(0));

/** One law, readied to be undone on the words of the stage before it. */
export class InverseLaw {
  /** The sounds that a word can have after the law. */
  readonly soundsAfter: readonly number[];
  private readonly sounds: ReadonlySet<number>;
  private readonly marks: readonly number[];
  private readonly inserts: boolean;
  private readonly noSite: readonly Claim[];
  private readonly tracker: SiteTracker;
  private readonly byFirstWritten: ReadonlyMap<number, readonly Rewriting[]>;
  /** A word with none of these was left alone. Undefined if the law inserts, or can leave no trace. */
  private readonly signs: readonly number[] | undefined;
  /** By the id of a state, and then by one more than the first code that is written. */
  private readonly moves: (readonly Move[])[][] = [];
  private readonly endings: boolean[] = [];

  /** It restores at most `run` deletions in a row. */
  constructor(
    rule: Rule,
    inventory: Inventory,
    sounds: readonly number[],
    private readonly run: number,
  ) {
    const conditions = new Conditions(inventory, sounds);
    const { rewritings, noSite } = tabulate(rule, inventory, conditions, run);
    this.sounds = new Set(sounds);
    this.marks = conditions.marks;
    this.inserts = rule.target.length === 0;
    this.noSite = noSite;
    this.byFirstWritten = groupBy(rewritings, ({ written }) => firstOf(written));
    const claims = [...new Set(rewritings.map(({ claims }) => claims))].flat();
    this.tracker = new SiteTracker([...noSite, ...claims], this.marks);

    const alwaysRewritten = noSite.flatMap(({ where, unless }) =>
      where.flatMap(({ left, target, right }) =>
        unless.length + left.length + right.length === 0 && target.length === 1 ? target[0]!.codes : [],
      ),
    );
    const written = rewritings.flatMap(({ written }) => codesOf(written));
    this.soundsAfter = [
      ...new Set([...sounds.filter((code) => !alwaysRewritten.includes(code)), ...written]),
    ];
    if (!this.inserts && !this.byFirstWritten.has(NOTHING))
      this.signs = [...new Set([...written, ...rewritings.map(({ read }) => firstOf(read))])];
  }

  /**
   * The words that the law turns into one of these. It is exact but for conditions on syllables and places that are
   * found across a repeat, where it may have more.
   */
  undo(later: Lattice): Preimage {
    if (!later.start || this.signs?.every((code) => !later.sounds.has(code)))
      return { lattice: later, complete: true };
    const builder = new LatticeBuilder();
    const made = new Map<number, Node | null>();
    let complete = true;

    /** The endings that become those of `node`, after a beginning that left the law in `state`. */
    const before = (node: Node, state: TrackerState, restored: number): Node | null => {
      const key = (state.id * (this.run + 1) + restored) * MAX_NODES + node.id;
      const known = made.get(key);
      if (known !== undefined) return known;
      const arcs: Arc[] = [];
      let final = node.final && this.canEnd(state);
      const add = (read: string, rest: Node | null) => {
        if (!rest) return;
        if (read !== "") arcs.push(builder.path(read, rest));
        else {
          arcs.push(...rest.arcs);
          final ||= rest.final;
        }
      };
      for (const { code, to: next } of node.arcs)
        for (const { read, written, to } of this.movesFrom(state, code)) {
          const end = written.length === 1 ? next : follow(node, written);
          if (end) add(read, before(end, to, 0));
        }
      for (const { read, to } of this.movesFrom(state, NOTHING))
        if (restored < this.run) add(read, before(node, to, restored + 1));
        else complete = false;
      if (made.size > MAX_NODES) throw new LatticeTooLarge();
      const result = builder.node(final, arcs) ?? null;
      made.set(key, result);
      return result;
    };

    const start = before(later.start, this.tracker.start, 0);
    return { lattice: new Lattice(start ?? undefined), complete };
  }

  private movesFrom(state: TrackerState, first: number): readonly Move[] {
    this.moves[state.id] ??= [];
    const known = this.moves[state.id]!;
    known[first + 1] ??= this.findMoves(state, first);
    return known[first + 1]!;
  }

  private findMoves(state: TrackerState, first: number): Move[] {
    const { tracker, inserts } = this;
    const moves: Move[] = [];
    const add = (read: string, written: string, claimed: TrackerState | undefined) => {
      const to = codesOf(read).reduce((now, code) => now && tracker.read(now, code), claimed);
      if (to) moves.push({ read, written, to });
    };
    if (this.sounds.has(first)) {
      const kept = String.fromCharCode(first);
      // Only an insertion can begin at a mark.
      add(kept, kept, !inserts && this.marks.includes(first) ? state : this.withoutSite(state));
    }
    if (!state.inserted)
      for (const { read, written, claims } of this.byFirstWritten.get(first) ?? [])
        add(read, written, tracker.claim(state, claims, inserts));
    return moves;
  }

  private withoutSite(state: TrackerState): TrackerState | undefined {
    return state.inserted ? state : this.tracker.claim(state, this.noSite);
  }

  private canEnd(state: TrackerState): boolean {
    if (this.endings[state.id] === undefined) {
      const last = this.withoutSite(state);
      this.endings[state.id] = last !== undefined && this.tracker.canEnd(last);
    }
    return this.endings[state.id]!;
  }
}
