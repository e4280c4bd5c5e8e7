import { CONFIDENCE } from "../../../tuning.ts";
import { ABSENT, GAP } from "../comparison/sounds.ts";
import { TONE } from "../model/ancestor.ts";
import type { History } from "../model/history.ts";
import { irregularShare } from "../model/irregularity.ts";
import type { Belief } from "../revision/words.ts";
import type { OtherReading } from "./readings.ts";

/** The chance that each column of a protoform is right, and that all are, tones aside. */
export interface Confidence {
  readonly ofSounds: readonly number[];
  readonly ofForm: number;
}

export const rounded = (share: number): number => Math.round(100 * share) / 100;

const againstOdds = (logOdds: number) => 1 / (1 + Math.exp(logOdds));

/**
 * The model's own belief is near 1 almost everywhere, since it takes its changes, tree and alignment for granted. So
 * the chance of an error is a logistic regression on that belief and on other signs, fitted to known protoforms.
 */
export function confidencesIn(
  history: History,
  beliefs: readonly (readonly Belief[])[],
  readings: readonly OtherReading[],
): Confidence[] {
  const {
    model: { sets, kinds },
    root,
  } = history;
  const expected = history.expectedOfDaughters();
  const shareUnlike = (column: number, soundIn: (language: number) => number) => {
    const reflexes = [...sets.reflexesAt(column).entries()].filter(([, sound]) => sound !== ABSENT);
    return (
      reflexes.filter(([language, sound]) => sound !== soundIn(language)).length / (reflexes.length || 1)
    );
  };
  const isCounted = (column: number) => root[column]! >= GAP && kinds[root[column]!] !== TONE;
  const counted = [...root.keys()].filter(isCounted);
  const changed =
    counted.reduce((sum, column) => sum + shareUnlike(column, () => root[column]!), 0) / counted.length;
  const ofFamily =
    CONFIDENCE.base + CONFIDENCE.noise * Math.log(irregularShare(sets)) + CONFIDENCE.changed * changed;
  const margins = new Float64Array(root.length).fill(Infinity);
  for (const { columns, bits } of readings)
    for (const column of columns) margins[column] = Math.min(margins[column]!, bits);
  const open = new Set(readings.flatMap(({ isOpen, columns }) => (isOpen ? columns : [])));

  return beliefs.map((own, set) => {
    const columns = sets.columnsOf(set);
    const ofSounds = columns.map((column, at) => {
      const { states, chances } = own[at]!;
      const chance = againstOdds(
        ofFamily +
          CONFIDENCE.rivals * (1 - chances[states.indexOf(root[column]!)]!) +
          CONFIDENCE.irregular * shareUnlike(column, (language) => expected[language]![column]!) +
          CONFIDENCE.otherReading * againstOdds(margins[column]! / CONFIDENCE.margin),
      );
      return open.has(column) ? Math.min(chance, CONFIDENCE.open) : chance;
    });
    return {
      ofSounds,
      ofForm: ofSounds.reduce((all, chance, at) => (isCounted(columns[at]!) ? all * chance : all), 1),
    };
  });
}
