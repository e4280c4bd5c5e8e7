import { derive } from "../../derivation/derivation.ts";
import type { Site } from "../../learning/environment.ts";
import type { Coded } from "../../phonology/inventory.ts";
import type { CompiledRule } from "../../rules/engine.ts";
import { LEXICON_BITS } from "../../tuning.ts";
import type { TheoryScorer } from "./theory.ts";

/** A place where an operation would change a form, and what it would put there. */
interface Opening {
  readonly start: number;
  readonly end: number;
  readonly text: Coded;
}

function openingsIn(form: Coded, open: CompiledRule): Opening[] {
  const openings: Opening[] = [];
  for (let start = 0; start <= form.length; start++) {
    const changed = open.rewriteAt(form, start);
    if (changed === undefined || changed === form) continue;
    const end = open.endAt(form, start)!;
    openings.push({ start, end, text: changed.slice(start, changed.length - (form.length - end)) });
  }
  return openings;
}

function rewritten(form: Coded, openings: readonly Opening[]): Coded {
  let [result, copied] = ["", 0];
  for (const { start, end, text } of openings.toSorted((a, b) => a.start - b.start)) {
    if (start < copied) continue;
    result += form.slice(copied, start) + text;
    copied = end;
  }
  return result + form.slice(copied);
}

/** Weighs the places where one operation could apply, by what it would save in bits through the later laws. */
export class SiteWeigher {
  private readonly openings = new Map<Coded, readonly Opening[]>();
  private readonly errors: readonly number[];
  private readonly rowErrors: readonly number[];

  /** `open` is the operation with no condition, and `stages` the forms before each law and after the last. */
  constructor(
    private readonly scorer: TheoryScorer,
    private readonly open: CompiledRule,
    private readonly laws: readonly CompiledRule[],
    private readonly stages: readonly (readonly Coded[])[],
  ) {
    this.errors = stages.at(-1)!.map((output, cell) => scorer.error(cell, output));
    this.rowErrors = scorer.rows.map((cells) => cells.reduce((sum, cell) => sum + this.errors[cell]!, 0));
  }

  /** The sites in the forms that are still wrong. Of two that mend one fault, only the first to be met gains. */
  faultySites(at: number, backwards: boolean): Site[] {
    return this.errors.flatMap((error, cell) => (error > 0 ? this.weigh(cell, at, backwards) : []));
  }

  /** The sites in the forms that are right already. */
  soundSites(at: number): Site[] {
    return this.errors.flatMap((error, cell) => (error > 0 ? [] : this.weigh(cell, at, false)));
  }

  private weigh(cell: number, at: number, backwards: boolean): Site[] {
    const { scorer, laws } = this;
    const word = this.stages[at]![cell]!;
    if (!this.openings.has(word)) this.openings.set(word, openingsIn(word, this.open));
    const openings = this.openings.get(word)!;
    const taken: Opening[] = [];
    const errorWith = (opening: Opening) =>
      scorer.error(cell, derive(laws, rewritten(word, [...taken, opening]), at));
    const savings = new Map<Opening, number>();
    let error = this.errors[cell]!;
    for (const opening of backwards ? openings.toReversed() : openings) {
      const saving = error > 0 ? error - errorWith(opening) : 0;
      if (saving < 1e-9) continue;
      taken.push(opening);
      savings.set(opening, saving);
      error -= saving;
    }
    const rowError = this.rowErrors[scorer.hidden.cells[cell]!.row]!;
    return openings.map((opening) => {
      const saving = savings.get(opening) ?? Math.min(0, error - errorWith(opening));
      const share = saving > 0 ? 1 / rowError : 1;
      const gain = saving * (LEXICON_BITS.correction + LEXICON_BITS.irregular * share);
      return {
        word,
        start: opening.start,
        end: opening.end,
        gain: Math.max(gain, 0),
        harm: Math.max(-gain, 0),
      };
    });
  }
}
