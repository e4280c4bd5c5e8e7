import { groupBy, tally } from "../grouping.ts";
import type { Word } from "../phonology/word.ts";
import { spaced } from "../phonology/word.ts";
import { GRADES } from "../tuning.ts";
import type { Difference } from "./differences.ts";

/** A change that no law makes, in two or more protoforms. */
export interface Pattern {
  readonly from: string;
  readonly to: string;
  /** A neighbour that it always has, more often than chance would give. Without one, it is sporadic. */
  readonly left?: string;
  readonly right?: string;
  readonly words: readonly number[];
  /** In how many places it happens, out of how many that the cognates have. For an added sound these are words. */
  readonly places: number;
  readonly outOf: number;
}

interface Row {
  readonly word: number;
  readonly etymon: string;
  readonly output: Word;
  readonly faults: readonly Difference[];
}

export const changeKey = ({ from, to }: Pick<Difference, "from" | "to">) => `${from}\t${to}`;

/** How often some stretches stand in the forms, where `#` is an edge. The empty one stands once in each. */
function placesWith(stretches: readonly string[], forms: readonly Word[]): Map<string, number> {
  const wanted = new Set(stretches);
  const lengths = [...new Set(stretches.map((stretch) => stretch.split(" ").length))];
  const inForm = (form: Word) => {
    const edged = ["#", ...form, "#"];
    const all = lengths.flatMap((length) =>
      edged.slice(length - 1).map((_, at) => spaced(edged.slice(at, at + length))),
    );
    return all.filter((stretch) => wanted.has(stretch) && stretch !== "#");
  };
  return tally(forms.flatMap(inForm)).set("", forms.length).set("#", forms.length);
}

const shared = (values: string[]) => (new Set(values).size === 1 ? values[0] : undefined);

export function patternsIn(rows: readonly Row[]): Pattern[] {
  const all = rows.flatMap(({ faults, word, etymon }) => faults.map((fault) => ({ ...fault, word, etymon })));
  const changes = [...groupBy(all, changeKey).values()]
    .map((group) => {
      const [left, right] = (["left", "right"] as const).map((side) =>
        shared(group.map((fault) => fault[side])),
      );
      const { from, to } = group[0]!;
      const frames = [{}, { left }, { right }, { left, right }].map(
        (frame: Pick<Pattern, "left" | "right">) => ({
          frame,
          stretch: [frame.left, from, frame.right].filter(Boolean).join(" "),
        }),
      );
      const etyma = new Set(group.map(({ etymon }) => etymon)).size;
      return {
        from,
        to,
        frames,
        etyma,
        places: group.length,
        words: [...new Set(group.map(({ word }) => word))],
      };
    })
    .filter(({ etyma }) => etyma >= 2);
  const counts = placesWith(
    changes.flatMap(({ frames }) => frames.map(({ stretch }) => stretch)),
    rows.map(({ output }) => output),
  );
  const gaps = rows.reduce((sum, { output }) => sum + output.length + 1, 0);
  return changes
    .map(({ frames, etyma, ...change }): Pattern => {
      const [anywhere, ...framed] = frames.map(({ frame, stretch }) => ({
        ...frame,
        outOf: counts.get(stretch)!,
      }));
      const total = change.from === "" ? gaps : anywhere!.outOf;
      // Of all the changes, some would share a neighbour by luck.
      const isTelling = ({ outOf }: { outOf: number }) =>
        (outOf / total) ** (etyma - 1) * changes.length < GRADES.byChance &&
        (change.from === "" || 2 * change.places > outOf);
      return { ...change, ...(framed.find(isTelling) ?? anywhere!) };
    })
    .sort((a, b) => b.words.length - a.words.length);
}
