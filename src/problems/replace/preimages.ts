import { distance } from "fastest-levenshtein";
import type { Coded } from "../../phonology/inventory.ts";
import type { ProgramCascade } from "./cascade.ts";
import { type Program, run } from "./program.ts";

/** A word has exponentially many preimages, so only this many are made of each form, and `KEPT` go on. */
const MOST_UNDOINGS = 8;
const KEPT = 3;

/** The forms that a program may have turned into this one: each occurrence is its work, or was there before. */
function undoings(form: Coded, [from, to]: Program, start = 0): Coded[] {
  const at = to === "" ? -1 : form.indexOf(to, start);
  if (at < 0) return [form];
  const undone = undoings(
    form.slice(0, at) + from + form.slice(at + to.length),
    [from, to],
    at + from.length,
  );
  return undone.length >= MOST_UNDOINGS
    ? [...undone, form]
    : [...undone, ...undoings(form, [from, to], at + 1)];
}

/**
 * For each position in the cascade, what a word would have to be there for the later programs to finish it.
 * Of the many such forms, those nearest to what it is now are kept.
 */
export function preimages(cascade: ProgramCascade, word: number): Coded[][] {
  const { programs, stages, targets } = cascade;
  const wanted: Coded[][] = [];
  wanted[programs.length] = [targets[word]!];
  for (let at = programs.length - 1; at >= 0; at--) {
    const [program, later] = [programs[at]!, wanted[at + 1]!];
    wanted[at] = later;
    if (!later.some((form) => form.includes(program[1]))) continue;
    const remoteness = new Map<Coded, number>();
    for (const form of later)
      for (const earlier of undoings(form, program))
        remoteness.set(
          earlier,
          distance(earlier, stages[at]![word]!) + distance(run(earlier, ...program), form),
        );
    wanted[at] = [...remoteness.keys()]
      .sort((a, b) => remoteness.get(a)! - remoteness.get(b)!)
      .slice(0, KEPT);
  }
  return wanted;
}
