import { groupBy } from "../../grouping.ts";
import { takePlace } from "../../phonology/feature-change.ts";
import { isVowel } from "../../phonology/features.ts";
import { stressMarkOf, withoutStress } from "../../phonology/stress.ts";
import type { Segment } from "../../phonology/word.ts";
import { neighbourSources, rewrite } from "../rewrite.ts";
import type { Neighbour, Output, Position, Rule } from "../rule.ts";
import { isSound } from "../rule.ts";
import { matchesSound } from "../sound.ts";
import { type Branch, TooManyCases } from "./step.ts";

const MOST_CASES = 6_000;
/** The most kinds of neighbour that a law may tell apart. */
export const MOST_NEIGHBOURS = 200;
const MOST_PAIRS = 100_000;

/** Segments between which the rest of a law sees no difference. None stands for an edge or a boundary. */
export type Group = readonly Segment[];

/** What a law does when the places that it draws on hold these groups. */
export interface Case extends Pick<Branch, "rewrites" | "inserted"> {
  readonly neighbours: readonly (readonly [Position, Group])[];
}

export const membersOf = (
  tests: readonly Neighbour[],
  alphabet: readonly Segment[],
  raw: boolean,
): Segment[] =>
  alphabet.filter((segment) => tests.some((test) => isSound(test) && matchesSound(test, segment, raw)));

const isAt = (a: Position, b: Position) => a.part === b.part && a.place === b.place;

/** Every way to choose one item for each place, where the choice may depend on those before. */
function choices<T>(places: number, itemsAt: (chosen: readonly T[]) => readonly T[], most: number): T[][] {
  let all: T[][] = [[]];
  for (let place = 0; place < places; place++) {
    const longer: T[][] = [];
    for (const chosen of all)
      for (const item of itemsAt(chosen)) if (longer.push([...chosen, item]) > most) throw new TooManyCases();
    all = longer;
  }
  return all;
}

/** Divides a law into the fewest cases in which each place of the target changes by itself. */
class Cases {
  private readonly members: Segment[][] = [];
  private readonly stressMoves: boolean;

  constructor(
    private readonly rule: Rule,
    private readonly alphabet: readonly Segment[],
    private readonly raw: boolean,
  ) {
    for (const place of rule.target) {
      if (place.kind === "same") {
        const first = new Set(this.members[place.place]!.map(this.bare));
        this.members.push(alphabet.filter((segment) => first.has(this.bare(segment))));
      } else this.members.push(membersOf(place.kind === "set" ? place.members : [place], alphabet, raw));
    }
    const mayBeVowel = (output: Output) =>
      output.kind !== "nothing" && (output.kind !== "segment" || isVowel(output.segment));
    this.stressMoves =
      !raw &&
      rule.target.length > 1 &&
      rule.change.some(mayBeVowel) &&
      this.members.some((members, place) => members.some(stressMarkOf) && !this.keepsStress(place));
  }

  all(): Case[] {
    const { rule } = this;
    const groups = this.members.map((members, place) => this.groups({ part: "target", place }, members));
    const fits = (group: Group, chosen: readonly Group[]) => {
      const place = rule.target[chosen.length]!;
      return place.kind !== "same" || this.bare(group[0]!) === this.bare(chosen[place.place]![0]!);
    };
    const targets = choices<Group>(
      groups.length,
      (chosen) => groups[chosen.length]!.filter((group) => fits(group, chosen)),
      MOST_CASES,
    );
    if (targets.length === 0) return [];

    const sources = neighbourSources(rule).filter(
      (source, at, all) => all.findIndex((other) => isAt(other, source)) === at,
    );
    const neighbours = sources.map((source) => {
      const { anyOf } = rule[source.part as "left" | "right"][source.place]!;
      const silent = !anyOf.every(isSound);
      return [...this.groups(source, membersOf(anyOf, this.alphabet, this.raw)), ...(silent ? [[]] : [])];
    });
    const most = Math.min(MOST_NEIGHBOURS, MOST_CASES / targets.length);
    const kinds = choices<Group>(sources.length, (chosen) => neighbours[chosen.length]!, most);
    if (kinds.length * targets.flat(2).length > MOST_PAIRS) throw new TooManyCases();

    return kinds.map((kind) => {
      const neighbour = (source: Position) => kind[sources.findIndex((other) => isAt(other, source))]![0];
      const write = (matched: readonly Segment[]) => rewrite(rule, matched, neighbour, this.raw);
      const where = { neighbours: sources.map((source, at) => [source, kind[at]!] as const) };
      if (rule.target.length === 0) return { ...where, rewrites: [], inserted: write([])[0]! };
      const rewrites = targets.map((target) => {
        const typical = target.map((group) => group[0]!);
        return target.map((group, place) =>
          group.map((segment) => [segment, write(typical.with(place, segment))[place]!] as const),
        );
      });
      return { ...where, rewrites };
    });
  }

  private readonly bare = (segment: Segment) => (this.raw ? segment : withoutStress(segment));

  private over(at: number): number {
    return Math.min(at, this.rule.target.length - 1);
  }

  /** Whether the output that takes the stress of this place is sure to stand over it. */
  private keepsStress(place: number): boolean {
    const { change } = this.rule;
    const own = change.flatMap((output, at) => {
      if (output.kind === "copy") return isAt(output.of, { part: "target", place }) ? this.over(at) : [];
      return at === place && (output.kind === "features" || output.kind === "place") ? at : [];
    });
    if (own.length > 0) return own.every((over) => over === place);
    return change.some(
      (output, at) => this.over(at) === place && output.kind === "segment" && isVowel(output.segment),
    );
  }

  private groups(source: Position, members: readonly Segment[]): Group[] {
    const { target, change } = this.rule;
    const place = source.part === "target" ? source.place : -1;
    const test = target[place];
    const drawnOn = (kind: "copy" | "place") =>
      change.flatMap((output, at) =>
        output.kind === kind && isAt(output.of, source) && !(test && this.over(at) === place) ? at : [],
      );
    const repeated =
      test?.kind === "same" || target.some((other) => other.kind === "same" && other.place === place);
    const whole = repeated || drawnOn("copy").length > 0;
    const takers = [...new Set(drawnOn("place").flatMap((at) => this.members[at]!.map(this.bare)))];
    if (takers.length * members.length > MOST_PAIRS) throw new TooManyCases();
    const mapped = test?.kind === "set" && change[place]?.kind === "mapping" ? test.members : [];
    const prosody = (segment: Segment) =>
      `${stressMarkOf(segment)}${isVowel(segment)}${mapped.findIndex((member) => matchesSound(member, segment))}`;
    const groups = groupBy(members, (segment) => {
      const bare = this.bare(segment);
      const sound = whole ? bare : takers.map((taker) => takePlace(taker, bare)).join(" ");
      return test && this.stressMoves ? `${prosody(segment)} ${sound}` : sound;
    });
    return [...groups.values()];
  }
}

/** None if the law's target is not in the alphabet. */
export const casesOf = (rule: Rule, alphabet: readonly Segment[], raw: boolean): Case[] =>
  new Cases(rule, alphabet, raw).all();
