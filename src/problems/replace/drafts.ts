import type { Coded } from "../../phonology/inventory.ts";
import type { ProgramCascade } from "./cascade.ts";
import { candidatesFor, type Insertion, rank } from "./insertions.ts";
import { PLACE, priceOf } from "./price.ts";
import { LONGEST, type Program } from "./program.ts";
import { differences } from "./spans.ts";

/** What a leaf goal asks: a program that helps these words, perhaps in place of the one at `instead`. */
export type Question = { readonly witnesses: readonly number[]; readonly instead?: number };

export interface Bounds {
  readonly maxPrograms: number;
  readonly appendOnly: boolean;
  /** A character that no word or program has. */
  readonly spare: Coded;
}

/** Long words that have little in common offer thousands of candidates, none of them good. */
const JUDGED = 1000;

/** Of the best insertions, so many are fitted into the cascade, until `COMPARED` differ. `DRAFTS` go on. */
const FITTED = 40;
const COMPARED = 6;
const DRAFTS = 2;

/** Drops the programs that an insertion has made useless and, to make room for it, the least useful. */
function makeRoom(
  cascade: ProgramCascade,
  inserted: readonly Program[],
  maxPrograms: number,
): ProgramCascade {
  const { programs } = cascade;
  const errors = programs.map((program, at) =>
    inserted.includes(program) ? Infinity : cascade.errorWithout(at),
  );
  const least = Math.min(...errors);
  if (least === Infinity || (least > cascade.error && programs.length <= maxPrograms)) return cascade;
  return makeRoom(cascade.with(programs.toSpliced(errors.indexOf(least), 1)), inserted, maxPrograms);
}

/**
 * Text that a later program would rewrite again can pass that program as the spare character, and be written
 * last. No order of programs swaps two characters without this.
 */
function detours(cascade: ProgramCascade, witnesses: readonly number[], spare: Coded): ProgramCascade[] {
  const { programs, stages, targets } = cascade;
  return witnesses
    .flatMap((word) => differences(stages[0]![word]!, targets[word]!))
    .filter(([from, to]) => from !== "" && Math.max(from.length, to.length) <= LONGEST)
    .filter(([, to]) => programs.some(([rewritten]) => to.includes(rewritten)))
    .map(([from, to]) => cascade.with([[from, spare], ...programs, [spare, to]]));
}

const standing = ({ error, programs }: ProgramCascade) =>
  priceOf(programs) + (error > 0 ? error + PLACE * programs.length : 0);

/** The few best cascades that answer one question, each with one new replacement or one program moved. */
export function answers(
  cascade: ProgramCascade,
  { witnesses, instead }: Question,
  bounds: Bounds,
): ProgramCascade[] {
  const { maxPrograms, appendOnly, spare } = bounds;
  if (appendOnly && instead !== undefined) return [];
  const base = instead === undefined ? cascade : cascade.with(cascade.programs.toSpliced(instead, 1));
  // A spare character explains nothing, so it is brought in only where a plain program has been tried.
  const revising = instead !== undefined;
  const candidates = candidatesFor(base, witnesses)
    .filter(({ span }) => revising || span[1].length <= LONGEST)
    .slice(0, JUDGED);
  if (revising)
    candidates.unshift({ span: cascade.programs[instead]!, positions: base.stages.map(() => true) });

  const fit = ({ at, programs }: Insertion) => {
    const grown = base.with(base.programs.toSpliced(at, 0, ...programs));
    return appendOnly ? grown : makeRoom(grown, programs, maxPrograms);
  };
  const found = base !== cascade && base.error <= cascade.error ? [base] : [];
  const isNew = ({ outputs, programs }: ProgramCascade) =>
    [cascade, ...found].every(
      (other) =>
        programs.length < other.programs.length || outputs.some((form, i) => form !== other.outputs[i]),
    );
  const insertions = rank(base, candidates, spare, appendOnly ? base.programs.length : 0).filter(
    ({ programs }) => base.programs.length + programs.length <= maxPrograms + 1,
  );
  for (const insertion of insertions.slice(0, FITTED)) {
    const fitted = fit(insertion);
    if (fitted.programs.length <= maxPrograms && isNew(fitted) && found.push(fitted) >= COMPARED) break;
  }
  if (revising && base.programs.length + 2 <= maxPrograms)
    for (const detour of detours(base, witnesses, spare)) if (isNew(detour)) found.push(detour);
  const ranked = found.toSorted((a, b) => standing(a) - standing(b));
  // The one with the least error goes too, or saving places could crowd out every way forward.
  const nearest = ranked.toSorted((a, b) => a.error - b.error).slice(0, 1);
  return [...new Set([...ranked.slice(0, 1), ...nearest, ...ranked])].slice(0, DRAFTS);
}
