import type { Coded, Inventory } from "../phonology/inventory.ts";
import { withoutStress } from "../phonology/stress.ts";
import { MORPHEME_BOUNDARY } from "../phonology/word.ts";
import { ContextMatcher } from "./context-matcher.ts";
import { neighbourSources, rewrite } from "./rewrite.ts";
import type { Rule, Source } from "./rule.ts";
import { type SegmentTable, SoundTables } from "./segment-table.ts";

/** Indexes into the word, boundaries counted. An insertion's site is empty. */
export interface Site {
  readonly start: number;
  readonly end: number;
}

export interface CompiledRule {
  /** The word itself, if the rule has no site in it. */
  apply(word: Coded): Coded;
  /** Where the rule applies, left to right, whether or not it changes anything there. */
  sites(word: Coded): Site[];
  /** The end of the site that begins at `start`, if the rule matches there, whatever sites it overlaps. */
  endAt(word: Coded, start: number): number | undefined;
  /** The word with that one site rewritten. */
  rewriteAt(word: Coded, start: number): Coded | undefined;
}

const NONE = -1;

class Engine implements CompiledRule {
  private readonly boundary: SegmentTable;
  /** For each place of the target its test, or the earlier place that it repeats. */
  private readonly target: readonly (SegmentTable | number)[];
  private readonly first: SegmentTable | undefined;
  private readonly left: ContextMatcher | undefined;
  private readonly right: ContextMatcher | undefined;
  private readonly sources: readonly Source[];
  /** What has been written, by the segments that it depends on. */
  private readonly written = new Map<string, Coded>();
  /** The codes of the target, and the end of the site, that `find` last found. */
  private readonly matched: number[] = [];
  private end = 0;

  constructor(
    private readonly rule: Rule,
    private readonly inventory: Inventory,
  ) {
    const tables = SoundTables.of(inventory);
    this.boundary = tables.boundary;
    this.target = rule.target.map((place) =>
      place.kind === "same" ? place.place : tables.anyOf(place.kind === "set" ? place.members : [place]),
    );
    this.first = this.target[0] as SegmentTable | undefined;
    this.left = rule.left.length > 0 ? new ContextMatcher(rule.left, -1, tables) : undefined;
    this.right = rule.right.length > 0 ? new ContextMatcher(rule.right, 1, tables) : undefined;
    this.sources = neighbourSources(rule);
  }

  apply(word: Coded): Coded {
    let start = this.find(word, 0);
    if (start === NONE) return word;
    let result = "";
    let copied = 0;
    for (; start !== NONE; start = this.find(word, this.resumeAt(word))) {
      result += word.slice(copied, start) + this.replacement(word, start, this.end);
      copied = this.end;
    }
    return result + word.slice(copied);
  }

  sites(word: Coded): Site[] {
    const sites: Site[] = [];
    for (let start = this.find(word, 0); start !== NONE; start = this.find(word, this.resumeAt(word)))
      sites.push({ start, end: this.end });
    return sites;
  }

  endAt(word: Coded, start: number): number | undefined {
    const { first } = this;
    if (first === undefined) {
      for (let at = start - 1; at >= 0 && this.boundary.at(word.charCodeAt(at)) !== 0; at--)
        if (this.isSite(word, at, at)) return undefined;
      return this.isSite(word, start, start) ? start : undefined;
    }
    if (start >= word.length || first.at(word.charCodeAt(start)) === 0) return undefined;
    return this.isSite(word, start, this.endOfTarget(word, start)) ? this.end : undefined;
  }

  rewriteAt(word: Coded, start: number): Coded | undefined {
    const end = this.endAt(word, start);
    if (end === undefined) return undefined;
    return word.slice(0, start) + this.replacement(word, start, end) + word.slice(end);
  }

  /** The start of the first site at or after `from`. */
  private find(word: Coded, from: number): number {
    const { first } = this;
    if (first === undefined) {
      for (let at = from; at <= word.length; at++) if (this.isSite(word, at, at)) return at;
    } else {
      for (let at = from; at < word.length; at++)
        if (first.at(word.charCodeAt(at)) !== 0 && this.isSite(word, at, this.endOfTarget(word, at)))
          return at;
    }
    return NONE;
  }

  private isSite(word: Coded, start: number, end: number): boolean {
    this.end = end;
    return (
      end !== NONE &&
      (this.right === undefined || this.right.matches(word, end)) &&
      (this.left === undefined || this.left.matches(word, start - 1))
    );
  }

  private endOfTarget(word: Coded, start: number): number {
    const { target, matched } = this;
    matched[0] = word.charCodeAt(start);
    let at = start + 1;
    for (let place = 1; place < target.length; place++, at++) {
      at = this.pastBoundaries(word, at);
      if (at === word.length) return NONE;
      const code = word.charCodeAt(at);
      const test = target[place]!;
      if (typeof test === "number" ? !this.alike(matched[test]!, code) : test.at(code) === 0) return NONE;
      matched[place] = code;
    }
    return at;
  }

  private alike(a: number, b: number): boolean {
    const { segments, raw } = this.inventory;
    return a === b || (!raw && withoutStress(segments[a]!) === withoutStress(segments[b]!));
  }

  private pastBoundaries(word: Coded, from: number): number {
    let at = from;
    while (at < word.length && this.boundary.at(word.charCodeAt(at)) !== 0) at++;
    return at;
  }

  /** The two sides of a boundary are one gap, which takes one insertion. */
  private resumeAt(word: Coded): number {
    return this.first === undefined ? this.pastBoundaries(word, this.end) + 1 : this.end;
  }

  private replacement(word: Coded, start: number, end: number): Coded {
    let key = word.slice(start, end);
    for (const source of this.sources) key += word[this.locate(word, start, end, source)] ?? "\uffff";
    let replacement = this.written.get(key);
    if (replacement === undefined) {
      replacement = this.write(word, start, end);
      this.written.set(key, replacement);
    }
    return replacement;
  }

  private locate(word: Coded, start: number, end: number, { part, place }: Source): number {
    return part === "left" ? this.left!.locate(word, start - 1, place) : this.right!.locate(word, end, place);
  }

  /** Boundaries inside the site stay between the places that they parted. */
  private write(word: Coded, start: number, end: number): Coded {
    const { inventory } = this;
    const site = inventory.decode(word.slice(start, end));
    const isSound = (segment: string) => inventory.raw || segment !== MORPHEME_BOUNDARY;
    const neighbour = (source: Source) =>
      inventory.segments[word.charCodeAt(this.locate(word, start, end, source))];
    const places = rewrite(this.rule, site.filter(isSound), neighbour, inventory.raw);
    if (site.length <= 1) return inventory.encode(places[0]!);
    return inventory.encode(site.flatMap((segment) => (isSound(segment) ? places.shift()! : segment)));
  }
}

/** Readies a well-formed rule for the words of an inventory, which may grow afterwards. */
export const compileRule = (rule: Rule, inventory: Inventory): CompiledRule => new Engine(rule, inventory);
