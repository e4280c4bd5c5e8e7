import { spaced, type Word } from "../../phonology/word.ts";
import type { Entries, Theory } from "../hidden/hidden-forms.ts";
import { cheapest } from "../hidden/theory.ts";
import type { TheoryEditor } from "../hidden/theory-editor.ts";
import { commonest, type Inflections, SIDES, type Side } from "./inflections.ts";

type Guess = (side: Side, column: number) => string;

/** The longest run of segments that every form has, as where it starts in each, and its length. */
function coreOf(forms: readonly Word[]) {
  const [first] = forms;
  for (let length = Math.min(...forms.map((form) => form.length)); length > 0; length--)
    for (let start = 0; start + length <= first!.length; start++) {
      const begins = (form: Word, at: number) =>
        first!.slice(start, start + length).every((segment, i) => form[at + i] === segment);
      const starts = forms.map((form) => form.findIndex((_, at) => begins(form, at)));
      if (!starts.includes(-1)) return { starts, length };
    }
  return undefined;
}

/** Compares along the rows: an affix is what is most often left around the part that a row's forms share. */
function leftOvers({ cells }: Inflections, rows: readonly (readonly number[])[]): Guess {
  const found = rows.flatMap((row) => {
    const core = row.length > 1 ? coreOf(row.map((cell) => cells[cell]!.surface)) : undefined;
    return (core?.starts ?? []).map((start, i) => {
      const { column, surface } = cells[row[i]!]!;
      return {
        column,
        prefix: spaced(surface.slice(0, start)),
        suffix: spaced(surface.slice(start + core!.length)),
      };
    });
  });
  return (side, column) =>
    commonest(found.filter((cut) => cut.column === column).map((cut) => cut[side]))[0]?.[0] ?? "";
}

/** Compares down the columns: an affix runs inwards for as long as most of a column's forms agree. */
function agreements({ cells, columns }: Inflections): Guess {
  return (side, column) => {
    const inwards = (word: Word) => (side === "prefix" ? word : word.toReversed());
    const forms = columns[column]!.map((cell) => inwards(cells[cell]!.surface));
    const affix: string[] = [];
    for (;;) {
      const [next] = commonest(forms.flatMap((form) => form.slice(affix.length, -1).slice(0, 1)));
      if (!next || next[1] < 2 || 2 * next[1] <= forms.length) return spaced(inwards(affix));
      affix.push(next[0]);
    }
  };
}

/** The affixes that describe the table best with no rule at all. The search revises them as it finds rules. */
export function firstAffixes(inflections: Inflections, editor: TheoryEditor): Entries {
  const settled = (entries: Entries) => editor.settle(editor.theory([], entries));
  const improved = (theory: Theory): Theory => {
    const best = cheapest([theory, ...inflections.recuts(theory).map(({ entries }) => settled(entries))]);
    return best === theory ? theory : improved(best);
  };
  const guesses = [leftOvers(inflections, editor.scorer.rows), agreements(inflections)].map((guess) =>
    Object.fromEntries(
      inflections.columns.flatMap((_, column) =>
        SIDES.map((side) => [inflections.keyOf(side, column), guess(side, column)]),
      ),
    ),
  );
  return cheapest(guesses.map((entries) => improved(settled(entries)))).entries;
}
