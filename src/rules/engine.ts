import type { Coded, Inventory } from "../phonology/inventory.ts";
import type { Role } from "../phonology/syllables.ts";
import { isMark } from "../phonology/word.ts";
import { areAlike, EnvironmentMatcher } from "./environment-matcher.ts";
import { neighbourSources, rewrite } from "./rewrite.ts";
import type { Position, Rule } from "./rule.ts";
import { soundsOfTarget } from "./rule.ts";
import { type SegmentTable, SoundTables } from "./segment-table.ts";
import { variantsOf } from "./variants.ts";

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
  /** Adds to a list the label, the start and the end of each place where the rule matches, overlapping ones too. */
  collect(word: Coded, label: number, list: number[]): void;
  /** The end of the site that begins at `start`, if the rule matches there, whatever sites it overlaps. */
  endAt(word: Coded, start: number): number | undefined;
  /** Whether there is a site there, and the rule writes something else in it. */
  changesAt(word: Coded, start: number): boolean;
  /** The word with that one site rewritten. */
  rewriteAt(word: Coded, start: number): Coded | undefined;
}

const NONE = -1;

/** A rule with one environment and no variables. */
class Variant {
  private readonly mark: SegmentTable;
  /** For each place of the target its test, or the earlier place that it repeats. */
  private readonly target: readonly (SegmentTable | number)[];
  private readonly roles: readonly (Role | undefined)[] | undefined;
  private readonly where: EnvironmentMatcher;
  private readonly exceptions: readonly EnvironmentMatcher[];
  private readonly sources: readonly Position[];
  /** What has been written, by the segments that it depends on. */
  private readonly written = new Map<string, Coded>();
  /** The same by code, for the usual law that depends on one segment. */
  private readonly writtenFor: (Coded | undefined)[] = [];
  /** The codes of the target that was last tried. */
  private readonly matched: number[] = [];

  constructor(
    private readonly rule: Rule,
    private readonly inventory: Inventory,
  ) {
    const tables = SoundTables.of(inventory);
    this.mark = tables.mark;
    this.target = rule.target.map((place) =>
      place.kind === "same" ? place.place : tables.anyOf(soundsOfTarget(place)),
    );
    this.roles = rule.target.some(({ role }) => role) ? rule.target.map(({ role }) => role) : undefined;
    this.where = new EnvironmentMatcher(rule, inventory);
    this.exceptions = (rule.except ?? []).map((exception) => new EnvironmentMatcher(exception, inventory));
    this.sources = neighbourSources(rule);
  }

  /** The end of the site that begins at `start`, or NONE. */
  endAt(word: Coded, start: number): number {
    const { target, matched, roles } = this;
    let end = start;
    for (let place = 0; place < target.length; place++, end++) {
      if (place > 0) end = pastMarks(this.mark, word, end);
      if (end >= word.length) return NONE;
      const code = word.charCodeAt(end);
      const test = target[place]!;
      if (typeof test === "number" ? !areAlike(this.inventory, matched[test]!, code) : test.at(code) === 0)
        return NONE;
      matched[place] = code;
    }
    if (!this.where.matches(word, start, end) || (roles && !this.hasRoles(word, start))) return NONE;
    for (let at = 0; at < this.exceptions.length; at++)
      if (this.exceptions[at]!.matches(word, start, end)) return NONE;
    return end;
  }

  private hasRoles(word: Coded, start: number): boolean {
    let at = start - 1;
    return this.roles!.every((role) => {
      at = pastMarks(this.mark, word, at + 1);
      return !role || this.inventory.roleAt(word, at) === role;
    });
  }

  replacement(word: Coded, start: number, end: number): Coded {
    if (end === start + 1 && this.sources.length === 0) {
      this.writtenFor[word.charCodeAt(start)] ??= this.write(word, start, end);
      return this.writtenFor[word.charCodeAt(start)]!;
    }
    let key = word.slice(start, end);
    for (const source of this.sources) key += word[this.where.locate(word, start, end, source)] ?? "\uffff";
    let replacement = this.written.get(key);
    if (replacement === undefined) {
      replacement = this.write(word, start, end);
      this.written.set(key, replacement);
    }
    return replacement;
  }

  /** Boundaries and dots inside the site stay between the places that they parted. */
  private write(word: Coded, start: number, end: number): Coded {
    const { inventory } = this;
    const site = inventory.decode(word.slice(start, end));
    const isRewritten = (segment: string) => inventory.raw || !isMark(segment);
    const neighbour = (source: Position) =>
      inventory.segments[word.charCodeAt(this.where.locate(word, start, end, source))];
    const places = rewrite(this.rule, site.filter(isRewritten), neighbour, inventory.raw);
    if (site.length <= 1) return inventory.encode(places[0]!);
    return inventory.encode(site.flatMap((segment) => (isRewritten(segment) ? places.shift()! : segment)));
  }
}

function pastMarks(mark: SegmentTable, word: Coded, from: number): number {
  let at = from;
  while (at < word.length && mark.at(word.charCodeAt(at)) !== 0) at++;
  return at;
}

class Engine implements CompiledRule {
  private readonly mark: SegmentTable;
  private readonly variants: readonly Variant[];
  /** The segments with which a site can begin. Undefined for an insertion. */
  private readonly first: SegmentTable | undefined;
  /** The variant that matched, and the end of its site, when `isSite` last held. */
  private variant: Variant;
  private end = 0;

  constructor(rule: Rule, inventory: Inventory) {
    const tables = SoundTables.of(inventory);
    const variants = variantsOf(rule);
    this.mark = tables.mark;
    this.variants = variants.map((variant) => new Variant(variant, inventory));
    this.variant = this.variants[0]!;
    this.first = rule.target[0] && tables.anyOf(variants.flatMap(({ target }) => soundsOfTarget(target[0]!)));
  }

  apply(word: Coded): Coded {
    let start = this.find(word, 0);
    if (start === NONE) return word;
    let result = "";
    let copied = 0;
    for (; start !== NONE; start = this.find(word, this.resumeAt(word))) {
      result += word.slice(copied, start) + this.variant.replacement(word, start, this.end);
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

  collect(word: Coded, label: number, list: number[]): void {
    for (
      let start = this.find(word, 0);
      start !== NONE;
      start = this.find(word, this.first ? start + 1 : this.resumeAt(word))
    )
      list.push(label, start, this.end);
  }

  endAt(word: Coded, start: number): number | undefined {
    if (this.first === undefined)
      for (let at = start - 1; at >= 0 && this.mark.at(word.charCodeAt(at)) !== 0; at--)
        if (this.isSite(word, at)) return undefined;
    return this.isSite(word, start) ? this.end : undefined;
  }

  changesAt(word: Coded, start: number): boolean {
    const end = this.endAt(word, start);
    return end !== undefined && this.variant.replacement(word, start, end) !== word.slice(start, end);
  }

  rewriteAt(word: Coded, start: number): Coded | undefined {
    const end = this.endAt(word, start);
    if (end === undefined) return undefined;
    return word.slice(0, start) + this.variant.replacement(word, start, end) + word.slice(end);
  }

  /** The start of the first site at or after `from`. */
  private find(word: Coded, from: number): number {
    const { first } = this;
    if (first === undefined) {
      for (let at = from; at <= word.length; at++) if (this.isSite(word, at)) return at;
    } else {
      for (let at = from; at < word.length; at++)
        if (first.at(word.charCodeAt(at)) !== 0 && this.isSite(word, at)) return at;
    }
    return NONE;
  }

  private isSite(word: Coded, start: number): boolean {
    for (let at = 0; at < this.variants.length; at++) {
      const variant = this.variants[at]!;
      this.end = variant.endAt(word, start);
      if (this.end === NONE) continue;
      this.variant = variant;
      return true;
    }
    return false;
  }

  /** The two sides of a boundary are one gap, which takes one insertion. */
  private resumeAt(word: Coded): number {
    return this.first === undefined ? pastMarks(this.mark, word, this.end) + 1 : this.end;
  }
}

/** Readies a well-formed rule for the words of an inventory, which may grow afterwards. */
export const compileRule = (rule: Rule, inventory: Inventory): CompiledRule => new Engine(rule, inventory);
