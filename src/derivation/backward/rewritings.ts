import { checkLimit } from "../../limits.ts";
import type { Coded, Inventory } from "../../phonology/inventory.ts";
import { neighbourSources, rewrite } from "../../rules/rewrite.ts";
import type { Position, Rule } from "../../rules/rule.ts";
import { variantsOf } from "../../rules/variants.ts";
import type { Conditions, Pattern } from "./conditions.ts";
import type { Claim } from "./site-tracker.ts";

/** One thing that a law can do at a site. */
export interface Rewriting {
  readonly read: Coded;
  readonly written: Coded;
  /** What must hold where it begins. Rewritings with the same claims share the list. */
  readonly claims: readonly Claim[];
}

export interface LawTable {
  readonly rewritings: readonly Rewriting[];
  /** What must hold at each point outside the sites. */
  readonly noSite: readonly Claim[];
}

/** Every string of one choice from each list. */
export const concatenations = (choices: readonly (readonly Coded[])[]): Coded[] =>
  choices.reduce<Coded[]>((heads, tails) => heads.flatMap((head) => tails.map((tail) => head + tail)), [""]);

const units = (codes: readonly number[]) => codes.map((code) => String.fromCharCode(code));

/** Every row of up to `longest` of some segments, the empty one too. */
export const rowsOf = (codes: readonly number[], longest: number): Coded[] =>
  Array.from({ length: longest + 1 }, (_, length) =>
    concatenations(new Array(length).fill(units(codes))),
  ).flat();

/** What the targets of some patterns can read, with any of `between` between two places. */
function readings(patterns: readonly Pattern[], between: readonly Coded[]): Set<Coded> {
  const targets = new Map(patterns.map(({ target }) => [target.map(({ codes }) => codes).join(";"), target]));
  const choices = [...targets.values()].map((target) =>
    target.flatMap(({ codes }, place) => (place > 0 ? [between, units(codes)] : [units(codes)])),
  );
  const count = choices.reduce((sum, lists) => sum + lists.reduce((ways, { length }) => ways * length, 1), 0);
  checkLimit("targetSequences", count, "A law");
  return new Set(choices.flatMap(concatenations));
}

/** Lists what a law does to the sounds of one stage. A site may have up to `run` marks between two of its places. */
export function tabulate(rule: Rule, inventory: Inventory, conditions: Conditions, run: number): LawTable {
  const rewritings: Rewriting[] = [];
  const noSite: Claim[] = [];
  const variants = variantsOf(rule);
  const environments = 1 + (rule.or?.length ?? 0);
  // The variants for one setting of the variables come together, and differ only in their environments.
  for (let first = 0; first < variants.length; first += environments) {
    const variant = variants[first]!;
    const where = conditions.of(variant.target, variants.slice(first, first + environments));
    const unless = conditions.of(variant.target, variant.except ?? []);
    for (const { patterns, found } of byNeighbours(variant, where.possible, conditions)) {
      const claims = [...noSite, { isSite: true, where: patterns, unless: unless.certain }];
      const neighbour = (source: Position) => inventory.segments[found.get(keyOf(source)) ?? -1];
      for (const read of readings(patterns, rowsOf(conditions.marks, run))) {
        const site = inventory.decode(read);
        const isMark = (at: number) => conditions.marks.includes(read.charCodeAt(at));
        const sounds = site.filter((_, at) => !isMark(at));
        const places = rewrite(variant, sounds, neighbour, inventory.raw);
        const written =
          read === "" ? places[0]! : site.flatMap((mark, at) => (isMark(at) ? mark : places.shift()!));
        rewritings.push({ read, written: inventory.encode(written), claims });
      }
    }
    noSite.push({ isSite: false, where: where.certain, unless: unless.possible });
  }
  return { rewritings, noSite };
}

const keyOf = ({ part, place }: Position) => `${part} ${place}`;

/** A law that copies from its environment has a case for each choice of the segments that it finds there. */
function byNeighbours(rule: Rule, patterns: readonly Pattern[], conditions: Conditions) {
  const sources = new Map(neighbourSources(rule).map((source) => [keyOf(source), source]));
  let cases = [{ patterns, found: new Map<string, number | undefined>() }];
  for (const [key, source] of sources)
    cases = cases.flatMap(({ patterns, found }) =>
      conditions.bySource(patterns, source).map(({ code, patterns }) => ({
        patterns,
        found: new Map(found).set(key, code),
      })),
    );
  return cases;
}
